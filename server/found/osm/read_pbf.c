/* The framing of a PBF file: each block is a length, a BlobHeader and a Blob. */
#include "fileformat.pb-c.h"
#include "found/osm/pbf_block.h"
#include "found/osm/read.h"
#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

enum {
    /* The format's own limits. */
    HEADER_MAX_BYTES = 64 << 10,
    BLOB_MAX_BYTES = 32 << 20,
    /* Two bytes of a message can ask for a hundred. */
    UNPACKED_MAX_BYTES = 512 << 20,
    CHUNK_BYTES = 64 << 10,
};

typedef struct {
    OsmData *data;
    Source *source;
    Error *error;
    size_t block; /* Counted from 1. */
    VEC(uint8_t) stored, inflated;
    ProtobufCAllocator allocator;
    size_t allowance;   /* What this block may still allocate. */
    VEC(char *) chunks; /* Hold its messages, which are many and small, and all go at its end. */
    char *spare;
    size_t spare_size;
} Reader;

static void *allocate(void *context, size_t size)
{
    Reader *reader = context;
    if (size >= reader->allowance)
        return NULL;
    size = (size / sizeof(int64_t) + 1) * sizeof(int64_t);
    reader->allowance -= size;
    if (size > reader->spare_size) {
        reader->spare_size = size > CHUNK_BYTES ? size : CHUNK_BYTES;
        reader->spare = memory_resize(NULL, reader->spare_size, 1);
        vec_push(&reader->chunks, reader->spare);
    }
    reader->spare_size -= size;
    return reader->spare + reader->spare_size;
}

static void keep(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

static void free_messages(Reader *reader)
{
    FOR_EACH (chunk, &reader->chunks)
        free(*chunk);
    reader->chunks.count = reader->spare_size = 0;
}

static bool broken(const Reader *reader, const char *what)
{
    return error_set(reader->error, "broken PBF at block %zu: %s", reader->block, what);
}

static bool read_stored(Reader *reader, size_t size, size_t max_size)
{
    size_t got;
    if (size == 0 || size > max_size)
        return broken(reader, "it claims an impossible size");
    vec_resize(&reader->stored, size);
    return source_read(reader->source, reader->stored.items, size, &got, reader->error) &&
           (got == size || broken(reader, "the file is cut short"));
}

static bool open_blob(Reader *reader, const OSMPBF__Blob *blob, ProtobufCBinaryData *content)
{
    if (blob->data_case == OSMPBF__BLOB__DATA_RAW) {
        *content = blob->raw;
        return true;
    }
    if (blob->data_case == OSMPBF__BLOB__DATA__NOT_SET)
        return broken(reader, "it is empty");
    if (blob->data_case != OSMPBF__BLOB__DATA_ZLIB_DATA)
        return error_set(reader->error, "this PBF is compressed with something other than zlib; "
                                        "rewrite it with `osmium cat`");
    if (blob->raw_size <= 0 || blob->raw_size > BLOB_MAX_BYTES)
        return broken(reader, "it claims an impossible size");
    uLongf size = (uLongf)blob->raw_size;
    if (!source_expand(reader->source, size, reader->error))
        return false;
    vec_resize(&reader->inflated, size);
    if (uncompress(reader->inflated.items, &size, blob->zlib_data.data, blob->zlib_data.len) !=
        Z_OK)
        return broken(reader, "its compressed data is damaged");
    *content = (ProtobufCBinaryData){size, reader->inflated.items};
    return true;
}

static bool read_features(Reader *reader, ProtobufCBinaryData content)
{
    OSMPBF__HeaderBlock *header =
        osmpbf__header_block__unpack(&reader->allocator, content.len, content.data);
    if (!header)
        return broken(reader, "it cannot be decoded");
    bool ok = true;
    for (size_t i = 0; ok && i < header->n_required_features; i++) {
        const char *feature = header->required_features[i];
        ok = strcmp(feature, "OsmSchema-V0.6") == 0 || strcmp(feature, "DenseNodes") == 0 ||
             strcmp(feature, "HistoricalInformation") == 0 ||
             strcmp(feature, "LocationsOnWays") == 0 ||
             error_set(reader->error, "this PBF needs the unknown feature \"%.60s\"", feature);
    }
    return ok;
}

static bool read_objects(Reader *reader, ProtobufCBinaryData content)
{
    OSMPBF__PrimitiveBlock *block =
        osmpbf__primitive_block__unpack(&reader->allocator, content.len, content.data);
    if (!block)
        return broken(reader, "it cannot be decoded");
    return pbf_block_add(reader->data, block, reader->error) ||
           error_context(reader->error, "broken PBF at block %zu", reader->block);
}

static bool read_blob(Reader *reader, const OSMPBF__BlobHeader *header)
{
    bool is_header = strcmp(header->type, "OSMHeader") == 0;
    /* The format lets a reader skip other types, but none is in use, so one means damage. */
    if (!is_header && (reader->block == 1 || strcmp(header->type, "OSMData") != 0))
        return broken(reader, "it is of the wrong type");
    if (!read_stored(reader, (size_t)header->datasize, BLOB_MAX_BYTES))
        return false;
    OSMPBF__Blob *blob =
        osmpbf__blob__unpack(&reader->allocator, reader->stored.count, reader->stored.items);
    if (!blob)
        return broken(reader, "it cannot be decoded");
    ProtobufCBinaryData content = {0};
    return open_blob(reader, blob, &content) &&
           (is_header ? read_features(reader, content) : read_objects(reader, content));
}

static bool read_block(Reader *reader)
{
    uint32_t size;
    reader->block++;
    reader->allowance = UNPACKED_MAX_BYTES;
    if (!read_stored(reader, sizeof size, sizeof size))
        return false;
    memcpy(&size, reader->stored.items, sizeof size);
    if (!read_stored(reader, ntohl(size), HEADER_MAX_BYTES))
        return false;
    OSMPBF__BlobHeader *header =
        osmpbf__blob_header__unpack(&reader->allocator, reader->stored.count, reader->stored.items);
    return header ? read_blob(reader, header) : broken(reader, "its header cannot be decoded");
}

bool osm_read_pbf(OsmData *data, Source *source, Error *error)
{
    Reader reader = {.data = data, .source = source, .error = error};
    reader.allocator = (ProtobufCAllocator){allocate, keep, &reader};
    bool ok = true;
    for (int next = 0; ok && next != EOF; free_messages(&reader))
        ok = read_block(&reader) && source_peek(source, &next, error);
    vec_free(&reader.chunks);
    vec_free(&reader.stored);
    vec_free(&reader.inflated);
    return ok;
}
