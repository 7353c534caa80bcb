/* server/sql/mirror.h
 *
 * SQL on a world in memory, for scenarios and sweeps. It keeps a database with the save's layout.
 * Examine a query, update the tables that it reads, and then run it. The same world and query give
 * the same answer or the same failure.
 */
#pragma once
#include "world/world.h"
#include <jansson.h>

typedef struct Mirror Mirror;

typedef enum {
    /* The state and `daily`: a town that is being saved forgets other history. While such a query
     * runs, its limit on memory holds for all of SQLite in the process. */
    MIRROR_SCENARIO,
    MIRROR_LAX_SCENARIO, /* Likewise, and "text" in double quotes is allowed. */
    MIRROR_MEASURE,      /* Any history. */
} MirrorUse;

Mirror *mirror_new(void);
void mirror_free(Mirror *mirror);
/* Returns the names of its columns, if it is a query that may be run, and marks the tables that it
 * reads. */
json_t *mirror_examine(Mirror *mirror, const char *sql, MirrorUse use, bool read[TABLES],
                       Error *error);
/* Copies a table in, if it has changed. */
bool mirror_update(Mirror *mirror, const World *world, TableId id, Error *error);
/* Returns a table as query_run does. More rows than `rows` are a failure. */
json_t *mirror_query(Mirror *mirror, const char *sql, MirrorUse use, size_t rows, Error *error);
