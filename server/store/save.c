#include "store/save.h"
#include "store/layout.h"
#include "store/open_save.h"
#include <unistd.h>

static bool identify(Save *save, Error *error)
{
    sqlite3_int64 application, version = 0;
    bool ok = database_int(save->db, "PRAGMA application_id", &application, error) &&
              database_int(save->db, "PRAGMA user_version", &version, error);
    int code = sqlite3_errcode(save->db);
    if (!ok && code != SQLITE_NOTADB)
        return error_context(error, code == SQLITE_CORRUPT ? "%s is damaged" : "cannot read %s",
                             save->path);
    if (application != SAVE_APPLICATION_ID || version < 1)
        return error_set(error, "%s is not a Borough save", save->path);
    if (version > SAVE_FORMAT_VERSION)
        return error_set(error,
                         "%s is from a newer version of Borough (format %lld; this one reads %d); "
                         "upgrade to open it",
                         save->path, version, SAVE_FORMAT_VERSION);
    save->format = (int)version;
    return true;
}

Save *save_open(const char *path, SaveMode mode, Error *error)
{
    Save *save = memory_new(1, sizeof *save);
    save->path = text_format("%s", path);
    save->mode = mode;
    if (save_file_open(save, error) && (!save->live || database_run(save->db, error, "BEGIN")) &&
        identify(save, error) && upgrade_begin(save, error))
        return save;
    save_close(save);
    return NULL;
}

void save_close(Save *save)
{
    if (!save)
        return;
    Error ignored;
    sqlite3_close(save->witness);
    if (save->file) {
        sqlite3_close(save->db);
        save->db = save->file;
    }
    if (save->in_wal && save_file_is_ours(save, &ignored)) {
        /* While someone else has the file open this fails, and the last to close it tidies up. */
        sqlite3_db_config(save->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
        sqlite3_wal_checkpoint_v2(save->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
        sqlite3_busy_timeout(save->db, 200);
        database_set_journal(save->db, "memory", &ignored);
    }
    sqlite3_close(save->db);
    if (save->lock >= 0)
        close(save->lock);
    start_free(save->start);
    vec_free(&save->upgrade_notes);
    free(save->notice);
    free(save->restart);
    free(save->path);
    free(save);
}

const char *save_notice(const Save *save)
{
    return save->notice;
}

const char *save_path(const Save *save)
{
    return save->path;
}

int64_t save_token(const Save *save)
{
    return save->token;
}

bool save_is_live(const Save *save)
{
    return save->live;
}

sqlite3 *save_database(const Save *save)
{
    return save->db;
}

const char *save_restart(const Save *save)
{
    return save->restart;
}

bool save_is_in_place(const Save *save)
{
    return database_is_in_place(save->file ? save->file : save->db, &(Error){""});
}
