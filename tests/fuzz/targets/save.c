/* A save with some cells, rows or bytes changed. If it loads, it must run and stay sound.
 * Nearly any change to the bytes of a file stops at SQLite, so the input is a list of edits. */
#include "store/save.h"
#include "store/database.h"
#include "tests/fuzz/fuzzing.h"
#include <stdio.h>
#include <string.h>

typedef enum {
    EDIT_SMALL,
    EDIT_NUDGE,
    EDIT_LARGE,
    EDIT_NEIGHBOUR,
    EDIT_NULL,
    EDIT_LETTERS,
    EDIT_DELETE,
    EDIT_DUPLICATE,
    EDIT_BYTES,
    EDIT_KINDS
} EditKind;

typedef struct {
    uint8_t kind, table, column, row, value[4];
} Edit;

static const Text *sound_save(void)
{
    static Text bytes;
    if (bytes.count)
        return &bytes;
    Error error;
    database_remove("sound.db");
    must(save_create("sound.db", (Start){.world = sample_town()}, sample_town(), NULL, &error),
         &error);
    FILE *file = fopen("sound.db", "rbe");
    must(file != NULL, &(Error){"cannot read sound.db"});
    vec_reserve(&bytes, 1 << 24);
    bytes.count = fread(bytes.items, 1, bytes.capacity, file);
    fclose(file);
    return &bytes;
}

static const Table *table_with_rows(unsigned number)
{
    while (world_table(sample_town(), number % TABLES)->count == 0)
        number++;
    return world_table(sample_town(), number % TABLES);
}

static char *new_value(const Edit *edit, const char *table, const char *column)
{
    int32_t large;
    memcpy(&large, edit->value, sizeof large);
    switch (edit->kind % EDIT_KINDS) {
    case EDIT_SMALL:
        return text_format("%d", edit->value[0]);
    case EDIT_NUDGE:
        return text_format("%s + %d", column, edit->value[0] % 5 - 2);
    case EDIT_LARGE:
        return text_format("%d << %d", large / 256, edit->value[0] % 40);
    case EDIT_NEIGHBOUR:
        return text_format("(SELECT %s FROM %s LIMIT 1 OFFSET %d)", column, table,
                           edit->value[0] % 32);
    case EDIT_LETTERS:
        return text_format("substr(%s, 1, %d) || CAST(x'%02x' AS TEXT) || substr(%s, %d)", column,
                           edit->value[0] % 32, edit->value[1], column,
                           edit->value[0] % 32 + 1 + edit->value[2] % 4);
    default:
        return text_format("NULL");
    }
}

/* SQLite may refuse it, which is as good. */
static void edit_rows(sqlite3 *db, const Edit *edit)
{
    const Table *table = table_with_rows(edit->table);
    const char *name = table->info->name;
    const char *column = table->info->items[edit->column % table->info->count].name;
    char *row = text_format("rowid = (SELECT rowid FROM %s LIMIT 1 OFFSET %u)", name,
                            edit->row % table->count);
    char *value = new_value(edit, name, column);
    Error error;
    if (edit->kind % EDIT_KINDS == EDIT_DELETE)
        database_run(db, &error, "DELETE FROM %s WHERE %s", name, row);
    else if (edit->kind % EDIT_KINDS == EDIT_DUPLICATE)
        database_run(
            db, &error,
            "DROP TABLE IF EXISTS twin; CREATE TEMP TABLE twin AS SELECT * FROM %s WHERE %s;"
            "UPDATE twin SET %s = NULL; INSERT INTO %s SELECT * FROM twin",
            name, row, table->info->id_name, name);
    else
        database_run(db, &error, "UPDATE %s SET %s = %s WHERE %s", name, column, value, row);
    free(value);
    free(row);
}

static void write_edited(const Edit *edits, size_t count)
{
    size_t size = sound_save()->count;
    uint8_t *bytes = memory_copy(sound_save()->items, size);
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        size_t at = (size_t)(edit->table << 16 | edit->column << 8 | edit->row);
        if (edit->kind % EDIT_KINDS == EDIT_BYTES)
            memcpy(bytes + at % (size - sizeof edit->value), edit->value, sizeof edit->value);
    }
    database_remove("town.db");
    write_file("town.db", bytes, size);
    free(bytes);

    Error error;
    sqlite3 *db = database_open("town.db", SQLITE_OPEN_READWRITE, &error);
    must(db != NULL, &error);
    database_run(db, &error, "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        if (edit->kind % EDIT_KINDS != EDIT_BYTES)
            edit_rows(db, edit);
    }
    sqlite3_close(db);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_edited((const Edit *)data, size / sizeof(Edit));
    Error error;
    Save *save = save_open("town.db", SAVE_READ, &error);
    World *world = save ? save_load(save, NULL, &error) : NULL;
    save_close(save);
    if (world)
        run_and_free(world);
    return 0;
}
