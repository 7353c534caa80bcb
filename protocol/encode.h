/* protocol/encode.h
 *
 * Packs messages, rows and patches as msgpack, appending to a byte array. Nothing here fails.
 */
#pragma once
#include "protocol/wire.h"

typedef VEC(char) Bytes;

typedef enum {
    PATCH_RESET,  /* The part now holds just these rows. */
    PATCH_CHANGE, /* Put these rows into the part, and drop those ids. */
    PATCH_FORGET, /* The part has left the view. */
} PatchAction;

typedef struct {
    Layer layer;
    const char *part;
    PatchAction action;
    const char *rows; /* From encode_row, one after another, in rising order of id. */
    size_t rows_size, row_count;
    const int64_t *dropped; /* In rising order. */
    size_t dropped_count;
} Patch;

void bytes_append(Bytes *out, const void *data, size_t size);
void encode_message(Bytes *out, const Message *message);
/* `row` points at the layer's struct, such as a RoadRow. */
void encode_row(Bytes *out, Layer layer, const void *row);
void encode_patch(Bytes *out, const Patch *patch);
