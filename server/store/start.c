#include "store/start.h"
#include "store/rows.h"

PackedStart *start_pack(const World *world)
{
    PackedStart *start = memory_new(1, sizeof *start);
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        start->next_ids[id] = table->next_id;
        if (table->info->kind == TABLE_STATE)
            start->tables[id] = table_pack(table, table->next_id);
    }
    return start;
}

void start_free(PackedStart *start)
{
    for (TableId id = 0; start && id < TABLES; id++)
        vec_free(&start->tables[id]);
    free(start);
}

/* Into the row just added. As a bound value, SQLite would hold a second copy of it in memory. */
static bool fill_blob(sqlite3 *db, const Bytes *packed, Error *error)
{
    sqlite3_blob *blob;
    if (sqlite3_blob_open(db, "main", "start", "packed", sqlite3_last_insert_rowid(db), 1, &blob) !=
        SQLITE_OK)
        return database_fail(db, error);
    bool ok = sqlite3_blob_write(blob, packed->items, (int)packed->count, 0) == SQLITE_OK ||
              database_fail(db, error);
    return (sqlite3_blob_close(blob) == SQLITE_OK || (ok && database_fail(db, error))) && ok;
}

bool start_write(sqlite3 *db, const PackedStart *start, Error *error)
{
    sqlite3_stmt *insert = database_prepare(db, "INSERT INTO start VALUES (?, ?, ?)", error);
    bool ok = insert && database_run(db, error, "DELETE FROM start");
    for (TableId id = 0; ok && id < TABLES; id++) {
        if (table_info(id)->kind == TABLE_ACCESS)
            continue;
        const Bytes *packed = &start->tables[id];
        sqlite3_bind_text(insert, 1, table_info(id)->name, -1, SQLITE_STATIC);
        sqlite3_bind_int64(insert, 2, start->next_ids[id]);
        int bound = packed->count ? sqlite3_bind_zeroblob64(insert, 3, packed->count)
                                  : sqlite3_bind_null(insert, 3);
        ok = (bound == SQLITE_OK || database_fail(db, error)) && database_step(insert, error) &&
             (!packed->count || fill_blob(db, packed, error));
    }
    sqlite3_finalize(insert);
    return ok;
}

static bool read_table(sqlite3_stmt *select, PackedStart *start, TableId id, Error *error)
{
    const char *name = table_info(id)->name;
    sqlite3_reset(select);
    sqlite3_bind_text(select, 1, name, -1, SQLITE_STATIC);
    int status = sqlite3_step(select);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        return database_fail(sqlite3_db_handle(select), error);
    if (status == SQLITE_DONE || !is_usable_id(sqlite3_column_int64(select, 0)))
        return error_set(error, "start: it has no usable row for %s", name);

    start->next_ids[id] = (Id)sqlite3_column_int64(select, 0);
    const void *blob = sqlite3_column_blob(select, 1);
    size_t size = (size_t)sqlite3_column_bytes(select, 1);
    start->tables[id] = (Bytes){blob ? memory_copy(blob, size) : NULL, size, size};
    return true;
}

PackedStart *start_read(sqlite3 *db, Error *error)
{
    PackedStart *start = memory_new(1, sizeof *start);
    sqlite3_stmt *select =
        database_prepare(db, "SELECT next_id, packed FROM start WHERE name = ?", error);
    bool ok = select != NULL;
    for (TableId id = 0; ok && id < TABLES; id++)
        ok = table_info(id)->kind == TABLE_ACCESS || read_table(select, start, id, error);
    sqlite3_finalize(select);
    if (ok)
        return start;
    start_free(start);
    return NULL;
}

bool start_unpack(const PackedStart *start, const World *later, World *world, Error *error)
{
    for (TableId id = 0; id < TABLES; id++) {
        Table *table = world_table(world, id);
        if (table->info->kind == TABLE_ACCESS)
            continue;
        Bytes history = {0};
        if (table->info->kind == TABLE_HISTORY)
            history = table_pack(world_table(later, id), start->next_ids[id]);
        const Bytes *packed = history.items ? &history : &start->tables[id];
        bool ok = table_unpack(table, packed->items, packed->count, error);
        vec_free(&history);
        if (!ok)
            return error_context(error, "start, %s", table->info->name);
        if (start->next_ids[id] > table->next_id)
            table->next_id = start->next_ids[id];
    }
    return true;
}
