/* A SQLite VFS that fails on purpose. LD_PRELOAD puts it in front of the real one, in an unchanged
 * program. The environment says what happens:
 *
 *   DISK_SEED     decides every choice below.
 *   DISK_DIE_AT   kills the process at this step. A sync, a truncation and a deletion are a step
 *                 each, as is one write in sixteen.
 *   DISK_POWER    makes that a loss of power: writes since a file's last sync are kept or lost, all
 *                 together, by the page or by the sector. Changes of name are never lost.
 *   DISK_FLAKY    fails one step in this many, with an I/O error.
 *   DISK_TROUBLE  names a file that may come and go, holding "full", "write", "sync" or "read";
 *                 or "tight", which is full half a megabyte into each file.
 */
#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    INODES_MAX = 256,
    WRITES_PER_STEP = 16,
    TIGHT_BYTES = 500000,
};

/* Its descriptor is never closed, because that would drop SQLite's locks. */
typedef struct {
    ino_t number;
    int descriptor;
    char *synced; /* What the disk is sure to hold, or NULL if that is everything. */
    off_t synced_size;
} Inode;

typedef struct {
    const sqlite3_io_methods *methods;
    Inode *inode;
} Tag;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sqlite3_vfs vfs, *real_vfs;
static sqlite3_io_methods methods;
static Inode inodes[INODES_MAX];
static size_t inode_count;
static unsigned seed;
static long steps;

static long setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static bool one_in(long count)
{
    return count > 0 && rand_r(&seed) % count == 0;
}

static bool is_troubled(const char *by)
{
    char text[8] = "";
    const char *path = getenv("DISK_TROUBLE");
    int file = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool troubled = read(file, text, sizeof text - 1) > 0 && strcmp(text, by) == 0;
    close(file);
    return troubled;
}

static off_t size_of(const Inode *inode)
{
    return lseek(inode->descriptor, 0, SEEK_END);
}

static void remember_synced(Inode *inode)
{
    if (inode->synced)
        return;
    inode->synced_size = size_of(inode);
    inode->synced = malloc((size_t)inode->synced_size + 1);
    ssize_t got = pread(inode->descriptor, inode->synced, (size_t)inode->synced_size, 0);
    assert(got == inode->synced_size);
}

static void lose_writes(const Inode *inode)
{
    static const char zeros[4096];
    bool all = one_in(3);
    off_t piece = one_in(2) ? 512 : (off_t)sizeof zeros, now = size_of(inode);
    off_t size = all || one_in(2) ? inode->synced_size : now;
    bool ok = ftruncate(inode->descriptor, size) == 0;
    for (off_t at = 0, end; at < size; at = end) {
        bool old = at < inode->synced_size;
        end = at - at % piece + piece;
        end = old && end > inode->synced_size ? inode->synced_size : (end > size ? size : end);
        if (all || end > now || one_in(2))
            ok &= pwrite(inode->descriptor, old ? inode->synced + at : zeros, (size_t)(end - at),
                         at) > 0;
    }
    assert(ok);
}

/* Returns whether the step fails. */
static bool step(void)
{
    if (++steps == setting("DISK_DIE_AT")) {
        for (size_t i = 0; setting("DISK_POWER") && i < inode_count; i++) {
            if (inodes[i].synced)
                lose_writes(&inodes[i]);
        }
        raise(SIGKILL);
    }
    return one_in(setting("DISK_FLAKY"));
}

/* The real methods find their state at the file's start, so ours lies behind it. */
static Tag *tag_of(sqlite3_file *file)
{
    return (Tag *)((char *)file + real_vfs->szOsFile);
}

static int file_close(sqlite3_file *file)
{
    return tag_of(file)->methods->xClose(file);
}

static int file_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 at)
{
    return is_troubled("read") ? SQLITE_IOERR_READ
                               : tag_of(file)->methods->xRead(file, bytes, size, at);
}

static int file_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 at)
{
    const Tag *tag = tag_of(file);
    pthread_mutex_lock(&lock);
    remember_synced(tag->inode);
    int status;
    if ((one_in(WRITES_PER_STEP) && step()) || is_troubled("write"))
        status = SQLITE_IOERR_WRITE;
    else if ((is_troubled("full") && at + size > size_of(tag->inode)) ||
             (at > TIGHT_BYTES && is_troubled("tight")))
        status = SQLITE_FULL;
    else
        status = tag->methods->xWrite(file, bytes, size, at);
    pthread_mutex_unlock(&lock);
    return status;
}

static int file_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    const Tag *tag = tag_of(file);
    pthread_mutex_lock(&lock);
    remember_synced(tag->inode);
    int status = step() ? SQLITE_IOERR_TRUNCATE : tag->methods->xTruncate(file, size);
    pthread_mutex_unlock(&lock);
    return status;
}

/* The real disk need not hear of it. */
static int file_sync(sqlite3_file *file, int flags)
{
    (void)flags;
    Inode *inode = tag_of(file)->inode;
    pthread_mutex_lock(&lock);
    bool fails = step() || is_troubled("sync");
    if (!fails) {
        free(inode->synced);
        inode->synced = NULL;
    }
    pthread_mutex_unlock(&lock);
    return fails ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static Inode *find_inode(const char *path)
{
    struct stat status;
    int failure = stat(path, &status);
    assert(!failure && inode_count < INODES_MAX);
    for (size_t i = 0; i < inode_count; i++) {
        if (inodes[i].number == status.st_ino)
            return &inodes[i];
    }
    inodes[inode_count] = (Inode){status.st_ino, .descriptor = open(path, O_RDWR | O_CLOEXEC)};
    return &inodes[inode_count++];
}

static int vfs_open(sqlite3_vfs *self, const char *path, sqlite3_file *file, int flags, int *got)
{
    (void)self;
    int status = real_vfs->xOpen(real_vfs, path, file, flags, got);
    if (status != SQLITE_OK || !path)
        return status;
    pthread_mutex_lock(&lock);
    *tag_of(file) = (Tag){file->pMethods, find_inode(path)};
    /* A database has every method. Its WAL and journal differ only in locks and closing. */
    if (!methods.iVersion) {
        assert(flags & SQLITE_OPEN_MAIN_DB);
        methods = *file->pMethods;
        methods.xRead = file_read;
        methods.xWrite = file_write;
        methods.xTruncate = file_truncate;
        methods.xSync = file_sync;
        methods.xClose = file_close;
    }
    file->pMethods = &methods;
    pthread_mutex_unlock(&lock);
    return SQLITE_OK;
}

static int vfs_delete(sqlite3_vfs *self, const char *path, int sync_folder)
{
    (void)self;
    pthread_mutex_lock(&lock);
    int status = step() ? SQLITE_IOERR_DELETE : real_vfs->xDelete(real_vfs, path, sync_folder);
    pthread_mutex_unlock(&lock);
    return status;
}

__attribute__((constructor)) static void install(void)
{
    seed = (unsigned)setting("DISK_SEED");
    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += (int)sizeof(Tag);
    vfs.xOpen = vfs_open;
    vfs.xDelete = vfs_delete;
    sqlite3_vfs_register(&vfs, 1);
}
