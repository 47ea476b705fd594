/* Aho-Corasick, on many lines abreast so that no look-up waits for the one before.
 * It holds each word forwards and backwards, and reads each line once. */
#include "kernel.h"

enum {
    STRIP = 256, /* columns or diagonals that are read abreast */
    AHEAD = 8,   /* states for which the builder prefetches */
    ROWS = 16,   /* rows that are */
};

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
    uint32_t *ranks, highest; /* each letter's rank from 1; all past `highest` have rank 0 */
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

/* ---- Building ---- */

static bool rank_letters(Automaton *a, const Index *index) {
    uint32_t size = index->words[index->count].at, highest = 0;
    for (uint32_t at = 0; at < size; at++) highest = MAX(highest, letter_at(index->letters, at));
    a->highest = highest;
    if (!(a->ranks = calloc(highest + 1ull, sizeof *a->ranks))) return false;
    for (uint32_t at = 0; at < size; at++) a->ranks[letter_at(index->letters, at)] = 1;
    a->alphabet = 1;
    for (uint64_t letter = 0; letter <= highest; letter++)
        if (a->ranks[letter]) a->ranks[letter] = a->alphabet++;
    return true;
}

static void add_output(Automaton *a, const Index *index, State *state, uint32_t pattern) {
    Output *output = a->outputs + a->output_count;
    *output = a->outputs[state->output];
    output->pattern = pattern;
    output->shorter = state->output;
    state->output = a->output_count++;
    for (int axis = 0; axis < 4; axis++)
        if (is_wanted(index, index->words + pattern / 2, way_of(axis, pattern % 2))) {
            output->first[axis] = state->output;
            output->count[axis]++;
        }
}

/* Patterns that share a prefix, as a list in the order of the words: `after` links them. */
typedef struct { uint32_t first, last; } Group;
static const uint32_t END = UINT32_MAX;

typedef struct {
    const Index *index;
    uint32_t *after;
    Group *groups;   /* by their next letter's rank */
    uint32_t *found; /* the ranks that have a group */
} Builder;

static int by_value(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

/* Where in the index's letters a pattern has its letter at `depth`. */
INLINE int64_t place_of(const Index *index, uint32_t pattern, int64_t depth) {
    const Word *word = index->words + pattern / 2;
    return pattern % 2 ? word[1].at - 1 - depth : word->at + depth;
}

/* Sorts a list of patterns into groups by their letter at `depth`, and returns how many. */
static uint32_t group(const Automaton *a, Builder b, uint32_t pattern, int64_t depth) {
    uint32_t count = 0;
    for (uint32_t next; pattern != END; pattern = next) {
        next = b.after[pattern];
        if (length_of(b.index->words + pattern / 2) == depth) continue;
        uint32_t rank = a->ranks[letter_at(b.index->letters, place_of(b.index, pattern, depth))];
        Group *group = b.groups + rank;
        if (group->first == END) {
            group->first = pattern;
            b.found[count++] = rank;
        } else {
            b.after[group->last] = pattern;
        }
        group->last = pattern;
        b.after[pattern] = END;
    }
    if (count > 1) qsort(b.found, count, sizeof *b.found, by_value);
    return count;
}

/* Until a state has its children, that field holds the list of patterns that pass through it. */
static void add_children(Automaton *a, Builder b, uint32_t parent, int64_t depth) {
    uint32_t count = group(a, b, a->states[parent].children, depth);
    uint32_t fallback = a->states[parent].fallback;
    a->states[parent].children = a->state_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = b.found[i], suffix = parent ? next_state(a, fallback, rank) % MATCHES : 0;
        State *child = a->states + a->state_count;
        *child = (State){rank, b.groups[rank].first, suffix, a->states[suffix].output};
        b.groups[rank].first = END;
        bool ended[2] = {false, false};
        for (uint32_t pattern = child->children; pattern != END; pattern = b.after[pattern])
            if (length_of(b.index->words + pattern / 2) == depth + 1 && !ended[pattern % 2]) {
                add_output(a, b.index, child, pattern);
                ended[pattern % 2] = b.index->merge;
            }
        if (parent < a->tabled)
            a->table[(size_t)rank * a->tabled + parent] = flagged(a, a->state_count);
        a->state_count++;
    }
}

/* Completes the states of one depth, `from` up to `to`. */
static void add_level(Automaton *a, Builder b, uint32_t from, uint32_t to, int64_t depth) {
    const State *states = a->states;
    for (uint32_t rank = 0; from < a->tabled && rank < a->alphabet; rank++) {
        uint32_t *next = a->table + (size_t)rank * a->tabled, end = MIN(to, a->tabled);
        for (uint32_t state = from; state < end; state++)
            next[state] = state ? next[states[state].fallback] : 0;
    }
    for (uint32_t state = from; state < to; state++) {
        if (state + 2 * AHEAD < to) { /* letters and fallbacks lie all over memory */
            int64_t at = place_of(b.index, states[state + AHEAD].children, depth);
            __builtin_prefetch((const char *)b.index->letters.data + b.index->letters.size * at);
            __builtin_prefetch(states + states[state + 2 * AHEAD].fallback);
            __builtin_prefetch(states + states[states[state + AHEAD].fallback].children);
        }
        add_children(a, b, state, depth);
    }
}

/* The shortest prefixes, which a scan meets most, get a table of `table_size` entries. The rest
 * keep only their children, so memory is proportional to the letters whatever the alphabet. */
Automaton *automaton_new(const Index *index, size_t table_size) {
    Automaton *a = calloc(1, sizeof *a);
    if (!a || !rank_letters(a, index)) {
        free(a);
        return NULL;
    }
    size_t patterns = 2ull * index->count, most = 2ull * index->words[index->count].at + 1;
    a->tabled = MIN(most, table_size / a->alphabet) | 1; /* odd, to spread it over the cache */
    a->table = malloc((size_t)a->alphabet * a->tabled * sizeof *a->table);
    a->states = malloc((most + 1) * sizeof(State));
    a->outputs = calloc(patterns + 1, sizeof(Output));
    Builder b = {index, malloc(patterns * sizeof *b.after), malloc(a->alphabet * sizeof(Group)),
                 malloc(a->alphabet * sizeof *b.found)};
    if (a->table && a->states && a->outputs && b.after && b.groups && b.found) {
        for (size_t p = 0; p < patterns; p++) b.after[p] = p + 1 < patterns ? p + 1 : END;
        for (uint32_t rank = 0; rank < a->alphabet; rank++) b.groups[rank].first = END;
        a->states[0] = (State){0};
        a->state_count = a->output_count = 1;
        for (uint32_t from = 0, to = 1, depth = 0; from < to; from = to, to = a->state_count)
            add_level(a, b, from, to, depth++);
        a->states[a->state_count].children = a->state_count;
        for (int byte = 0; byte < 256; byte++)
            a->columns[byte] = a->table + (size_t)rank_of(a, byte) * a->tabled;
    } else {
        automaton_free(a);
        a = NULL;
    }
    free(b.after);
    free(b.groups);
    free(b.found);
    return a;
}

void automaton_free(Automaton *a) {
    if (!a) return;
    free(a->ranks);
    free(a->table);
    free(a->states);
    free(a->outputs);
    free(a);
}

/* ---- Scanning ---- */

/* `earliest` is set if only first matches are wanted. For each output and axis it holds how many
 * cells were left at the earliest place where that chain was reported. */
typedef struct { Scan *scan; const Automaton *automaton; uint32_t (*earliest)[4]; } Reader;

static void keep_chain(Reader r, int axis, uint32_t output, int64_t cell) {
    const Output *outputs = r.automaton->outputs;
    int64_t step = step_of(r.scan->grid, way_of(axis, false)), left = r.scan->grid.size - cell;
    for (uint32_t n = outputs[output].first[axis]; n; n = outputs[outputs[n].shorter].first[axis]) {
        if (r.earliest) {
            if (r.earliest[n][axis] > left) return;
            r.earliest[n][axis] = left;
        }
        const Word *word = r.scan->index->words + outputs[n].pattern / 2;
        bool backward = outputs[n].pattern % 2;
        int64_t start = backward ? cell : cell - (length_of(word) - 1) * step;
        keep(r.scan, word, start, way_of(axis, backward));
    }
}

/* Advances `count` lines by a cell each: those at `at`, `at + spacing` and so on. */
INLINE void advance(Reader r, int axis, uint32_t *restrict states, int count, int64_t at,
                    int64_t spacing) {
    const Automaton *a = r.automaton;
    const Text cells = r.scan->grid.cells;
    uint32_t any = 0;
    if (a->state_count <= a->tabled && cells.size == 1) {
        const uint8_t *bytes = (const uint8_t *)cells.data + at;
        const uint32_t *const *columns = a->columns;
        int64_t i = 0;
        for (uint64_t eight; axis && i + 8 <= count; i += 8) { /* loads are what it waits for */
            memcpy(&eight, bytes + i, 8);
            for (int k = 0; k < 8; k++)
                any |= states[i + k] = columns[eight >> 8 * k & 255][states[i + k]];
        }
#pragma GCC unroll 16
        for (; i < count; i++) any |= states[i] = columns[bytes[i * spacing]][states[i]];
    } else {
        for (int64_t i = 0; i < count; i++)
            any |= states[i] = next_state(a, states[i], rank_of(a, letter_at(cells, at + i * spacing)));
    }
    if (any < MATCHES) return;
    uint8_t lines[STRIP];
    int matched = 0;
    for (int i = 0; i < count; i++) {
        lines[matched] = i;
        matched += states[i] / MATCHES;
    }
    uint64_t total = 0;
    for (int n = 0; n < matched; n++) {
        uint32_t output = a->states[states[lines[n]] -= MATCHES].output;
        if (r.scan->limit) keep_chain(r, axis, output, at + lines[n] * spacing);
        total += a->outputs[output].count[axis];
    }
    r.scan->count += total;
}

static void read_rows(Reader r, int64_t top) {
    const Grid grid = r.scan->grid;
    uint32_t states[ROWS] = {0};
    int count = MIN(ROWS, grid.height - top);
    for (int64_t column = 0; column < grid.width; column++) {
        if (column % STRIP == 0 && stopped(r.scan)) return;
        if (count == ROWS) advance(r, 0, states, ROWS, top * grid.width + column, grid.width);
        else advance(r, 0, states, count, top * grid.width + column, grid.width);
    }
}

/* Reads the lines that would cross the top row at column `left` and after, a row at a time. */
static void read_strip(Reader r, int axis, int64_t left) {
    const Grid grid = r.scan->grid;
    uint32_t states[STRIP] = {0};
    int across = ACROSS[way_of(axis, false)];
    int64_t row = across > 0 ? MAX(0, -left - STRIP + 1) : across < 0 ? MAX(0, left - grid.width + 1) : 0;
    for (; row < grid.height && !stopped(r.scan); row++) {
        int64_t column = left + row * across;
        int64_t first = MAX(0, -column), end = MIN(STRIP, grid.width - column);
        if (first >= end) return;
        int64_t at = row * grid.width + column + first;
        for (int ahead = 0; ahead <= STRIP; ahead += 64)
            __builtin_prefetch((const char *)grid.cells.data + at + 4 * grid.width + ahead);
        advance(r, axis, states + first, end - first, at, 1);
    }
}

/* Here `from` and `to` stand for the same share of each axis's lines as they are of the cells. */
void automaton_scan(Scan *scan, int64_t from, int64_t to) {
    const Grid grid = scan->grid;
    Reader r = {scan, scan->index->automaton};
    if (scan->least && !(r.earliest = calloc(r.automaton->output_count, sizeof *r.earliest))) {
        scan->full = true;
        return;
    }
    for (int axis = 0; axis < 4; axis++) {
        if (!can_match(scan, axis)) continue;
        uint64_t lines = axis == 0 ? grid.height : axis == 2 ? grid.width : grid.width + grid.height - 1;
        uint64_t abreast = axis == 0 ? ROWS : STRIP, groups = (lines + abreast - 1) / abreast;
        for (int64_t g = groups * from / grid.size; g < (int64_t)(groups * to / grid.size); g++)
            if (axis == 0) read_rows(r, g * ROWS);
            else read_strip(r, axis, g * STRIP - (axis == 1 ? grid.height - 1 : 0));
    }
    free(r.earliest);
}
