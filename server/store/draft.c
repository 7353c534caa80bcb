#include "store/draft.h"
#include "common/interruptions.h"
#include "store/save.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, Error *error)
{
    if (errno == EEXIST)
        return error_set(error, "%s already exists, and is never overwritten; choose another name",
                         path);
    return error_set(error, "cannot create %s: %s", path, strerror(errno));
}

bool save_can_create(const char *path, Error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0)
        errno = EEXIST;
    if (errno != ENOENT || !*path)
        return refuse(path, error);
    char *copy = text_format("%s", path);
    bool ok = access(dirname(copy), W_OK | X_OK) == 0 || refuse(path, error);
    free(copy);
    return ok;
}

/* SQLite would take what a deleted save of the same name left behind for this one's. */
static bool move_leftovers_aside(const char *path)
{
    static const char *const suffixes[] = {SIDE_FILE_SUFFIXES};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(suffixes); i++) {
        char *leftover = text_format("%s%s", path, suffixes[i]), *aside = aside_name(leftover);
        ok = rename(leftover, aside) == 0 || errno == ENOENT;
        free(leftover);
        free(aside);
    }
    return ok;
}

static bool publish(const char *draft, const char *path, Error *error)
{
    if (!save_can_create(path, error))
        return false;
    /* Network file systems can only link, and FAT can only rename. */
    if (!move_leftovers_aside(path) ||
        (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) != 0 &&
         link(draft, path) != 0))
        return refuse(path, error);
    folder_sync(path);
    return true;
}

bool draft_publish(const char *path, mode_t mode, DraftWriter *write, void *context, Error *error)
{
    /* An interruption waits until the draft is gone. */
    sigset_t before = interruptions_hold();

    char *draft = text_format("%s" DRAFT_MARK "%" PRIx32, path, (uint32_t)save_new_token());
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool ok = file >= 0 || refuse(path, error);
    if (ok) {
        close(file);
        ok = (write(draft, context, error) || error_context(error, "cannot create %s", path)) &&
             publish(draft, path, error);
        database_remove(draft);
    }
    free(draft);
    interruptions_resume(&before);
    return ok;
}

bool draft_copy(const char *draft, sqlite3 *from, const atomic_bool *unwanted, Error *error)
{
    sqlite3 *db = database_open(draft, SQLITE_OPEN_READWRITE, error);
    bool ok =
        db && database_set_journal(db, "memory", error) && database_copy(db, from, unwanted, error);
    sqlite3_close(db);

    /* The pages have brought the original's WAL mode along. */
    db = ok ? database_open(draft, SQLITE_OPEN_READWRITE, error) : NULL;
    ok = db && database_set_journal(db, "memory", error);
    sqlite3_close(db);
    return ok;
}

static bool write_copy(const char *draft, void *from, Error *error)
{
    sqlite3 *copy = draft_copy(draft, from, NULL, error) ? database_open_alone(draft, error) : NULL;
    bool ok = copy && database_is_sound(copy, error);
    sqlite3_close(copy);
    return ok;
}

bool draft_publish_copy(const char *path, mode_t mode, sqlite3 *from, Error *error)
{
    return draft_publish(path, mode, write_copy, from, error);
}
