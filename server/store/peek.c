#include "store/peek.h"
#include "common/text.h"
#include "store/database.h"

bool save_peek(const char *path, Peek *peek, Error *error)
{
    *peek = (Peek){"", ""};
    sqlite3 *db = database_open(path, SQLITE_OPEN_READONLY, error);
    sqlite3_stmt *select =
        db ? database_prepare(db, "SELECT lower(hex(town_id)), ifnull(address, '') FROM identity",
                              error)
           : NULL;
    int status = select ? sqlite3_step(select) : SQLITE_ERROR;
    if (status == SQLITE_ROW) {
        text_clean(peek->town_id, sizeof peek->town_id,
                   (const char *)sqlite3_column_text(select, 0));
        text_clean(peek->address, sizeof peek->address,
                   (const char *)sqlite3_column_text(select, 1));
    }
    bool ok = select && (status == SQLITE_ROW || status == SQLITE_DONE || database_fail(db, error));
    sqlite3_finalize(select);
    sqlite3_close(db);
    return ok || error_context(error, "cannot read %s", path);
}
