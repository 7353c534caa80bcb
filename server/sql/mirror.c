#include "sql/mirror.h"
#include "sql/query.h"
#include "store/layout.h"
#include "store/rows.h"
#include "world/hash.h"

/* About a second's work for a scenario, and twenty after a sweep's run. */
#define SCENARIO_STEPS INT64_C(50000000)
#define MEASURE_STEPS (20 * SCENARIO_STEPS)

enum {
    SCENARIO_MEMORY_MB = 256,
    SCENARIO_RESULT_MB = 2,
    MEASURE_RESULT_MB = 16,
};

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

static QueryLimits limits_of(MirrorUse use, size_t rows)
{
    bool measure = use == MIRROR_MEASURE;
    return (QueryLimits){.rows = rows,
                         .bytes = (size_t)(measure ? MEASURE_RESULT_MB : SCENARIO_RESULT_MB) << 20,
                         .steps = measure ? MEASURE_STEPS : SCENARIO_STEPS,
                         .repeatable = true,
                         .double_quoted_text = use == MIRROR_LAX_SCENARIO};
}

json_t *mirror_examine(Mirror *mirror, const char *sql, MirrorUse use, bool read[TABLES],
                       Error *error)
{
    bool own[TABLES] = {0};
    json_t *columns = query_examine(mirror->db, sql, limits_of(use, 0), own, error);
    for (TableId id = 0; columns && id < TABLES; id++) {
        if (own[id] && use != MIRROR_MEASURE && table_info(id)->kind == TABLE_HISTORY &&
            !table_info(id)->retention.for_scenarios) {
            error_set(error, "a scenario can read the state and daily, but not the history in %s",
                      table_info(id)->name);
            json_decref(columns);
            return NULL;
        }
        read[id] |= own[id];
    }
    return columns;
}

bool mirror_update(Mirror *mirror, const World *world, TableId id, Error *error)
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

json_t *mirror_query(Mirror *mirror, const char *sql, MirrorUse use, size_t rows, Error *error)
{
    QueryLimits limits = limits_of(use, rows);
    if (use != MIRROR_MEASURE) {
        /* A sort would otherwise spill into files, past the limit. */
        if (!database_run(mirror->db, error, "PRAGMA temp_store = MEMORY"))
            return NULL;
        sqlite3_hard_heap_limit64(sqlite3_memory_used() + ((int64_t)SCENARIO_MEMORY_MB << 20));
    }
    json_t *table = query_run(mirror->db, sql, limits, error);
    sqlite3_hard_heap_limit64(0);
    if (!json_is_true(json_object_get(table, "more")))
        return table;
    if (json_array_size(json_object_get(table, "rows")) < rows)
        error_set(error, "the query gives more than %zu MB", limits.bytes >> 20);
    else
        error_set(error, "the query gives more than %zu row%s", rows, rows == 1 ? "" : "s");
    json_decref(table);
    return NULL;
}
