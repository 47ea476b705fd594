/* Builds the automaton, a depth at a time. */
#include "automaton.h"

enum {
    AHEAD = 8,    /* states for which to prefetch */
    ENTRIES = 32, /* of a large table, for each state; more take too long to fill */
};

static bool rank_letters(Automaton *a, const Index *index) {
    uint32_t size = index->words[index->count].at, highest = 0;
    for (uint32_t at = 0; at < size; at++) highest = MAX(highest, letter_at(index->letters, at));
    a->highest = highest;
    if (!(a->ranks = calloc(highest + 2ull, sizeof *a->ranks))) return false;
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

/* The shortest prefixes, which a scan meets most, get a table of up to `table_size` entries. The
 * rest keep only their children, so memory is proportional to the letters in any alphabet. */
Automaton *automaton_new(const Index *index, size_t table_size) {
    Automaton *a = calloc(1, sizeof *a);
    if (!a || !rank_letters(a, index)) {
        free(a);
        return NULL;
    }
    size_t patterns = 2ull * index->count, most = 2ull * index->words[index->count].at + 1;
    table_size = MIN(table_size, MAX(table_size / 8, ENTRIES * most));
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
        a->state_count = 1;
        a->output_count = 1; /* output 0 is none */
        for (uint32_t from = 0, depth = 0; from < a->state_count; depth++) {
            uint32_t to = a->state_count;
            add_level(a, b, from, to, depth);
            from = to;
        }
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
