/* Takes in the words that can match. */
#include "kernel.h"

enum {
    HEAD = 4,  /* letters of a word that a small grid must hold before the word is taken */
    SEEN = 20, /* bits in the hash of those letters */
};

/* The top bit of each of eight bytes that is 0. */
INLINE uint64_t zeros_in(const uint8_t *bytes) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    uint64_t eight;
    memcpy(&eight, bytes, 8);
    return ~(((eight & low_bits) + low_bits) | eight | low_bits);
}

/* Fills `starts`. False unless 0s separate exactly `count` words, none of them empty. */
bool split(Text letters, size_t size, uint32_t *starts, uint32_t count) {
    size_t n = 1, at = 0;
    starts[0] = 0;
    /* Eight bytes seldom hold more than two 0s, so taking them in twos spares a wrong branch. */
    for (; letters.size == 1 && at + 8 <= size && n + 8 <= count; at += 8) {
        uint64_t zeros = zeros_in((const uint8_t *)letters.data + at);
        do {
            for (int twice = 0; twice < 2; twice++) {
                starts[n] = at + __builtin_ctzll(zeros | 1ull << 63) / 8 + 1;
                n += zeros != 0;
                zeros &= zeros - 1;
            }
        } while (zeros);
    }
    for (; at < size && n <= count; at++)
        if (letter_at(letters, at) == 0) starts[n++] = at + 1;
    if (n != count) return false;
    starts[n] = size + 1;
    uint32_t empty = 0;
    for (n = 0; n < count; n++) empty += starts[n + 1] == starts[n] + 1;
    return !empty;
}

INLINE uint32_t hash_of_head(Text text, int64_t at, int64_t step) {
    uint32_t bytes = 0;
    for (int i = 0; i < HEAD; i++) bytes |= (letter_at(text, at + i * step) & 255) << 8 * i;
    return bytes * GOLDEN >> (32 - SEEN);
}

/* A bit for the hash of each run of HEAD cells, or NULL if there is no grid or no memory. */
static uint8_t *heads_in(Grid grid) {
    uint8_t *seen = grid.size ? calloc(1 << SEEN >> 3, 1) : NULL;
    for (int way = 0; seen && way < 8; way++) {
        int64_t step = step_of(grid, way), reach = (HEAD - 1) * step;
        for (int64_t at = MAX(0, -reach); at < MIN(grid.size, grid.size - reach); at++) {
            uint32_t head = hash_of_head(grid.cells, at, step);
            seen[head / 8] |= 1 << head % 8;
        }
    }
    return seen;
}

static bool has_absent(Text letters, int64_t from, int64_t to) {
    if (letters.size == 1) return memchr((const uint8_t *)letters.data + from, ABSENT, to - from);
    while (from < to && letter_at(letters, from) != ABSENT) from++;
    return from < to;
}

/* Lists the words that can match, and returns how many. Given the `only` grid that will be
 * scanned, that is just those whose first letters are in it: a sliver of a dictionary. */
static uint32_t choose(List list, Grid only, uint32_t *chosen) {
    uint8_t *seen = heads_in(only);
    bool any_absent = list.count && has_absent(list.letters, 0, list.starts[list.count] - 1);
    uint32_t count = 0;
    for (uint32_t n = 0; n < list.count; n++) {
        uint32_t start = list.starts[n], end = list.starts[n + 1] - 1;
        if (seen && end - start >= HEAD) {
            uint32_t head = hash_of_head(list.letters, start, 1);
            if (!(seen[head / 8] >> head % 8 & 1)) continue;
        }
        if (!any_absent || !has_absent(list.letters, start, end)) chosen[count++] = n;
    }
    free(seen);
    return count;
}

INLINE int kind_of(List list, uint32_t n) {
    int64_t first = list.starts[n], last = list.starts[n + 1] - 2;
    if (first == last) return ONE_LETTER;
    if (list.labels && list.labels[n] % 2) return PALINDROME;
    for (; first < last; first++, last--)
        if (letter_at(list.letters, first) != letter_at(list.letters, last)) return ORDINARY;
    return PALINDROME;
}

/* Copies the words that can match into the index, shortest first. False if memory runs out. */
bool take_words(Index *index, List list, Grid only) {
    uint32_t *chosen = malloc((list.count + 1ull) * sizeof *chosen);
    if (!chosen) return false;
    index->count = choose(list, only, chosen);

    /* A counting sort: where the words of each length go, and where their letters do. */
    uint32_t place[LONG + 2] = {0}, at[LONG + 2] = {0};
    for (uint32_t i = 0; i < index->count; i++) {
        uint32_t length = list.starts[chosen[i] + 1] - list.starts[chosen[i]] - 1;
        place[MIN(length, LONG) + 1]++;
        at[MIN(length, LONG) + 1] += length;
    }
    for (int length = 1; length <= LONG; length++) {
        place[length + 1] += place[length];
        at[length + 1] += at[length];
    }
    size_t size = list.letters.size;
    char *letters = malloc(at[LONG + 1] * size + 1);
    index->letters = (Text){letters, size};
    index->words = malloc((index->count + 1ull) * sizeof(Word));
    bool ready = letters && index->words;
    for (uint32_t i = 0; ready && i < index->count; i++) {
        uint32_t n = chosen[i], length = list.starts[n + 1] - list.starts[n] - 1;
        uint32_t number = list.labels ? list.labels[n] / 2 : n, group = MIN(length, LONG);
        index->words[place[group]++] = (Word){number, kind_of(list, n), at[group]};
        index->listed = MAX(index->listed, number + 1);
        memcpy(letters + at[group] * size, (const char *)list.letters.data + list.starts[n] * size,
               length * size);
        at[group] += length;
    }
    if (ready) index->words[index->count].at = at[LONG + 1];
    free(chosen);
    return ready;
}

bool same_word(const Index *index, const Word *a, const Word *b) {
    const char *letters = index->letters.data;
    size_t size = index->letters.size;
    return length_of(a) == length_of(b) &&
           !memcmp(letters + a->at * size, letters + b->at * size, length_of(a) * size);
}
