#include "protocol/encode.h"
#include <math.h>
#include <msgpack.h>

void bytes_append(Bytes *out, const void *data, size_t size)
{
    if (size == 0)
        return;
    if (out->count + size > out->capacity)
        vec_reserve(out, out->count + size);
    memcpy(out->items + out->count, data, size);
    out->count += size;
}

static int write_bytes(void *out, const char *data, size_t size)
{
    bytes_append(out, data, size);
    return 0;
}

static void pack_text(msgpack_packer *packer, const char *text)
{
    msgpack_pack_str_with_body(packer, text, text ? strlen(text) : 0);
}

/* Each point goes as its step from the one before, which mostly fits a byte or two. */
static void pack_points(msgpack_packer *packer, const Points *points)
{
    msgpack_pack_array(packer, points->count * 2);
    int64_t last_x = 0, last_y = 0;
    FOR_EACH (point, points) {
        int64_t x = llround(point->x * 10), y = llround(point->y * 10);
        msgpack_pack_int64(packer, x - last_x);
        msgpack_pack_int64(packer, y - last_y);
        last_x = x;
        last_y = y;
    }
}

static void pack_arguments(msgpack_packer *packer, const Arguments *arguments)
{
    msgpack_pack_map(packer, arguments->count);
    FOR_EACH (argument, arguments) {
        pack_text(packer, argument->key);
        pack_text(packer, argument->value);
    }
}

static void pack_field(msgpack_packer *packer, const Field *field, const void *owner)
{
    const void *value = (const char *)owner + field->offset;
    switch (field->type) {
    case FIELD_INT:
        msgpack_pack_int64(packer, *(const int64_t *)value);
        break;
    case FIELD_REAL:
        msgpack_pack_double(packer, *(const double *)value);
        break;
    case FIELD_BOOL:
        (*(const bool *)value ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case FIELD_CHOICE:
        msgpack_pack_int(packer, *(const int *)value);
        break;
    case FIELD_TEXT:
        pack_text(packer, *(const char *const *)value);
        break;
    case FIELD_POINTS:
        pack_points(packer, value);
        break;
    case FIELD_ARGUMENTS:
        pack_arguments(packer, value);
        break;
    case FIELD_PATCHES: {
        const Patches *patches = value;
        msgpack_pack_array(packer, patches->count);
        bytes_append(packer->data, patches->packed, patches->packed_size);
        break;
    }
    }
}

void encode_message(Bytes *out, const Message *message)
{
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, write_bytes);
    const Shape *shape = message_shape(message->type);
    msgpack_pack_map(&packer, shape->count + 1);
    pack_text(&packer, "type");
    pack_text(&packer, shape->name);
    FOR_EACH (field, shape) {
        pack_text(&packer, field->name);
        pack_field(&packer, field, &message->as);
    }
}

void encode_row(Bytes *out, Layer layer, const void *row)
{
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, write_bytes);
    const Shape *shape = layer_shape(layer);
    msgpack_pack_array(&packer, shape->count);
    FOR_EACH (field, shape)
        pack_field(&packer, field, row);
}

void encode_patch(Bytes *out, const Patch *patch)
{
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, write_bytes);
    msgpack_pack_array(&packer, 5);
    pack_text(&packer, layer_shape(patch->layer)->name);
    pack_text(&packer, patch->part);
    msgpack_pack_int(&packer, (int)patch->action);
    msgpack_pack_array(&packer, patch->row_count);
    bytes_append(out, patch->rows, patch->rows_size);
    msgpack_pack_array(&packer, patch->dropped_count);
    for (size_t i = 0; i < patch->dropped_count; i++)
        msgpack_pack_int64(&packer, patch->dropped[i]);
}
