#include "world/hash.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Gathers small pieces, each of which would otherwise cost more to hand over than to hash. */
typedef struct {
    XXH3_state_t state;
    size_t size;
    _Alignas(double) char bytes[8192];
} Digest;

static void flush(Digest *digest)
{
    XXH3_64bits_update(&digest->state, digest->bytes, digest->size);
    digest->size = 0;
}

static inline void feed(Digest *digest, const void *data, size_t size)
{
    if (digest->size + size > sizeof digest->bytes)
        flush(digest);
    if (size > sizeof digest->bytes) {
        XXH3_64bits_update(&digest->state, data, size);
    } else if (size) {
        memcpy(digest->bytes + digest->size, data, size);
        digest->size += size;
    }
}

static void hash_cells(Digest *digest, const Table *table, const Column *column, Row begin, Row end)
{
    const void *cells = table_cell(table, column, 0);
    if (column->type == COLUMN_REAL) {
        for (; begin < end; begin++) {
            /* Adding 0 turns -0 into 0, as SQLite does. */
            double value = 0.0 + (column->size == sizeof(float) ? ((const float *)cells)[begin]
                                                                : ((const double *)cells)[begin]);
            feed(digest, &value, sizeof value);
        }
    } else if (column_has_spans(column)) {
        for (const Span *spans = cells; begin < end; begin++) {
            feed(digest, &spans[begin].size, sizeof spans->size);
            feed(digest, table_span(table, spans[begin]), spans[begin].size);
        }
    } else {
        feed(digest, table_cell(table, column, begin), (end - begin) * column->size);
    }
}

uint64_t table_hash(const Table *table)
{
    VEC(Row) runs = {0}; /* Where each run of rows that are not removed begins, and ends. */
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row)) {
        vec_push(&runs, row);
        while (row < table->end && table->id[row])
            row++;
        vec_push(&runs, row);
    }
    Digest digest = {0};
    XXH3_64bits_reset(&digest.state);
    feed(&digest, &table->next_id, sizeof table->next_id);
    const Column ids = {.type = COLUMN_INT, .offset = offsetof(Table, id), .size = sizeof(Id)};
    for (size_t i = 0; i <= table->info->count; i++) {
        for (size_t run = 0; run < runs.count; run += 2)
            hash_cells(&digest, table, i < table->info->count ? &table->info->items[i] : &ids,
                       runs.items[run], runs.items[run + 1]);
    }
    flush(&digest);
    vec_free(&runs);
    return XXH3_64bits_digest(&digest.state);
}

void world_hash_tables(const World *world, uint64_t hashes[TABLES])
{
    for (TableId table = 0; table < TABLES; table++)
        hashes[table] =
            table_info(table)->kind == TABLE_STATE ? table_hash(world_table(world, table)) : 0;
}

StateHash state_hash_of(const uint64_t hashes[TABLES])
{
    StateHash hash;
    snprintf(hash.hex, sizeof hash.hex, "%016" PRIx64,
             XXH3_64bits(hashes, TABLES * sizeof *hashes));
    return hash;
}

StateHash world_hash(const World *world)
{
    uint64_t hashes[TABLES];
    world_hash_tables(world, hashes);
    return state_hash_of(hashes);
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
    uint64_t hashes[TABLES];
    world_hash_tables(world, hashes);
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
