/* The filters' inner loops, for vectors of any width. The file that includes this defines LANES,
 * the TARGET attribute, the types Bytes and Table, and three functions:
 *
 *   table_of(bytes)              32 bytes, held in registers
 *   look_up(table, letters)      table[letter % 32], for each letter
 *   store_pairs(to, low, high)   to[i] = low[i] + 256 * high[i]
 *
 * `sift` and `hash` try each size in an unrolled loop, so that each size gets code of its own. */

TARGET INLINE Bytes load(const uint8_t *from) {
    Bytes bytes;
    memcpy(&bytes, from, LANES);
    return bytes;
}

TARGET INLINE void store(uint8_t *to, Bytes bytes) { memcpy(to, &bytes, LANES); }

/* The buckets that accept the `window` letters from each cell. */
TARGET INLINE void across(const Tables tables, int window, Places places, int count,
                          uint8_t *passed) {
    /* As an array, these would not stay in registers. */
    const Table t0 = table_of(tables[0]), t1 = table_of(tables[1]), t2 = table_of(tables[2]),
                t3 = table_of(tables[3]), t4 = table_of(tables[4]), t5 = table_of(tables[5]);
    for (int64_t i = 0; i < count; i += LANES) {
        __builtin_prefetch((const void *)(places.ahead + 2 * i));
        Bytes all = look_up(t0, load(places.at[0] + i)) & look_up(t1, load(places.at[1] + i)) &
                    look_up(t2, load(places.at[2] + i));
        if (window > 3) all &= look_up(t3, load(places.at[3] + i));
        if (window > 4) all &= look_up(t4, load(places.at[4] + i));
        if (window > 5) all &= look_up(t5, load(places.at[5] + i));
        store(passed + i, all);
    }
}

/* The same for SW, S and SE together. All three have place k on the row k below, so they share
 * its look-ups; places.at[k] begins k cells to the left. */
TARGET INLINE void down(const Tables tables, int window, Places places, int count,
                        uint8_t *passed) {
    uint8_t below[WINDOW][BLOCK + SPARE] __attribute__((aligned(64)));
    for (int k = 1; k < window; k++) {
        const Table table = table_of(tables[k]);
#pragma GCC unroll 2
        for (int64_t i = 0; i < count + 2 * WINDOW; i += LANES)
            store(below[k] + i, look_up(table, load(places.at[k] + i)));
    }
    const Table first = table_of(tables[0]);
    for (int64_t i = 0; i < count; i += LANES) {
        Bytes some = {0};
        for (int shift = 0; shift < 3; shift++) {
            Bytes all = load(below[1] + i + shift);
            for (int k = 2; k < window; k++) all &= load(below[k] + i + shift * k);
            some |= all;
        }
        store(passed + i, some & look_up(first, load(places.at[0] + i)));
    }
}

TARGET static void sift(const Tables tables, int window, bool is_down, const Places *places,
                        int count, uint8_t *passed) {
#pragma GCC unroll 4
    for (int size = 3; size <= WINDOW; size++) {
        if (size == window && is_down) down(tables, size, *places, count, passed);
        if (size == window && !is_down) across(tables, size, *places, count, passed);
    }
}

/* `slot_of` and `bit_of`, for a block of cells. */
TARGET INLINE void slots_of(int gram, bool peeks, Places places, int count, uint16_t *slots,
                            uint8_t *bits) {
    uint8_t bits_by_sum[32];
    for (int sum = 0; sum < 32; sum++) bits_by_sum[sum] = bits_for(peeks, sum);
    const Table table = table_of(bits_by_sum);
    for (int64_t i = 0; i < count; i += LANES) {
        __builtin_prefetch((const void *)(places.ahead + 2 * i));
        Bytes sums[2] = {{0}}, last_two = {0};
        for (int k = 0; k < GRAM; k++)
            if (k < gram + peeks) {
                Bytes letters = load(places.at[k] + i);
                if (k < gram) sums[k % 2] += letters * WEIGHTS[k / 2];
                if (k >= gram + peeks - 2) last_two += letters;
            }
        store_pairs(slots + i, sums[0], sums[1]);
        store(bits + i, look_up(table, last_two));
    }
}

TARGET static void hash(const Gate *gate, const Places *places, int count, uint16_t *slots,
                        uint8_t *bits) {
#pragma GCC unroll 8
    for (int gram = 1; gram <= GRAM; gram++) {
        if (gram == gate->gram && gate->peeks) slots_of(gram, true, *places, count, slots, bits);
        if (gram == gate->gram && !gate->peeks) slots_of(gram, false, *places, count, slots, bits);
    }
}
