/* The access rows in a journal of format 1: cells one after another, as memory held them. */
#include "store/access_change.h"
#include <jansson.h>
#include <sodium.h>
#include <string.h>

typedef struct {
    const char *table, *column;
    ColumnType type;
    size_t size; /* Text ends with its NUL instead. */
} Cell;

static const Cell layout[] = {
    {"identity", "town_id", COLUMN_BYTES, 16},
    {"identity", "address", COLUMN_TEXT, 0},
    {"identity", "pause_when_empty", COLUMN_INT, 1},
    {"identity", "revision", COLUMN_INT, 8},
    {"token", "hash", COLUMN_BYTES, 32},
    {"token", "role", COLUMN_CHOICE, 1},
    {"token", "note", COLUMN_TEXT, 0},
    {"token", "created_unix_s", COLUMN_INT, 8},
    {"token", "expires_unix_s", COLUMN_INT, 8},
    {"token", "revoked", COLUMN_INT, 1},
    {"token", "used", COLUMN_INT, 1},
    {"player", "name", COLUMN_TEXT, 0},
    {"player", "hash", COLUMN_BYTES, 32},
    {"player", "role", COLUMN_CHOICE, 1},
    {"player", "role_set", COLUMN_INT, 1},
    {"player", "token", COLUMN_INT, 8},
    {"player", "muted", COLUMN_INT, 1},
    {"player", "banned", COLUMN_INT, 1},
    {"player", "seen_unix_s", COLUMN_INT, 8},
    {"receipt", "hash", COLUMN_BYTES, 32},
    {"receipt", "ok", COLUMN_INT, 1},
    {"receipt", "words", COLUMN_TEXT, 0},
};

static json_t *cell_image(const Cell *cell, const uint8_t *bytes)
{
    static const char *const roles[] = {"observer", "steward", "host"};
    char hex[65];
    json_int_t number = 0;
    switch (cell->type) {
    case COLUMN_TEXT:
        return json_string((const char *)bytes);
    case COLUMN_BYTES:
        return json_string(sodium_bin2hex(hex, sizeof hex, bytes, cell->size));
    case COLUMN_CHOICE:
        return *bytes < COUNT_OF(roles) ? json_string(roles[*bytes]) : NULL;
    default:
        memcpy(&number, bytes, cell->size);
        return json_integer(number);
    }
}

char *access_image_from_format_1(const char *table, const uint8_t *cells, size_t size)
{
    json_t *object = json_object();
    size_t at = 0;
    bool ok = true;
    for (const Cell *cell = layout; ok && cell < layout + COUNT_OF(layout); cell++) {
        if (strcmp(cell->table, table) != 0)
            continue;
        const uint8_t *bytes = cells + at;
        at += cell->size ? cell->size : strnlen((const char *)bytes, size - at) + 1;
        ok = at <= size && json_object_set_new(object, cell->column, cell_image(cell, bytes)) == 0;
    }
    char *image = ok && at == size ? json_dumps(object, JSON_COMPACT) : NULL;
    json_decref(object);
    return image;
}
