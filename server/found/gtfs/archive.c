#include "found/gtfs/archive.h"
#include "common/text.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <zip.h>

/* Real feeds expand about tenfold. */
#define EXPANSION_MAX 100.0
#define EXPANSION_FREE_BYTES 32e6
#define CUT_IT "cut the town's lines out of it first"

typedef struct {
    const char *name;
    zip_uint64_t index, bytes;
} Member;

struct Archive {
    zip_t *zip;   /* NULL for a folder, */
    char *folder; /* which is otherwise the one within the zip. Empty, or it ends in a slash. */
    VEC(Member) members;
};

typedef struct {
    zip_file_t *file;
    zip_uint64_t left_bytes;
    const char *fault;
} Unpacking;

static bool open_zip(Archive *archive, const char *path, Error *error)
{
    int code = 0;
    archive->zip = zip_open(path, ZIP_RDONLY, &code);
    if (archive->zip)
        return true;
    if (code == ZIP_ER_NOZIP)
        return error_set(error, "it is not a zip file, or its end is missing");
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    error_set(error, "%s", zip_error_strerror(&cause));
    zip_error_fini(&cause);
    return false;
}

/* The outermost folder that has the file. */
static bool find_folder(Archive *archive, const char *wanted, Error *error)
{
    size_t best_depth = SIZE_MAX, rivals = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive->zip, 0); i++) {
        const char *name = zip_get_name(archive->zip, (zip_uint64_t)i, 0), *base = name;
        size_t depth = 0;
        for (const char *slash; base && (slash = strpbrk(base, "/\\")); base = slash + 1)
            depth++;
        if (!base || strcasecmp(base, wanted) != 0 || depth > best_depth)
            continue;
        rivals = depth == best_depth ? rivals + 1 : 1;
        best_depth = depth;
        free(archive->folder);
        archive->folder = text_format("%.*s", (int)(base - name), name);
    }
    if (rivals > 1)
        return error_set(error, "it holds %zu feeds; give each as a zip of its own", rivals);
    return rivals || error_set(error, "it has no %s, so it is not a GTFS feed", wanted);
}

static Member find_member(const Archive *archive, const char *name)
{
    Member member = {.name = name};
    char *path = text_format("%s%s", archive->folder, name);
    struct stat status;
    zip_stat_t entry;
    if (!archive->zip && stat(path, &status) == 0 && S_ISREG(status.st_mode))
        member.bytes = (zip_uint64_t)status.st_size;
    else if (archive->zip && zip_stat(archive->zip, path, ZIP_FL_NOCASE, &entry) == 0)
        member = (Member){name, entry.index, entry.size};
    free(path);
    return member;
}

static bool list_members(Archive *archive, const char *path, const char *const *names, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "%s", strerror(errno));
    double packed_bytes = (double)status.st_size, bytes = 0;
    if (S_ISDIR(status.st_mode))
        archive->folder = text_format("%s/", path);
    else if (!S_ISREG(status.st_mode))
        return error_set(error, "it is neither a plain file nor a folder");
    else if (packed_bytes > FEED_MAX_BYTES)
        return error_set(error, "it is over %.0f GB; " CUT_IT, FEED_MAX_BYTES / 1e9);
    else if (!open_zip(archive, path, error) || !find_folder(archive, names[0], error))
        return false;

    for (size_t i = 0; names[i]; i++) {
        vec_push(&archive->members, find_member(archive, names[i]));
        bytes += (double)archive->members.items[i].bytes;
    }
    if (bytes > FEED_MAX_BYTES)
        return error_set(error, "its files hold %.0f MB, and the limit is %.0f MB; " CUT_IT,
                         bytes / 1e6, FEED_MAX_BYTES / 1e6);
    return !archive->zip || bytes <= EXPANSION_FREE_BYTES + EXPANSION_MAX * packed_bytes ||
           error_set(error, "it would unpack to %.0f MB, and the limit is %.0f times its size",
                     bytes / 1e6, EXPANSION_MAX);
}

Archive *archive_open(const char *path, const char *const *names, Error *error)
{
    Archive *archive = memory_new(1, sizeof *archive);
    if (list_members(archive, path, names, error))
        return archive;
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive)
{
    if (archive->zip)
        zip_discard(archive->zip);
    free(archive->folder);
    vec_free(&archive->members);
    free(archive);
}

bool archive_has(const Archive *archive, size_t file)
{
    return archive->members.items[file].bytes > 0;
}

static ssize_t unpack(void *context, char *buffer, size_t size)
{
    Unpacking *unpacking = context;
    zip_int64_t got = unpacking->fault ? 0 : zip_fread(unpacking->file, buffer, size);
    if (got < 0)
        unpacking->fault = zip_file_strerror(unpacking->file);
    else if ((zip_uint64_t)got > unpacking->left_bytes)
        unpacking->fault = "it is larger than the zip says";
    if (unpacking->fault)
        return 0;
    unpacking->left_bytes -= (zip_uint64_t)got;
    return (ssize_t)got;
}

bool archive_read(Archive *archive, size_t file, const Sheet *sheet, size_t *line, Error *error)
{
    const Member *member = &archive->members.items[file];
    Unpacking unpacking = {.left_bytes = member->bytes};
    FILE *stream = NULL;
    if (!archive->zip) {
        char *path = text_format("%s%s", archive->folder, member->name);
        stream = fopen(path, "rbe");
        free(path);
    } else if ((unpacking.file = zip_fopen_index(archive->zip, member->index, 0))) {
        stream = fopencookie(&unpacking, "r", (cookie_io_functions_t){.read = unpack});
    } else {
        unpacking.fault = zip_strerror(archive->zip);
    }
    bool ok = stream ? sheet_read_stream(sheet, stream, member->name, line, error)
                     : error_set(error, "cannot read %s: %s", member->name, strerror(errno));
    if (unpacking.fault)
        ok = error_set(error, "cannot unpack %s: %s", member->name, unpacking.fault);
    if (stream)
        fclose(stream);
    if (unpacking.file)
        zip_fclose(unpacking.file);
    return ok;
}
