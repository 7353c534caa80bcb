/* server/found/gtfs/archive.h
 *
 * The files of a feed, in a zip or a folder. In a zip they may lie in a folder, and their names may
 * have any letter case. Errors do not name the feed.
 */
#pragma once
#include "schema/sheet.h"

#define FEED_MAX_BYTES 1e9

typedef struct Archive Archive;

/* `names`, which ends with NULL, are the files that will be read; the first says which folder they
 * are in. Fails, without unpacking anything, if together they are too large. */
Archive *archive_open(const char *path, const char *const *names, Error *error);
void archive_close(Archive *archive);
/* Whether the file with this position in `names` is there, and not empty. */
bool archive_has(const Archive *archive, size_t file);
/* As sheet_read_stream. */
bool archive_read(Archive *archive, size_t file, const Sheet *sheet, size_t *line, Error *error);
