/* What must be known of a save's file before SQLite may touch it. */
#include "store/open_save.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* From https://sqlite.org/fileformat.html#the_database_header */
#define MAGIC "SQLite format 3"
enum {
    HEADER_BYTES = 100,
    PAGE_SIZE_AT = 16,
    WRITE_VERSION_AT = 18,
    WRITE_VERSION_WAL = 2,
};

typedef struct {
    bool is_sqlite, in_wal;
    off_t page_bytes;
} Header;

static Header read_header(const Save *save)
{
    uint8_t bytes[HEADER_BYTES] = {0};
    bool whole = pread(save->lock, bytes, sizeof bytes, 0) == sizeof bytes;
    return (Header){whole && memcmp(bytes, MAGIC, sizeof MAGIC) == 0,
                    bytes[WRITE_VERSION_AT] == WRITE_VERSION_WAL,
                    bytes[PAGE_SIZE_AT] << 8 | bytes[PAGE_SIZE_AT + 1] << 16};
}

static bool has_beside(const Save *save, const char *suffix)
{
    char *name = name_beside(save->path, suffix);
    struct stat status;
    bool found = stat(name, &status) == 0 && status.st_size > 0;
    free(name);
    return found;
}

bool save_file_has_wal(const Save *save)
{
    return !save->live && !save->notice && has_beside(save, "-wal");
}

static bool take_lock(Save *save, struct stat *status, Error *error)
{
    int access_mode = save->mode == SAVE_WRITE ? O_RDWR : O_RDONLY;
    save->lock = open(save->path, access_mode | O_CLOEXEC | O_NONBLOCK);
    if (save->lock < 0)
        return error_set(error, "cannot open %s: %s%s", save->path, strerror(errno),
                         errno == ENOENT ? "; `borough new` founds a town" : "");
    if (fstat(save->lock, status) != 0 || !S_ISREG(status->st_mode))
        return error_set(error, "%s is not a Borough save: it is not a regular file", save->path);
    if (flock(save->lock, (save->mode == SAVE_WRITE ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0)
        return true;
    save->live = errno == EWOULDBLOCK && save->mode != SAVE_READ && save->mode != SAVE_WRITE;
    if (save->live)
        return true;
    if (errno == EWOULDBLOCK)
        return error_set(error, "%s is in use by another borough server or command; stop it first",
                         save->path);
    return error_set(error, "cannot lock %s: %s", save->path, strerror(errno));
}

/* SQLite would lay its pages over a file that was never in WAL mode, such as a restored backup. */
static bool disown_wal(Save *save, Error *error)
{
    char *wal = name_beside(save->path, "-wal"), *aside = aside_name(wal);
    bool writes = save->mode == SAVE_WRITE;
    bool ok = !writes || rename(wal, aside) == 0 ||
              error_set(error, "cannot set %s aside: %s", wal, strerror(errno));
    if (writes)
        folder_sync(wal);
    save->notice = text_format("%s belongs to another copy of the save; it is %s%s", wal,
                               writes ? "kept as " : "ignored", writes ? aside : "");
    free(aside);
    free(wal);
    return ok;
}

sqlite3 *save_file_connect_reader(const Save *save, Error *error)
{
    return save->ignores_wal ? database_open_alone(save->path, error)
                             : database_open(save->path, SQLITE_OPEN_READONLY, error);
}

bool save_file_open(Save *save, Error *error)
{
    struct stat status = {0};
    if (!take_lock(save, &status, error))
        return false;
    /* SQLite would delete the WAL of an empty file, and pad a last page with zeros. */
    Header header = read_header(save);
    if (!header.is_sqlite)
        return error_set(error, "%s is not a Borough save", save->path);
    bool has_wal = save_file_has_wal(save), stray_wal = has_wal && !header.in_wal;
    if (!save->live && has_wal == stray_wal && !has_beside(save, "-journal") && header.page_bytes &&
        status.st_size % header.page_bytes)
        return error_set(error, "%s is damaged: it has been cut short", save->path);
    if (stray_wal && !disown_wal(save, error))
        return false;

    save->ignores_wal = stray_wal && save->mode != SAVE_WRITE;
    save->db = save->mode == SAVE_WRITE ? database_open(save->path, SQLITE_OPEN_READWRITE, error)
                                        : save_file_connect_reader(save, error);
    if (!save->db)
        return error_context(error, "cannot open %s", save->path);
    /* A save that is refused stays as it was found. */
    sqlite3_db_config(save->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return true;
}

bool save_file_is_ours(const Save *save, Error *error)
{
    return database_is_in_place(save->db, error) &&
           (!save->in_wal || read_header(save).in_wal ||
            error_set(error, "another file has been copied over it; restart to serve that one"));
}

unsigned save_permissions(const Save *save)
{
    struct stat status;
    return fstat(save->lock, &status) == 0 ? (status.st_mode & 0666) | 0600 : 0600;
}
