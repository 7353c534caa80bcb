#include "lab/sql/mirror.h"
#include "lab/sql/query.h"
#include "store/layout.h"
#include "store/rows.h"
#include "world/hash.h"

/* About a second's work between ticks, and twenty after a sweep's run. */
#define PRESENT_STEPS INT64_C(50000000)
#define HISTORY_STEPS (20 * PRESENT_STEPS)

struct Mirror {
    sqlite3 *db;
    uint64_t hashes[TABLES]; /* Of what it holds. */
};

Mirror *mirror_new(void)
{
    Mirror *mirror = memory_new(1, sizeof *mirror);
    Text layout = {0};
    Error error;
    layout_create(&layout);
    bool ok = sqlite3_open(":memory:", &mirror->db) == SQLITE_OK &&
              database_run(mirror->db, &error, "%s", layout.items);
    assert(ok);
    vec_free(&layout);
    return mirror;
}

void mirror_free(Mirror *mirror)
{
    if (mirror)
        sqlite3_close(mirror->db);
    free(mirror);
}

static QueryLimits limits_of(MirrorReach reach, size_t rows)
{
    return (QueryLimits){rows, (size_t)16 << 20,
                         reach == MIRROR_PRESENT ? PRESENT_STEPS : HISTORY_STEPS, true};
}

static json_t *examine(Mirror *mirror, const char *sql, MirrorReach reach, bool read[TABLES],
                       Error *error)
{
    json_t *columns = query_examine(mirror->db, sql, limits_of(reach, 0), read, error);
    for (TableId id = 0; columns && reach == MIRROR_PRESENT && id < TABLES; id++) {
        if (read[id] && table_info(id)->kind == TABLE_HISTORY && id != TABLE_daily) {
            error_set(error, "a scenario can read the state and daily, but not the history in %s",
                      table_info(id)->name);
            json_decref(columns);
            return NULL;
        }
    }
    return columns;
}

json_t *mirror_examine(Mirror *mirror, const char *sql, MirrorReach reach, Error *error)
{
    return examine(mirror, sql, reach, (bool[TABLES]){0}, error);
}

static bool refresh(Mirror *mirror, const World *world, TableId id, Error *error)
{
    const Table *table = world_table(world, id);
    uint64_t hash = table_hash(table);
    if (hash == mirror->hashes[id])
        return true;
    bool ok = database_run(mirror->db, error, "BEGIN; DELETE FROM %s", table->info->name) &&
              rows_write(mirror->db, table, 0, error);
    ok = database_end(mirror->db, ok, error);
    if (ok)
        mirror->hashes[id] = hash;
    return ok;
}

json_t *mirror_query(Mirror *mirror, const World *world, const char *sql, MirrorReach reach,
                     size_t rows, Error *error)
{
    bool read[TABLES] = {0};
    json_t *columns = examine(mirror, sql, reach, read, error);
    bool ok = columns != NULL;
    json_decref(columns);
    for (TableId id = 0; ok && id < TABLES; id++)
        ok = !read[id] || refresh(mirror, world, id, error);
    json_t *table = ok ? query_run(mirror->db, sql, limits_of(reach, rows), error) : NULL;
    if (!json_is_true(json_object_get(table, "more")))
        return table;
    json_decref(table);
    error_set(error, "the query gives more than %zu row%s", rows, rows == 1 ? "" : "s");
    return NULL;
}
