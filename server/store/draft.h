/* server/store/draft.h
 *
 * Makes a database under a name that nobody knows, so that it appears whole or not at all, and
 * never over another file.
 */
#pragma once
#include "store/database.h"
#include <sys/types.h>

/* What a draft's name has after the name that it is for. */
#define DRAFT_MARK ".draft-"

/* Fills the empty file, and has it on disk and closed when it returns. */
typedef bool DraftWriter(const char *draft, void *context, Error *error);

/* `mode` is as for open(2). Errors name the path. */
bool draft_publish(const char *path, mode_t mode, DraftWriter *write, void *context, Error *error);
/* Copies what the connection sees into a draft, page by page. `unwanted` may be NULL. */
bool draft_copy(const char *draft, sqlite3 *from, const atomic_bool *unwanted, Error *error);
/* Publishes a copy of what the connection sees, once its pages are found sound. */
bool draft_publish_copy(const char *path, mode_t mode, sqlite3 *from, Error *error);
