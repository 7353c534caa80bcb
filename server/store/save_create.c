#include "store/layout.h"
#include "store/open_save.h"
#include "world/hash.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <signal.h>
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

static bool write_tables(sqlite3 *db, const World *world, bool over_start, Progress *progress,
                         Error *error)
{
    bool ok = !over_start || start_keep(db, false, error);
    for (TableId id = 0; ok && id < TABLES; id++) {
        progress_report(progress, "Saving", (double)id / TABLES);
        ok = (!over_start || database_run(db, error, "DELETE FROM %s", table_info(id)->name)) &&
             rows_write(db, world_table(world, id), 0, error);
    }
    return ok;
}

/* The draft has no name that anyone knows, so it needs no rollback journal. */
static bool write_draft(const char *draft, Start start, const World *world, Progress *progress,
                        Error *error)
{
    sqlite3 *db = database_open(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (!db)
        return false;
    Text layout = {0};
    layout_create(&layout);
    bool ok = database_run(db, error,
                           "PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; BEGIN;"
                           "PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                           SAVE_APPLICATION_ID, SAVE_FORMAT_VERSION, layout.items);
    vec_free(&layout);
    ok = ok && write_tables(db, start.world, false, progress, error) &&
         (world == start.world || write_tables(db, world, true, progress, error)) &&
         snapshot_describe(db, save_new_token(), world_fingerprint(world).text, start.restart,
                           error) &&
         database_run(db, error, "COMMIT");
    sqlite3_close(db);
    return ok;
}

/* SQLite would take what a deleted save of the same name left behind for this one's. */
static bool move_leftovers_aside(const char *path)
{
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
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

    char *copy = text_format("%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(copy);
    return true;
}

bool save_create(const char *path, Start start, const World *world, Progress *progress,
                 Error *error)
{
    /* An interruption waits until the draft is gone. */
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, &before);

    char *draft = text_format("%s.draft-%" PRIx32, path, (uint32_t)save_new_token());
    bool ok = (write_draft(draft, start, world, progress, error) ||
               error_context(error, "cannot create %s", path)) &&
              publish(draft, path, error);
    unlink(draft);
    free(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}
