/* Vectors on x86-64 processors from 2013 on. Each instruction works on two halves of 16 bytes. */
#ifdef __x86_64__
#include <immintrin.h>

#include "filters.h"

#define TARGET __attribute__((target("avx2")))
enum { LANES = 32 };
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef struct { __m256i low, high; } Table;

TARGET INLINE Table table_of(const uint8_t bytes[32]) {
    return (Table){_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes)),
                   _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes + 1))};
}

TARGET INLINE Bytes look_up(Table table, Bytes letters) {
    Bytes index = (letters & 31) + 0x70; /* an index with its top bit set gives 0 */
    return (Bytes)(_mm256_shuffle_epi8(table.low, (__m256i)index) |
                   _mm256_shuffle_epi8(table.high, (__m256i)(index ^ 0x80)));
}

TARGET INLINE void store_pairs(uint16_t *to, Bytes low, Bytes high) {
    __m256i first = _mm256_unpacklo_epi8((__m256i)low, (__m256i)high);
    __m256i second = _mm256_unpackhi_epi8((__m256i)low, (__m256i)high);
    _mm256_storeu_si256((__m256i *)to, _mm256_permute2x128_si256(first, second, 0x20));
    _mm256_storeu_si256((__m256i *)to + 1, _mm256_permute2x128_si256(first, second, 0x31));
}

#include "vectors.h"
const Vectors AVX2 = {"AVX2", sift, hash};
#endif
