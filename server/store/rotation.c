#include "store/rotation.h"
#include "base/geometry.h"
#include "common/stopwatch.h"
#include "store/draft.h"
#include "store/peek.h"
#include "store/upgrade.h"
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define NAME_FORMAT "%Y-%m-%dT%H%M%SZ.db"
/* After a start or a failure. A server that keeps crashing so pushes no good backups out. */
#define SETTLING_S 300.0
/* A backup must leave the save room to be written: twice its size, and this. */
#define SPARE_BYTES 100e6

enum {
    DAY_S = 86400
};

struct Rotation {
    const Save *save;
    BackupPlan plan;
    char *folder;
    Peek town;
    double due_s;
    int64_t token; /* Of the snapshot that was last backed up. */
};

typedef VEC(time_t) Times;

static char *path_at(const Rotation *rotation, time_t time)
{
    char name[64];
    strftime(name, sizeof name, NAME_FORMAT, gmtime_r(&time, &(struct tm){0}));
    return text_format("%s/%s", rotation->folder, name);
}

static int oldest_first(const void *a, const void *b)
{
    return COMPARE(*(const time_t *)a, *(const time_t *)b);
}

static bool is_of_town(const Rotation *rotation, time_t time)
{
    char *path = path_at(rotation, time);
    Peek peek;
    bool ours =
        save_peek(path, &peek, &(Error){""}) && strcmp(peek.town_id, rotation->town.town_id) == 0;
    free(path);
    return ours;
}

/* Lists this town's backups. Also removes the drafts that a crash has left. */
static Times list_backups(const Rotation *rotation)
{
    Times times = {0};
    DIR *folder = opendir(rotation->folder);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct tm date = {0};
        const char *rest = strptime(entry->d_name, NAME_FORMAT, &date);
        bool of_upgrade = strstr(entry->d_name, UPGRADE_BACKUP_PREFIX) == entry->d_name;
        if (rest && !*rest && is_of_town(rotation, timegm(&date)))
            vec_push(&times, timegm(&date));
        else if ((rest || of_upgrade) && strstr(entry->d_name, DRAFT_MARK))
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    if (folder)
        closedir(folder);
    vec_sort(&times, oldest_first);
    return times;
}

static double settling_s(const Rotation *rotation)
{
    return least(SETTLING_S, (double)rotation->plan.every_s);
}

Rotation *rotation_new(const Save *save, BackupPlan plan)
{
    Rotation *rotation = memory_new(1, sizeof *rotation);
    *rotation = (Rotation){save, plan, backup_folder(save), .token = -1};
    /* If this fails, no backup is taken for the town's, and so none is removed. */
    save_peek(save_path(save), &rotation->town, &(Error){""});
    Times times = list_backups(rotation);
    double every_s = (double)plan.every_s;
    double age_s = times.count ? difftime(time(NULL), times.items[times.count - 1]) : every_s;
    rotation->due_s = stopwatch_s() + clamp(every_s - age_s, settling_s(rotation), every_s);
    vec_free(&times);
    return rotation;
}

void rotation_free(Rotation *rotation)
{
    free(rotation->folder);
    free(rotation);
}

double rotation_due_s(const Rotation *rotation)
{
    bool wanted = rotation->plan.kept > 0 && rotation->token != save_token(rotation->save);
    return wanted ? rotation->due_s : INFINITY;
}

static bool prepare_folder(const Rotation *rotation, Error *error)
{
    struct stat save;
    struct statvfs disk;
    if (stat(save_path(rotation->save), &save) != 0)
        return error_set(error, "%s", strerror(errno));
    if (!backup_make_folder(rotation->save, error))
        return false;
    double needed = 3.0 * (double)save.st_size + SPARE_BYTES;
    return statvfs(rotation->folder, &disk) != 0 ||
           (double)disk.f_bavail * (double)disk.f_frsize >= needed ||
           error_set(error, "that takes %.0f MB of free space in %s", needed / 1e6,
                     rotation->folder);
}

/* The oldest that is neither recent nor the last of its day, or else the oldest. */
static size_t least_needed(const Times *times, size_t recent)
{
    for (size_t i = 0; i + recent < times->count; i++) {
        if (times->items[i] / DAY_S == times->items[i + 1] / DAY_S)
            return i;
    }
    return 0;
}

/* The new one comes last even if the clock has been put back. */
static void thin(const Rotation *rotation, Times *times, time_t added)
{
    size_t kept = (size_t)rotation->plan.kept;
    vec_push(times, added);
    while (times->count > kept) {
        size_t at = least_needed(times, (kept + 1) / 2);
        char *path = path_at(rotation, times->items[at]);
        unlink(path);
        free(path);
        memmove(times->items + at, times->items + at + 1, (--times->count - at) * sizeof(time_t));
    }
}

bool rotation_add(Rotation *rotation, const atomic_bool *unwanted, Error *error)
{
    Times times = list_backups(rotation);
    time_t now = time(NULL);
    char *path = path_at(rotation, now);
    bool ok = prepare_folder(rotation, error) &&
              backup_write(rotation->save, NULL, path, unwanted, error);
    if (ok) {
        thin(rotation, &times, now);
        rotation->token = save_token(rotation->save);
    }
    rotation->due_s = stopwatch_s() + (ok ? (double)rotation->plan.every_s : settling_s(rotation));
    free(path);
    vec_free(&times);
    return ok || error_context(error, "cannot back up %s", save_path(rotation->save));
}
