/* Vectors on x86-64 processors from 2006 on. */
#ifdef __x86_64__
#include <immintrin.h>

#include "filters.h"

#define TARGET __attribute__((target("ssse3")))
enum { LANES = 16 };
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef struct { __m128i low, high; } Table;

TARGET INLINE Table table_of(const uint8_t bytes[32]) {
    return (Table){_mm_loadu_si128((const __m128i *)bytes),
                   _mm_loadu_si128((const __m128i *)bytes + 1)};
}

TARGET INLINE Bytes look_up(Table table, Bytes letters) {
    Bytes index = (letters & 31) + 0x70; /* an index with its top bit set gives 0 */
    return (Bytes)(_mm_shuffle_epi8(table.low, (__m128i)index) |
                   _mm_shuffle_epi8(table.high, (__m128i)(index ^ 0x80)));
}

TARGET INLINE void store_pairs(uint16_t *to, Bytes low, Bytes high) {
    _mm_storeu_si128((__m128i *)to, _mm_unpacklo_epi8((__m128i)low, (__m128i)high));
    _mm_storeu_si128((__m128i *)to + 1, _mm_unpackhi_epi8((__m128i)low, (__m128i)high));
}

#include "vectors.h"
const Vectors SSSE3 = {"SSSE3", sift, hash};
#endif
