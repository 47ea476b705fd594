/* Vectors on 64-bit Arm. */
#ifdef __aarch64__
#include <arm_neon.h>

#include "filters.h"

#define TARGET
enum { LANES = 16 };
typedef uint8x16_t Bytes;
typedef uint8x16x2_t Table;

INLINE Table table_of(const uint8_t bytes[32]) { return vld1q_u8_x2(bytes); }
INLINE Bytes look_up(Table table, Bytes letters) { return vqtbl2q_u8(table, letters & 31); }

INLINE void store_pairs(uint16_t *to, Bytes low, Bytes high) {
    vst1q_u8((uint8_t *)to, vzip1q_u8(low, high));
    vst1q_u8((uint8_t *)to + LANES, vzip2q_u8(low, high));
}

#include "vectors.h"
const Vectors NEON = {"NEON", sift, hash};
#endif
