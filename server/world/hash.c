#include "world/hash.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static void hash_cells(XXH3_state_t *state, const Table *table, const Column *column, Row begin,
                       Row end)
{
    if (column->type == COLUMN_REAL) {
        double batch[256];
        while (begin < end) {
            size_t count = 0;
            while (count < COUNT_OF(batch) && begin < end)
                batch[count++] = table_get_real(table, column, begin++) + 0.0;
            XXH3_64bits_update(state, batch, count * sizeof *batch);
        }
    } else if (column_has_spans(column)) {
        for (const Span *spans = table_cell(table, column, 0); begin < end; begin++) {
            XXH3_64bits_update(state, &spans[begin].size, sizeof spans->size);
            XXH3_64bits_update(state, table_span(table, spans[begin]), spans[begin].size);
        }
    } else {
        XXH3_64bits_update(state, table_cell(table, column, begin), (end - begin) * column->size);
    }
}

uint64_t table_hash(const Table *table)
{
    XXH3_state_t state = {0};
    XXH3_64bits_reset(&state);
    XXH3_64bits_update(&state, &table->next_id, sizeof table->next_id);

    const Column ids = {.type = COLUMN_INT, .offset = offsetof(Table, id), .size = sizeof(Id)};
    for (size_t i = 0; i <= table->info->count; i++) {
        const Column *column = i < table->info->count ? &table->info->items[i] : &ids;
        for (Row begin = table_next(table, 0), end; begin < table->end;
             begin = table_next(table, end)) {
            for (end = begin; end < table->end && table->id[end];)
                end++;
            hash_cells(&state, table, column, begin, end);
        }
    }
    return XXH3_64bits_digest(&state);
}

StateHash world_hash(const World *world)
{
    uint64_t hashes[TABLES];
    size_t count = 0;
    for (TableId table = 0; table < TABLES; table++) {
        if (table_info(table)->kind == TABLE_STATE)
            hashes[count++] = table_hash(world_table(world, table));
    }
    StateHash hash;
    snprintf(hash.hex, sizeof hash.hex, "%016" PRIx64, XXH3_64bits(hashes, count * sizeof *hashes));
    return hash;
}

enum {
    PRINT_DIGITS = 8,
    TABLES_NAMED = 8,
};

Fingerprint fingerprint_of(const uint64_t hashes[TABLES])
{
    Fingerprint print = {""};
    size_t size = 0;
    for (TableId table = 0; table < TABLES; table++) {
        if (table_info(table)->kind == TABLE_STATE)
            size += (size_t)snprintf(print.text + size, sizeof print.text - size, "%s%0*" PRIx32,
                                     size ? " " : "", PRINT_DIGITS, (uint32_t)hashes[table]);
    }
    return print;
}

Fingerprint world_fingerprint(const World *world)
{
    uint64_t hashes[TABLES] = {0};
    for (TableId table = 0; table < TABLES; table++) {
        if (table_info(table)->kind == TABLE_STATE)
            hashes[table] = table_hash(world_table(world, table));
    }
    return fingerprint_of(hashes);
}

bool fingerprint_differences(const char *ours, const char *recorded, Text *tables)
{
    Text names = {0};
    size_t count = 0, at = 0, size = strlen(recorded);
    for (TableId table = 0; table < TABLES; table++) {
        if (table_info(table)->kind != TABLE_STATE)
            continue;
        if ((at >= size || strncmp(ours + at, recorded + at, PRINT_DIGITS) != 0) &&
            ++count <= TABLES_NAMED)
            text_append(&names, "%s%s", names.count ? ", " : "", table_info(table)->name);
        at += PRINT_DIGITS + 1;
    }
    if (count)
        text_append(tables, "table%s %s", count == 1 ? "" : "s", names.items);
    if (count > TABLES_NAMED)
        text_append(tables, " and %zu more", count - TABLES_NAMED);
    vec_free(&names);
    return count > 0;
}
