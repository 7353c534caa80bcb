/* server/lab/sql/mirror.h
 *
 * SQL on a world in memory, for scenarios and sweeps. It keeps a database with the save's layout,
 * and before each query copies in those of its tables that have changed. The same world and query
 * give the same answer or the same failure.
 */
#pragma once
#include "world/world.h"
#include <jansson.h>

typedef struct Mirror Mirror;

typedef enum {
    MIRROR_PRESENT, /* The state and `daily`: a town that is being saved forgets other history. */
    MIRROR_HISTORY,
} MirrorReach;

Mirror *mirror_new(void);
void mirror_free(Mirror *mirror);
/* Returns the names of its columns, if it is a query that may be run. */
json_t *mirror_examine(Mirror *mirror, const char *sql, MirrorReach reach, Error *error);
/* Returns a table as query_run does. More rows than `rows` are a failure. */
json_t *mirror_query(Mirror *mirror, const World *world, const char *sql, MirrorReach reach,
                     size_t rows, Error *error);
