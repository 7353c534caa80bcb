/* server/found/osm/source.h
 *
 * The bytes of a map file, gzipped or not, within a bound on how far they may expand. Errors do
 * not name the file.
 */
#pragma once
#include "base/progress.h"
#include "common/error.h"
#include <zlib.h>

typedef struct {
    gzFile file;
    double file_bytes; /* 0 for a pipe. */
    double expanded_bytes;
    Progress *progress;
} Source;

bool source_open(Source *source, const char *path, Progress *progress, Error *error);
void source_close(Source *source);

/* `got` is less than `size` only at the end. */
bool source_read(Source *source, void *buffer, size_t size, size_t *got, Error *error);
/* Looks at the next byte, which is EOF at the end, and leaves it unread. */
bool source_peek(Source *source, int *byte, Error *error);
/* Counts bytes that the caller is about to inflate against the bound. */
bool source_expand(Source *source, size_t bytes, Error *error);
