/* server/lab/sweep/spool.h
 *
 * Keeps the runs that end while another program has a sweep's results locked, in a file of one JSON
 * object a line.
 */
#pragma once
#include "common/error.h"
#include <jansson.h>

/* Returns once it is on disk. */
bool spool_append(const char *path, const json_t *entry, Error *error);
/* Returns the entries, of which there are none without a file. A torn line is left out. */
json_t *spool_read(const char *path, Error *error);
