#include "found/osm/source.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define EXPANDED_MAX_BYTES 4e9
/* Real maps expand about tenfold. */
#define EXPANSION_MAX 100.0
#define EXPANSION_FREE_BYTES 32e6

enum {
    BUFFER_BYTES = 1 << 16
};

static bool too_large(Error *error)
{
    return error_set(error, "it holds over %.0f GB; cut the town out of it with `osmium extract`",
                     EXPANDED_MAX_BYTES / 1e9);
}

bool source_open(Source *source, const char *path, Progress *progress, Error *error)
{
    struct stat status;
    *source = (Source){.file = gzopen(path, "rbe"), .progress = progress};
    if (!source->file)
        return error_set(error, "%s", strerror(errno));
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        source->file_bytes = (double)status.st_size;
    gzbuffer(source->file, BUFFER_BYTES);
    if (source->file_bytes <= EXPANDED_MAX_BYTES)
        return true;
    source_close(source);
    return too_large(error);
}

void source_close(Source *source)
{
    gzclose(source->file);
}

static bool check_stream(const Source *source, Error *error)
{
    int code;
    gzerror(source->file, &code);
    if (code == Z_ERRNO)
        return error_set(error, "%s", strerror(errno));
    return code == Z_OK || error_set(error, "broken gzip: the file is %s",
                                     code == Z_BUF_ERROR ? "cut short" : "damaged");
}

bool source_read(Source *source, void *buffer, size_t size, size_t *got, Error *error)
{
    *got = gzfread(buffer, 1, size, source->file);
    if (!check_stream(source, error))
        return false;
    if (source->file_bytes > 0)
        progress_report(source->progress, "Reading the map",
                        (double)gzoffset(source->file) / source->file_bytes);
    return source_expand(source, *got, error);
}

bool source_peek(Source *source, int *byte, Error *error)
{
    *byte = gzgetc(source->file);
    if (*byte != EOF)
        gzungetc(*byte, source->file);
    return check_stream(source, error);
}

bool source_expand(Source *source, size_t bytes, Error *error)
{
    source->expanded_bytes += (double)bytes;
    if (source->expanded_bytes > EXPANDED_MAX_BYTES)
        return too_large(error);
    if (source->file_bytes > 0 &&
        source->expanded_bytes > EXPANSION_FREE_BYTES + source->file_bytes * EXPANSION_MAX)
        return error_set(error, "it expands to over %.0f times its size, as no real map does",
                         EXPANSION_MAX);
    return true;
}
