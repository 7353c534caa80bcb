#include "store/packing.h"
#include "store/rows.h"
#include <string.h>
#include <zstd.h>

enum {
    LEVEL = 1,
    RATIO_MAX = 2000, /* Ids alone keep a real table far below this. */
};

typedef struct {
    const char *at, *end;
} Reader;

/* Spans come as their sizes, and then their bytes. */
static void append_cells(Bytes *bytes, const Table *table, const Column *column, Row end)
{
    if (column_has_spans(column)) {
        const Span *spans = table_cell(table, column, 0);
        for (Row row = table_next(table, 0); row < end; row = table_next(table, row + 1))
            bytes_append(bytes, &spans[row].size, sizeof spans->size);
        for (Row row = table_next(table, 0); row < end; row = table_next(table, row + 1))
            bytes_append(bytes, table_span(table, spans[row]), spans[row].size);
        return;
    }
    for (Row row = table_next(table, 0), stop; row < end; row = table_next(table, stop)) {
        for (stop = row; stop < end && table->id[stop];)
            stop++;
        bytes_append(bytes, table_cell(table, column, row), (stop - row) * column->size);
    }
}

/* It goes a column at a time, so that a city needs little memory for it. */
static void compress(ZSTD_CCtx *zstd, Bytes *packed, Bytes *plain, ZSTD_EndDirective how)
{
    ZSTD_inBuffer in = {plain->items, plain->count, 0};
    for (size_t left = 1; left > 0;) {
        vec_reserve(packed, packed->count + ZSTD_CStreamOutSize());
        ZSTD_outBuffer out = {packed->items, packed->capacity, packed->count};
        left = ZSTD_compressStream2(zstd, &out, &in, how);
        assert(!ZSTD_isError(left));
        packed->count = out.pos;
    }
    plain->count = 0;
}

Bytes table_pack(const Table *table, Id next_id)
{
    Row end = 0, count = 0;
    for (; end < table->end && table->id[end] < next_id; end++)
        count += table->id[end] != 0;

    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    Bytes plain = {0}, packed = {0};
    bytes_append(&plain, &count, sizeof count);
    append_cells(&plain, table, &(Column){.offset = offsetof(Table, id), .size = sizeof(Id)}, end);
    FOR_EACH (column, table->info) {
        compress(zstd, &packed, &plain, ZSTD_e_flush);
        append_cells(&plain, table, column, end);
    }
    compress(zstd, &packed, &plain, ZSTD_e_end);
    ZSTD_freeCCtx(zstd);
    vec_free(&plain);
    return packed;
}

static bool decompress(Bytes *plain, const void *packed, size_t size)
{
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    ZSTD_inBuffer in = {packed, size, 0};
    size_t left = 1;
    for (bool starved = false; left > 0 && !ZSTD_isError(left) && !starved;) {
        vec_reserve(plain, plain->count + ZSTD_DStreamOutSize());
        ZSTD_outBuffer out = {plain->items, plain->capacity, plain->count};
        left = ZSTD_decompressStream(zstd, &out, &in);
        plain->count = out.pos;
        starved = (in.pos == size && out.pos < out.size) || out.pos > size * RATIO_MAX ||
                  out.pos > INT32_MAX;
    }
    ZSTD_freeDCtx(zstd);
    return left == 0;
}

/* NULL if there is not that much left. */
static const char *take(Reader *reader, size_t size)
{
    if (size > (size_t)(reader->end - reader->at))
        return NULL;
    reader->at += size;
    return reader->at - size;
}

static uint32_t number_at(const char *numbers, Row row)
{
    uint32_t number;
    memcpy(&number, numbers + row * sizeof number, sizeof number);
    return number;
}

static bool read_ids(Reader *reader, Table *table)
{
    const char *first = take(reader, sizeof(Row));
    Row count = first ? number_at(first, 0) : 0;
    const char *ids = take(reader, count * sizeof(Id));
    for (Row row = 0; ids && row < count; row++) {
        Id id = number_at(ids, row);
        if (!is_usable_id(id) || id < table->next_id)
            return false;
        table->next_id = id;
        table_add(table);
    }
    return first && ids;
}

static bool read_cells(Reader *reader, Table *table, const Column *column)
{
    bool spans = column_has_spans(column);
    const char *cells = take(reader, table->count * (spans ? sizeof(uint32_t) : column->size));
    if (cells && !spans && table->count > 0)
        memcpy(table_cell(table, column, 0), cells, table->count * column->size);
    for (Row row = 0; cells && spans && row < table->count; row++) {
        uint32_t size = number_at(cells, row);
        const char *bytes = take(reader, size);
        if (!bytes)
            return false;
        *(Span *)table_cell(table, column, row) = table_store(table, bytes, size);
    }
    return cells != NULL;
}

bool table_unpack(Table *table, const void *packed, size_t size, Error *error)
{
    Bytes plain = {0};
    bool ok = decompress(&plain, packed, size);
    Reader reader = {plain.items, plain.items + plain.count};
    ok = ok && read_ids(&reader, table);
    FOR_EACH (column, table->info)
        ok = ok && read_cells(&reader, table, column);
    ok = ok && reader.at == reader.end;
    table->heap_kept = table->heap.count;
    vec_free(&plain);
    return ok || error_set(error, "its rows cannot be unpacked");
}
