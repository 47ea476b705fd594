/* The gate: a table of 64 KB that turns away most cells at one look-up each. */
#include "filters.h"

/* Lists the yeses for a block, each as twice the cell's place in it, plus 1 for the high nibble. */
int ask_gate(const Gate *gate, const Places *places, int count, uint16_t *yeses) {
    union { uint16_t each[BLOCK + SPARE]; uint64_t fours[BLOCK / 4]; } slots;
    union { uint8_t each[BLOCK + SPARE]; uint64_t eights[BLOCK / 8]; } bits;
    vectors->hash(gate, places, count, slots.each, bits.each);
    memset(bits.each + count, 0, 8);

    /* Cells are asked about in groups of eight, and a group with any yes is busy. */
    const uint8_t *table = gate->table;
    uint16_t busy[BLOCK / 8], *end = busy;
    for (size_t g = 0, groups = (count + 7) / 8; g < groups;) {
        uint64_t recent = 0; /* a bit for each of the last 64 groups */
        for (size_t stop = MIN(g + 64, groups); g < stop; g++) {
            uint64_t open = 0;
            for (int k = 0; k < 8; k++) {
                uint16_t slot = slots.fours[2 * g + k / 4] >> 16 * (k % 4);
                open |= (uint64_t)table[slot] << 8 * k;
                __asm__("" : "+r"(open)); /* left alone, the compiler spends a shift more on each */
            }
            bits.eights[g] &= open;
            recent = 2 * recent + (bits.eights[g] != 0);
        }
        for (; recent; recent &= recent - 1) *end++ = g - 1 - __builtin_ctzll(recent);
    }
    /* Each round takes one yes from every busy group, so that there is no branch to mispredict. */
    int found = 0;
    for (uint16_t *still; end > busy; end = still) {
        still = busy;
        for (const uint16_t *next = busy; next < end; next++) {
            size_t g = *next;
            uint64_t answers = bits.eights[g];
            yeses[found++] = g * 16 + __builtin_ctzll(answers) / 4;
            bits.eights[g] = answers &= answers - 1;
            *still = g;
            still += answers != 0;
        }
    }
    return found;
}
