/* Writes that another program makes to a save that we have open.
 *
 * A snapshot rewrites the state, but only adds to the history, so alone it would undo half of such
 * a write. A second connection, the witness, therefore keeps reading our last snapshot, and the
 * whole file is put back from there. */
#include "store/draft.h"
#include "store/open_save.h"

static bool is_watching(const Save *save)
{
    return save->witness && !sqlite3_get_autocommit(save->witness);
}

static void stop_watching(Save *save)
{
    if (is_watching(save))
        sqlite3_exec(save->witness, "ROLLBACK", NULL, NULL, NULL);
}

void outside_watch(Save *save)
{
    Error ignored;
    if (!save->in_wal || save->rewrite_all || is_watching(save) ||
        !save_file_is_ours(save, &ignored))
        return;
    if (!save->witness)
        save->witness = save_file_connect_reader(save, &ignored);
    sqlite3_int64 version;
    if (!save->witness || !database_run(save->witness, &ignored, "BEGIN; PRAGMA user_version") ||
        !database_int(save->db, "PRAGMA data_version", &version, &ignored) ||
        version != save->data_version)
        stop_watching(save);
}

sqlite3 *outside_unaffected(const Save *save)
{
    return is_watching(save) ? save->witness : save->db;
}

static bool copy_file(const char *draft, void *context, Error *error)
{
    const Save *save = context;
    sqlite3 *reader = save_file_connect_reader(save, error);
    bool ok = reader && database_run(reader, error, "BEGIN; PRAGMA user_version") &&
              draft_copy(draft, reader, NULL, error);
    sqlite3_close(reader);
    return ok;
}

/* Does not use the save's own connection. */
static bool keep_version(Save *save, sqlite3_int64 version, Written *written, Error *error)
{
    if (version == save->data_version)
        return true;
    char *aside = aside_name(save->path), *earlier = written->aside;
    bool ok = draft_publish(aside, save_permissions(save), copy_file, save, error);
    if (ok) {
        written->aside =
            text_format("%s%s%s", earlier ? earlier : "", earlier ? " and " : "", aside);
        free(earlier);
        save->data_version = version;
        save->rewrite_all = true;
    }
    free(aside);
    return ok || error_context(error, "another program changed it, and its copy cannot be kept");
}

bool outside_keep(Save *save, Written *written, Error *error)
{
    sqlite3_int64 version;
    return database_int(save->db, "PRAGMA data_version", &version, error) &&
           keep_version(save, version, written, error);
}

static bool take_back(Save *save, sqlite3_int64 version, Written *written, Error *error)
{
    sqlite3_backup *copy = sqlite3_backup_init(save->db, "main", save->witness, "main");
    /* A step of no pages takes the write lock, so that nothing more can slip in. */
    int status = copy ? sqlite3_backup_step(copy, 0) : sqlite3_errcode(save->db);
    if (status == SQLITE_OK && !keep_version(save, version, written, error)) {
        sqlite3_backup_finish(copy);
        return false;
    }
    if (!database_end_copy(copy, status == SQLITE_OK ? sqlite3_backup_step(copy, -1) : status,
                           error))
        return false;
    save->rewrite_all = false;
    return true;
}

bool outside_begin(Save *save, Written *written, Error *error)
{
    sqlite3_int64 version;
    if (!database_run(save->db, error, "BEGIN IMMEDIATE") ||
        !database_int(save->db, "PRAGMA data_version", &version, error))
        return false;
    bool changed = version != save->data_version || save->rewrite_all;
    if (changed && is_watching(save) &&
        !(database_run(save->db, error, "ROLLBACK") && take_back(save, version, written, error) &&
          database_run(save->db, error, "BEGIN IMMEDIATE")))
        return false;
    if (!outside_keep(save, written, error))
        return false;
    /* With a reader in it, the WAL could not start again from its beginning. */
    stop_watching(save);
    return true;
}
