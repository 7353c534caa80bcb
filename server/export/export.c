#include "common/interruptions.h"
#include "export/formats.h"
#include "export/gtfs/gtfs.h"
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool export_format_of(const char *path, ExportFormat *format, Error *error)
{
    static const char *const endings[] = {[EXPORT_PNG] = ".png",
                                          [EXPORT_SVG] = ".svg",
                                          [EXPORT_GEOJSON] = ".geojson",
                                          [EXPORT_GTFS] = ".zip"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending, endings[i]) == 0) {
            *format = (ExportFormat)i;
            return true;
        }
    }
    return error_set(error, "'%.200s' must end in .png, .svg or .geojson, or in .zip for GTFS",
                     path);
}

static bool is_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    bool same = fread(start, sizeof start, 1, file) == 1 && memcmp(start, magic, sizeof magic) == 0;
    fclose(file);
    return same;
}

static bool refuse(const char *path, Error *error)
{
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool export_can_write(const Export *export, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode))
            return error_set(error, "%s is not a plain file; choose another name", path);
        if (is_database(path))
            return error_set(error, "%s is a database, and is never overwritten", path);
        if (!export->replace)
            return error_set(error, "%s already exists; add --force to replace it", path);
    } else if (errno != ENOENT) {
        return refuse(path, error);
    }
    char *copy = text_format("%s", path);
    bool ok = access(dirname(copy), W_OK | X_OK) == 0 || refuse(path, error);
    free(copy);
    return ok;
}

static bool write_draft(const Export *export, const World *world, FILE *out, const char *path,
                        Error *error)
{
    bool ok = export->format == EXPORT_GEOJSON ? geojson_write(export, world, out, error)
              : export->format == EXPORT_GTFS  ? gtfs_write(world, export->title, out, error)
                                               : picture_write(export, world, out, error);
    if (fflush(out) != 0 || ferror(out) || fsync(fileno(out)) != 0)
        ok = refuse(path, error);
    return (fclose(out) == 0 || refuse(path, error)) && ok;
}

bool export_write(const Export *export, const World *world, const char *path, Error *error)
{
    /* An interruption waits until the draft is gone. */
    sigset_t before = interruptions_hold();

    char *draft = text_format("%s.draft-%d", path, (int)getpid());
    FILE *out = fopen(draft, "wbxe");
    bool ok = (out ? write_draft(export, world, out, path, error) : refuse(path, error)) &&
              export_can_write(export, path, error) &&
              (rename(draft, path) == 0 || refuse(path, error));
    if (out && !ok)
        unlink(draft);
    free(draft);
    interruptions_resume(&before);
    return ok;
}
