#include "protocol/decode.h"
#include <inttypes.h>
#include <math.h>
#include <msgpack.h>

enum {
    NESTING_MAX = 32, /* MSGPACK_EMBED_STACK_SIZE, as the library is built. */
    NUMBER_TEXT_SIZE = 32,
    STEP_LIMIT_DM = 100000000,
};

/* A message, followed in its block by the text and points that its fields lead to. */
typedef struct {
    Message message;
    msgpack_unpacked unpacked;
    void *bytes;
} Decoded;

/* msgpack-c reserves memory as soon as it reads an array's header, so first make sure that every
 * item promised has a byte to be. It limits the depth itself. */
static bool promises_are_kept(const uint8_t *at, size_t size)
{
    /* For each marker from 0xC0: the bytes of its length, then its further fixed bytes. */
    static const uint8_t length_bytes[32] = {0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0,
                                             0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 2, 4, 2, 4};
    static const uint8_t fixed_bytes[32] = {0, 0, 0, 0, 0, 0, 0, 1, 1,  1, 4, 8, 1, 2, 4, 8,
                                            1, 2, 4, 8, 2, 3, 5, 9, 17, 0, 0, 0, 0, 0, 0, 0};
    const uint8_t *end = at + size;
    for (uint64_t promised = 1; promised > 0; promised--) {
        if (promised > (uint64_t)(end - at))
            return false;
        uint8_t marker = *at++;
        uint64_t skip = 0;
        if (marker >= 0x80 && marker < 0xA0) {
            promised += (uint64_t)(marker & 0x0F) * (marker < 0x90 ? 2 : 1);
        } else if (marker >= 0xA0 && marker < 0xC0) {
            skip = marker & 0x1F;
        } else if (marker >= 0xC0 && marker < 0xE0) {
            uint64_t length = 0;
            for (int i = 0; i < length_bytes[marker - 0xC0]; i++) {
                if (at == end)
                    return false;
                length = length << 8 | *at++;
            }
            if (marker >= 0xDC)
                promised += length * (marker >= 0xDE ? 2 : 1);
            else
                skip = length + fixed_bytes[marker - 0xC0];
        }
        if (skip > (uint64_t)(end - at))
            return false;
        at += skip;
    }
    return at == end;
}

static size_t aligned(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static size_t room_for_text(const msgpack_object *object)
{
    return object->type == MSGPACK_OBJECT_STR ? aligned(object->via.str.size + 1)
                                              : NUMBER_TEXT_SIZE;
}

/* At least as many bytes as reading this object into the field takes from the spare room. */
static size_t room_for(const Field *field, const msgpack_object *object)
{
    if (field->type == FIELD_TEXT)
        return room_for_text(object);
    if (field->type == FIELD_POINTS && object->type == MSGPACK_OBJECT_ARRAY)
        return object->via.array.size * sizeof(double);
    size_t room = 0;
    if (field->type == FIELD_ARGUMENTS && object->type == MSGPACK_OBJECT_MAP) {
        for (size_t i = 0; i < object->via.map.size && i < COMMAND_MAX_ARGUMENTS; i++) {
            const msgpack_object_kv *pair = &object->via.map.ptr[i];
            room += sizeof(Argument) + room_for_text(&pair->key) + room_for_text(&pair->val);
        }
    }
    return room;
}

static void *take(char **spare, size_t size)
{
    void *block = *spare;
    *spare += aligned(size);
    return block;
}

static bool read_int(const msgpack_object *object, int64_t *value)
{
    *value = object->via.i64;
    return object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
           (object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && *value >= 0);
}

static bool read_real(const msgpack_object *object, double *value)
{
    int64_t whole;
    if (read_int(object, &whole))
        *value = (double)whole;
    else if (object->type == MSGPACK_OBJECT_FLOAT32 || object->type == MSGPACK_OBJECT_FLOAT64)
        *value = object->via.f64;
    else
        return false;
    return isfinite(*value);
}

static bool read_text(const msgpack_object *object, const char **text, char **spare)
{
    const msgpack_object_str *str = &object->via.str;
    if (object->type != MSGPACK_OBJECT_STR || text_length(str->ptr, str->size) < 0)
        return false;
    char *copy = take(spare, str->size + 1);
    if (str->size)
        memcpy(copy, str->ptr, str->size);
    *text = copy;
    return true;
}

static bool read_points(const msgpack_object *object, Points *points, char **spare)
{
    if (object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size % 2 != 0)
        return false;
    size_t count = object->via.array.size / 2;
    Point *items = take(spare, count * sizeof *items);
    int64_t at_dm[2] = {0, 0};
    for (size_t i = 0; i < count * 2; i++) {
        int64_t step;
        if (!read_int(&object->via.array.ptr[i], &step) || step < -STEP_LIMIT_DM ||
            step > STEP_LIMIT_DM)
            return false;
        at_dm[i % 2] += step;
        items[i / 2] = (Point){(double)at_dm[0] / 10, (double)at_dm[1] / 10};
    }
    *points = (Points){items, count};
    return true;
}

/* Arguments reach command_parse as text, so that there is one way to validate them. */
static bool read_scalar_as_text(const msgpack_object *object, const char **text, char **spare)
{
    double number;
    if (object->type == MSGPACK_OBJECT_BOOLEAN) {
        *text = object->via.boolean ? "yes" : "no";
        return true;
    }
    if (!read_real(object, &number))
        return read_text(object, text, spare);
    char *digits = take(spare, NUMBER_TEXT_SIZE);
    snprintf(digits, NUMBER_TEXT_SIZE, "%.17g", number);
    *text = digits;
    return true;
}

static bool read_arguments(const msgpack_object *object, Arguments *arguments, char **spare)
{
    if (object->type != MSGPACK_OBJECT_MAP || object->via.map.size > COMMAND_MAX_ARGUMENTS)
        return false;
    Argument *items = take(spare, object->via.map.size * sizeof *items);
    *arguments = (Arguments){items, object->via.map.size};
    for (size_t i = 0; i < arguments->count; i++) {
        const msgpack_object_kv *pair = &object->via.map.ptr[i];
        if (!read_text(&pair->key, &items[i].key, spare) ||
            !read_scalar_as_text(&pair->val, &items[i].value, spare))
            return false;
    }
    return true;
}

static bool read_field(const Field *field, const msgpack_object *object, void *owner, char **spare)
{
    void *value = (char *)owner + field->offset;
    int64_t choice;
    switch (field->type) {
    case FIELD_INT:
        return read_int(object, value);
    case FIELD_REAL:
        return read_real(object, value);
    case FIELD_BOOL:
        if (object->type != MSGPACK_OBJECT_BOOLEAN)
            return false;
        *(bool *)value = object->via.boolean;
        return true;
    case FIELD_CHOICE:
        if (!read_int(object, &choice) || choice < 0 || choice >= field->choices->count)
            return false;
        *(int *)value = (int)choice;
        return true;
    case FIELD_TEXT:
        return read_text(object, value, spare);
    case FIELD_POINTS:
        return read_points(object, value, spare);
    case FIELD_ARGUMENTS:
        return read_arguments(object, value, spare);
    case FIELD_PATCHES:
        if (object->type != MSGPACK_OBJECT_ARRAY)
            return false;
        *(Patches *)value =
            (Patches){.count = object->via.array.size, .objects = object->via.array.ptr};
        return true;
    }
    return false;
}

bool decode_is_text(const msgpack_object *object, const char *text)
{
    if (!object || object->type != MSGPACK_OBJECT_STR)
        return false;
    const msgpack_object_str *str = &object->via.str;
    size_t same = 0;
    while (same < str->size && text[same] && text[same] == str->ptr[same])
        same++;
    return same == str->size && !text[same];
}

static const msgpack_object *member(const msgpack_object *map, const char *key)
{
    for (size_t i = 0; map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        if (decode_is_text(&map->via.map.ptr[i].key, key))
            return &map->via.map.ptr[i].val;
    }
    return NULL;
}

static Decoded *read_message(const msgpack_object *map, Sender sender, Error *error)
{
    const msgpack_object *name = member(map, "type");
    MessageType type = 0;
    while (type < MESSAGE_TYPES && !decode_is_text(name, message_shape(type)->name))
        type++;
    if (type == MESSAGE_TYPES || message_shape(type)->sender != sender) {
        error_set(error, "the message has no known type");
        return NULL;
    }

    const Shape *shape = message_shape(type);
    size_t room = 0;
    FOR_EACH (field, shape) {
        const msgpack_object *value = member(map, field->name);
        room += value ? room_for(field, value) : 0;
    }
    Decoded *decoded = memory_new(1, sizeof *decoded + room);
    decoded->message.type = type;
    msgpack_unpacked_init(&decoded->unpacked);
    char *spare = (char *)(decoded + 1);
    FOR_EACH (field, shape) {
        const msgpack_object *value = member(map, field->name);
        if (!value || !read_field(field, value, &decoded->message.as, &spare)) {
            error_set(error, "%s.%s is missing or not valid", shape->name, field->name);
            free(decoded);
            return NULL;
        }
    }
    return decoded;
}

Message *decode_message(const void *bytes, size_t size, Sender sender, Error *error)
{
    void *copy = memory_copy(bytes, size);
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    size_t offset = 0;
    msgpack_unpack_return status = promises_are_kept(copy, size)
                                       ? msgpack_unpack_next(&unpacked, copy, size, &offset)
                                       : MSGPACK_UNPACK_PARSE_ERROR;
    Decoded *decoded = NULL;
    if (status == MSGPACK_UNPACK_SUCCESS)
        decoded = read_message(&unpacked.data, sender, error);
    else if (status == MSGPACK_UNPACK_NOMEM_ERROR) /* Its word for a full stack. */
        error_set(error, "the message nests more than %d deep", NESTING_MAX);
    else
        error_set(error, "the message is not one msgpack value");

    /* Only patches point into the objects, which can take many times the room of their bytes. */
    if (decoded && sender == FROM_SERVER) {
        decoded->unpacked = unpacked;
        decoded->bytes = copy;
    } else {
        msgpack_unpacked_destroy(&unpacked);
        free(copy);
    }
    return decoded ? &decoded->message : NULL;
}

void message_free(Message *message)
{
    Decoded *decoded = (Decoded *)message;
    if (!decoded)
        return;
    msgpack_unpacked_destroy(&decoded->unpacked);
    free(decoded->bytes);
    free(decoded);
}

void *decode_row(Layer layer, const msgpack_object *object, Error *error)
{
    const Shape *shape = layer_shape(layer);
    if (object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size < shape->count) {
        error_set(error, "a %s row is too short", shape->name);
        return NULL;
    }
    const msgpack_object *values = object->via.array.ptr;
    size_t room = 0;
    for (size_t i = 0; i < shape->count; i++)
        room += room_for(&shape->items[i], &values[i]);

    char *row = memory_new(1, aligned(shape->size) + room);
    char *spare = row + aligned(shape->size);
    for (size_t i = 0; i < shape->count; i++) {
        if (!read_field(&shape->items[i], &values[i], row, &spare)) {
            free(row);
            error_set(error, "%s.%s is not valid", shape->name, shape->items[i].name);
            return NULL;
        }
    }
    return row;
}
