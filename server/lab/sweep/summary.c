/* Means and their confidence intervals. */
#include "lab/study/sample.h"
#include "lab/sweep/results.h"
#include "sql/query.h"
#include "store/database.h"

static void margin_step(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    Sample *sample = sqlite3_aggregate_context(context, sizeof *sample);
    if (sample && sqlite3_value_type(*values) != SQLITE_NULL)
        sample_add(sample, sqlite3_value_double(*values));
}

static void margin_end(sqlite3_context *context)
{
    const Sample *sample = sqlite3_aggregate_context(context, 0);
    if (sample && sample->count > 1)
        sqlite3_result_double(context, sample_margin(sample));
}

/* The run of point 1 with the same seed is found by its id. */
static const char summarise[] =
    "BEGIN IMMEDIATE; DELETE FROM summary; INSERT INTO summary"
    " SELECT u.point, r.measure, r.x, count(r.value), avg(r.value), margin(r.value),"
    "   avg(r.value - b.value), margin(r.value - b.value)"
    " FROM result r JOIN run u ON u.id = r.run"
    " LEFT JOIN result b ON u.point > 1 AND b.run = u.id - u.point + 1"
    "   AND b.measure = r.measure AND b.x IS r.x"
    " GROUP BY r.measure, u.point, r.x ORDER BY min(r.n), u.point";

static const char headlines[] =
    "SELECT measure, x, label AS point, seeds, mean, margin, difference, difference_margin"
    " FROM (SELECT *, min(rowid) OVER (PARTITION BY measure) AS place,"
    "   max(x) OVER (PARTITION BY measure, point) AS last FROM summary) s"
    " JOIN point p ON p.id = s.point WHERE x IS last ORDER BY place, p.id";

static const char failures[] = "SELECT u.id AS run, label AS point, seed, error FROM run u"
                               " JOIN point p ON p.id = u.point WHERE hash IS NULL ORDER BY u.id";

json_t *results_summarise(Results *results, Error *error)
{
    sqlite3 *db = results->db;
    const QueryLimits unlimited = {.rows = SIZE_MAX, .bytes = SIZE_MAX};
    sqlite3_create_function(db, "margin", 1, SQLITE_UTF8, NULL, NULL, margin_step, margin_end);
    json_t *summary = database_end(db, database_run(db, error, "%s", summarise), error)
                          ? query_run(db, headlines, unlimited, error)
                          : NULL;
    json_t *failed = summary ? query_run(db, failures, unlimited, error) : NULL;
    if (failed)
        return json_pack("{so so}", "summary", summary, "failures", failed);
    json_decref(summary);
    error_context(error, "cannot summarise %s", results->path);
    return NULL;
}
