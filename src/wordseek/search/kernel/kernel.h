/* The scan kernel. It sees letters and integers only; module.c binds it to Python.
 *
 * There are four ways to scan, which docs/design.md explains. The sieve (a few words), the grams
 * (thousands) and the trie (a dictionary) are filters: quick on ordinary input, and able to give up
 * on any other. The automaton takes linear time whatever the input.
 *
 * The grid is one flat array, so a direction is a fixed step through it. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the kernel needs a little-endian processor"
#endif

/* The compiler makes a copy of an INLINE function for each constant that it is called with. */
#define INLINE static inline __attribute__((always_inline))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum {
    ABSENT = 1,   /* the code, in a word, of a letter that the grid lacks */
    LONG = 32,    /* letters past which words are not sorted by length, nor held by the trie */
    BLOCK = 4096, /* cells that a filter looks at in one go */
    SPARE = 64,   /* bytes past a block that vector code may read and write */
    WINDOW = 6,   /* the most letters of a word that the sieve looks at */
    GRAM = 8,     /* the most that the gate looks at */
};

static const uint32_t GOLDEN = 0x9E3779B1u; /* 2^32 over the golden ratio, which scatters well */

/* Letters of `size` bytes each: 1, 2 or 4. The sieve and the gate see only their low bytes. */
typedef struct { const void *data; int size; } Text;

INLINE uint32_t letter_at(Text text, int64_t at) {
    if (text.size == 1) return ((const uint8_t *)text.data)[at];
    return text.size == 2 ? ((const uint16_t *)text.data)[at] : ((const uint32_t *)text.data)[at];
}

/* The same text, in a form from which the compiler can tell that its letters are bytes. */
INLINE Text as_bytes(Text text) { return (Text){text.data, 1}; }

typedef struct { Text cells; int64_t size, width, height; } Grid;

/* Directions are numbered N, NE, E, SE, S, SW, W, NW. An axis, 0 to 3, is E, SE, S or SW together
 * with its opposite, which is called backward. */
static const int DOWN[8] = {-1, -1, 0, 1, 1, 1, 0, -1}, ACROSS[8] = {0, 1, 1, 1, 0, -1, -1, -1};

INLINE int way_of(int axis, bool backward) { return (axis + (backward ? 6 : 2)) % 8; }
INLINE int64_t step_of(Grid grid, int way) { return DOWN[way] * grid.width + ACROSS[way]; }

/* The most cells in a line along an axis. */
INLINE int64_t extent_of(Grid grid, int axis) {
    return axis == 0 ? grid.width : axis == 2 ? grid.height : MIN(grid.width, grid.height);
}

/* ---- words.c ---- */

/* Words as they arrive: word n runs from letter starts[n] to the 0 before starts[n + 1].
 * If they are spellings of other words, labels[n] is twice that word's number, plus 1 if the
 * spelling read backwards is also that word. */
typedef struct { Text letters; const uint32_t *starts, *labels; uint32_t count; } List;

enum { ORDINARY, PALINDROME, ONE_LETTER }; /* each kind is reported in its own directions */

typedef struct {
    uint32_t number : 30, kind : 2;
    uint32_t at;         /* its first letter; the next word's `at` is its end */
    uint32_t hash, next; /* the trie's hash of it, and 1 + the next word in its chain */
} Word;

typedef struct Sieve Sieve;
typedef struct Grams Grams;
typedef struct Trie Trie;
typedef struct Automaton Automaton;

typedef struct {
    Text letters;
    Word *words; /* shortest first, so that those most often met lie together */
    uint32_t count, listed; /* how many can match, and how many numbers they may have */
    int ways[3]; /* for each kind of word, a bit for each direction */
    bool merge;  /* whether to drop a word that repeats an earlier one */
    Sieve *sieve;
    Grams *grams;
    Trie *trie;
    Automaton *automaton; /* at most one of the four is built */
} Index;

INLINE int64_t length_of(const Word *word) { return word[1].at - word->at; }

INLINE bool is_wanted(const Index *index, const Word *word, int way) {
    return index->ways[word->kind] >> way & 1;
}

/* How many steps a filter may spend on words that hash alike, before it refuses the list. */
INLINE int64_t build_allowance(const Index *index) {
    return 4 * (int64_t)index->words[index->count].at + 1000;
}

bool split(Text letters, size_t size, uint32_t *starts, uint32_t count);
bool take_words(Index *index, List list, Grid only);
bool same_word(const Index *index, const Word *a, const Word *b);

/* ---- keys.c ---- */

/* One call's work. A match is kept as a key: (word * size + first cell) * 8 + direction. */
typedef struct {
    const Index *index;
    Grid grid;
    const uint8_t *cancel;       /* another thread sets this to end the scan early */
    uint64_t count;              /* matches found */
    uint64_t *keys, kept, room, limit; /* their keys; none is kept if the limit is 0 */
    uint64_t *least;             /* if set, each word's least key, and one key is kept a word */
    double credit, income; /* nanoseconds that a filter may yet spend, and earns for each cell */
    bool full;             /* the limit was passed, or memory ran out */
} Scan;

INLINE bool stopped(const Scan *scan) {
    return scan->full || scan->credit < 0 || __atomic_load_n(scan->cancel, __ATOMIC_RELAXED);
}

/* Whether any word fits along an axis and is wanted there. */
INLINE bool can_match(const Scan *scan, int axis) {
    int both_ways = 1 << way_of(axis, false) | 1 << way_of(axis, true);
    return scan->index->ways[ORDINARY] & both_ways &&
           extent_of(scan->grid, axis) >= MIN(length_of(scan->index->words), LONG);
}

void keep(Scan *scan, const Word *word, int64_t start, int way);
void confirm(Scan *scan, const Word *word, int64_t start, int way);
void sort_pass(const uint64_t *from, uint64_t *to, size_t count, int shift, int bits);

/* ---- blocks.c ---- */

/* Cells `at`, `at + spacing` and so on, from each of which a filter looks along some axes. */
typedef struct { int64_t at; int count, spacing; } Block;

/* What lies 0, 1, 2... steps from each cell of a block, at a byte a cell; and what to prefetch. */
typedef struct { const uint8_t *at[GRAM]; uintptr_t ahead; } Rows;
typedef struct { Rows rows; uint8_t copies[GRAM][BLOCK + SPARE]; } Places;

/* The letters at `count` places from cell `i` of a block, each `drift` further along its row. */
INLINE uint64_t letters_at(const Rows *rows, int count, int i, int drift) {
    uint64_t letters = 0;
    for (int k = 0; k < GRAM; k++)
        if (k < count) letters |= (uint64_t)rows->at[k][i + drift * k] << 8 * k;
    return letters;
}

void line_up(Places *places, int count, Grid grid, Block block, int64_t step);
void for_blocks(Scan *scan, int64_t from, int64_t to, int stride,
                void filter(Scan *scan, Block block, bool is_down));

/* ---- windows.c ---- */

/* For each letter modulo 32, the share of cells that have it, and -4 log2 of that. */
enum { ANY = 32 }; /* stands for a place past a word's end */
typedef struct { float share[ANY + 1]; int rarity[32]; } Sample;

/* A few letters of a word as it lies along an axis, from letter `skip`, at a byte each. */
typedef struct {
    const Word *word;
    uint64_t letters, mask;
    uint32_t skip : 31, backward : 1;
    uint32_t next; /* for the grams, 1 + the next in its chain; for the sieve, its bucket */
} Window;

/* A window has `size` places, of which at least `least` lie within the word. */
typedef struct { int size, least, stride; } Shape;

Sample sample_of(Grid grid);
void choose_windows(const Index *index, const Word *word, bool backward, Shape shape,
                    const Sample *sample, Window *chosen);
void confirm_window(Scan *scan, const Window *window, int axis, int64_t cell);

/* ---- gate.c ---- */

/* The first `gram` letters from a cell choose a slot. If the gate `peeks`, the last of them and the
 * next choose one of its bits; if not, the last two choose a bit of each nibble. */
typedef struct { int gram; bool peeks; uint8_t table[1 << 16]; } Gate;

/* A slot is two bytes: sums of the even and of the odd letters, with these weights. Of the second
 * weights, 27 lets the fewest English runs through. */
static const uint8_t WEIGHTS[GRAM / 2] = {1, 27, 11, 101};

INLINE int slot_of(int gram, uint64_t letters) {
    uint8_t sums[2] = {0};
    for (int k = 0; k < GRAM; k++)
        if (k < gram) sums[k % 2] += (uint8_t)(letters >> 8 * k) * WEIGHTS[k / 2];
    return sums[0] + 256 * sums[1];
}

INLINE uint8_t bits_for(bool peeks, int sum) { return peeks ? 1 << sum % 8 : 0x11 << sum % 4; }

INLINE uint8_t bit_of(int gram, bool peeks, uint64_t letters) {
    int last = gram - 1 + peeks;
    uint8_t sum = (letters >> 8 * last) + (last ? letters >> 8 * (last - 1) : 0);
    return bits_for(peeks, sum);
}

int ask_gate(const Gate *gate, const Places *places, int count, uint16_t *yeses);

/* ---- vectors.h, compiled once for each kind of processor ---- */

typedef uint8_t Tables[WINDOW][32]; /* which of the sieve's 8 buckets accept a letter at a place */

typedef struct {
    const char *name;
    void (*sift)(const Tables, int window, bool is_down, const Rows *, int count, uint8_t *passed);
    void (*hash)(const Gate *, const Rows *, int count, uint16_t *slots, uint8_t *bits);
} Vectors;

extern const Vectors NEON, SSSE3, AVX2;
extern const Vectors *vectors; /* the best that this processor has, or NULL: then no filter runs */

/* ---- sieve.c, grams.c, trie.c, automaton.c ---- */

/* Each gives NULL if memory runs out, and a filter also if it does not suit the words. */
Sieve *sieve_new(const Index *index, Grid grid, int stride, double least);
Grams *grams_new(const Index *index, Grid grid, int stride);
Trie *trie_new(Index *index);
Automaton *automaton_new(const Index *index, size_t table_size);
void automaton_free(Automaton *automaton);

/* Scans of ranges that make up the whole grid report every match once between them. */
void sieve_scan(Scan *scan, int64_t from, int64_t to);
void grams_scan(Scan *scan, int64_t from, int64_t to);
void trie_scan(Scan *scan, int64_t from, int64_t to);
void automaton_scan(Scan *scan, int64_t from, int64_t to);
