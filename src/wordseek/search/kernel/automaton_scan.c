/* Reads the grid with the automaton, keeping a state for each of many lines. */
#include "automaton.h"

enum {
    STRIP = 256, /* columns or diagonals that are read abreast */
    ROWS = 16,   /* rows that are */
    AHEAD = 4,   /* rows that a strip prefetches */
    CACHE_LINE = 64,
};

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

/* Advances `count` lines by a cell each: those at `at`, `at + spacing` and so on.
 * Returns whether a pattern ends on any of them. */
INLINE bool advance(const Automaton *a, Text cells, uint32_t *restrict states, int count,
                    int64_t at, int64_t spacing) {
    uint32_t any = 0;
    int64_t i = 0;
    if (a->state_count <= a->tabled && cells.size == 1) {
        const uint8_t *bytes = (const uint8_t *)cells.data + at;
        const uint32_t *const *columns = a->columns;
        for (uint64_t eight; spacing == 1 && i + 8 <= count; i += 8) { /* one load, not eight */
            memcpy(&eight, bytes + i, 8);
            for (int k = 0; k < 8; k++) {
                states[i + k] = columns[eight >> 8 * k & 255][states[i + k]];
                any |= states[i + k];
            }
        }
#pragma GCC unroll 16
        for (; i < count; i++) {
            states[i] = columns[bytes[i * spacing]][states[i]];
            any |= states[i];
        }
    }
    if (a->state_count <= a->tabled && cells.size == 2) {
        const uint16_t *letters = (const uint16_t *)cells.data + at;
        const uint32_t *ranks = a->ranks, *table = a->table, past = a->highest + 1;
        for (size_t tabled = a->tabled; i < count; i++) {
            states[i] = table[ranks[MIN(letters[i * spacing], past)] * tabled + states[i]];
            any |= states[i];
        }
    }
    for (; i < count; i++) {
        states[i] = next_state(a, states[i], rank_of(a, letter_at(cells, at + i * spacing)));
        any |= states[i];
    }
    return any >= MATCHES;
}

/* Advances the lines, and takes the matches that end on them. */
INLINE void read_cells(Reader r, int axis, uint32_t *states, int count, int64_t at,
                       int64_t spacing) {
    const Automaton *a = r.automaton;
    if (!advance(a, r.scan->grid.cells, states, count, at, spacing)) return;
    uint8_t lines[STRIP];
    int matched = 0;
    for (int i = 0; i < count; i++) {
        lines[matched] = i;
        matched += states[i] / MATCHES;
    }
    uint64_t total = 0;
    for (int n = 0; n < matched; n++) {
        states[lines[n]] -= MATCHES;
        uint32_t output = a->states[states[lines[n]]].output;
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
        if (count == ROWS) read_cells(r, 0, states, ROWS, top * grid.width + column, grid.width);
        else read_cells(r, 0, states, count, top * grid.width + column, grid.width);
    }
}

/* Reads the lines that would cross the top row at column `left` and after, a row at a time. */
static void read_strip(Reader r, int axis, int64_t left) {
    const Grid grid = r.scan->grid;
    uint32_t states[STRIP] = {0};
    int across = ACROSS[way_of(axis, false)];
    int64_t row = 0; /* the first in which any of them is on the grid */
    if (across > 0) row = MAX(0, -left - STRIP + 1);
    if (across < 0) row = MAX(0, left - grid.width + 1);
    for (; row < grid.height && !stopped(r.scan); row++) {
        int64_t column = left + row * across;
        int64_t first = MAX(0, -column), end = MIN(STRIP, grid.width - column);
        if (first >= end) return;
        int64_t at = row * grid.width + column + first;
        uintptr_t below = (uintptr_t)grid.cells.data + (at + AHEAD * grid.width) * grid.cells.size;
        for (int byte = 0; byte <= STRIP * grid.cells.size; byte += CACHE_LINE)
            __builtin_prefetch((const void *)(below + byte));
        read_cells(r, axis, states + first, end - first, at, 1);
    }
}

/* Here `from` and `to` stand for the same share of each axis's lines as they are of the cells. */
void automaton_scan(Scan *scan, int64_t from, int64_t to) {
    const Grid grid = scan->grid;
    Reader r = {scan, scan->index->automaton};
    if (scan->least) r.earliest = calloc(r.automaton->output_count, sizeof *r.earliest);
    if (scan->least && !r.earliest) {
        scan->full = true;
        return;
    }
    int64_t diagonals = grid.width + grid.height - 1;
    int64_t lines[4] = {grid.height, diagonals, grid.width, diagonals};
    for (int axis = 0; axis < 4; axis++) {
        if (!can_match(scan, axis)) continue;
        uint64_t abreast = axis == 0 ? ROWS : STRIP, groups = (lines[axis] + abreast - 1) / abreast;
        for (int64_t g = groups * from / grid.size; g < (int64_t)(groups * to / grid.size); g++)
            if (axis == 0) read_rows(r, g * ROWS);
            else read_strip(r, axis, g * STRIP - (axis == 1 ? grid.height - 1 : 0));
    }
    free(r.earliest);
}
