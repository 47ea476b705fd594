/* Aho-Corasick, on many lines abreast so that no look-up waits for the one before.
 * Each word is two patterns, forwards and backwards, so each line is read once. */
#include "kernel.h"

static const uint32_t MATCHES = 1u << 31; /* added to a state at which some word ends */

/* A prefix of a pattern. States are numbered shortest first, and siblings by their letter. */
typedef struct {
    uint32_t letter;   /* its last letter's rank */
    uint32_t children; /* the first of them; the next state's `children` is their end */
    uint32_t fallback; /* its longest suffix that is also a state */
    uint32_t output;   /* its longest suffix that is a whole pattern, or 0 */
} State;

/* A pattern that ends at some state. For each axis, the patterns to report there form a chain. */
typedef struct {
    uint32_t pattern; /* twice a word's place in the index, plus 1 if backward */
    uint32_t shorter; /* the output of the state's fallback, or another pattern of this state */
    uint32_t first[4], count[4];
} Output;

struct Automaton {
    uint32_t *ranks, highest; /* each letter's rank from 1, to one past `highest`; else 0 */
    uint32_t alphabet;        /* how many ranks there are, with 0 */
    State *states;
    Output *outputs;
    uint32_t state_count, output_count;
    uint32_t *table, tabled; /* for each rank, the next state after each of the first `tabled` */
    const uint32_t *columns[256]; /* where each byte's part of the table begins */
};

INLINE uint32_t rank_of(const Automaton *a, uint32_t letter) {
    return letter <= a->highest ? a->ranks[letter] : 0;
}

INLINE uint32_t flagged(const Automaton *a, uint32_t state) {
    return a->states[state].output ? state + MATCHES : state;
}

/* The next state, flagged. Past the table, each fallback undoes one earlier step forward. */
INLINE uint32_t next_state(const Automaton *a, uint32_t state, uint32_t rank) {
    for (; state >= a->tabled; state = a->states[state].fallback) {
        uint32_t child = a->states[state].children, count = a->states[state + 1].children - child;
        for (; count > 1; count -= count / 2)
            if (a->states[child + count / 2].letter <= rank) child += count / 2;
        if (count && a->states[child].letter == rank) return flagged(a, child);
    }
    return a->table[(size_t)rank * a->tabled + state];
}
