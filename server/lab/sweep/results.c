#include "lab/sweep/results.h"
#include "lab/json_each.h"
#include "store/database.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    RESULTS_APPLICATION_ID = 0x426F5377 /* "BoSw" */
};

static const char layout[] =
    "CREATE TABLE sweep ( -- What was run. One row.\n"
    "  definition TEXT NOT NULL, -- A hash of its files, rules and days; it must match to resume.\n"
    "  simulation_version INTEGER NOT NULL,\n"
    "  text TEXT NOT NULL, -- The sweep's file.\n"
    "  scenario TEXT -- The scenario's.\n"
    ") STRICT;\n"
    "CREATE TABLE run ( -- Each that has ended.\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  point INTEGER NOT NULL REFERENCES point,\n"
    "  seed INTEGER NOT NULL,\n"
    "  hash TEXT, -- Of the town at its end; NULL if it failed,\n"
    "  error TEXT -- and why.\n"
    ") STRICT;\n"
    "CREATE TABLE result ( -- What the measures gave.\n"
    "  run INTEGER NOT NULL REFERENCES run,\n"
    "  n INTEGER NOT NULL, -- Counts the run's rows.\n"
    "  measure TEXT NOT NULL,\n"
    "  x REAL, -- NULL unless the measure is a series.\n"
    "  value REAL,\n"
    "  PRIMARY KEY (run, n)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE INDEX result_by_measure ON result (run, measure, x);\n"
    "CREATE TABLE summary ( -- Over the seeds, with 95% confidence intervals by Student's t.\n"
    "  point INTEGER NOT NULL REFERENCES point,\n"
    "  measure TEXT NOT NULL,\n"
    "  x REAL,\n"
    "  seeds INTEGER NOT NULL, -- Those that gave a value.\n"
    "  mean REAL,\n"
    "  margin REAL, -- The interval reaches this far on each side; NULL with one seed.\n"
    "  difference REAL, -- The mean difference from point 1, seed by seed.\n"
    "  difference_margin REAL\n"
    ") STRICT;\n";

static bool add_points(sqlite3 *db, const Sweep *sweep, Error *error)
{
    bool ok =
        database_run(db, error,
                     "CREATE TABLE point ( -- Of the grid, with a column for each thing varied.\n"
                     "  id INTEGER PRIMARY KEY, label TEXT NOT NULL)");
    FOR_EACH (factor, &sweep->factors)
        ok = ok &&
             database_run(db, error, "ALTER TABLE point ADD \"%w\" NUMERIC", factor->entry->key);
    for (size_t point = 0; ok && point < sweep->points.count; point++) {
        Text label = {0}, values = {0};
        text_append(&values, "%s", "");
        for (size_t i = 0; i < sweep->factors.count; i++) {
            const char *value = sweep_value(sweep, point, i);
            char *quoted = sqlite3_mprintf("%Q", value);
            text_append(&label, "%s%s=%s", i ? " " : "", sweep->factors.items[i].entry->key, value);
            text_append(&values, ", %s", quoted);
            sqlite3_free(quoted);
        }
        ok = database_run(db, error, "INSERT INTO point VALUES (%d, %Q%s)", (int)point + 1,
                          label.count ? label.items : "all", values.items);
        vec_free(&values);
        vec_free(&label);
    }
    return ok;
}

static bool create(sqlite3 *db, const Sweep *sweep, Error *error)
{
    Text varied = {0};
    text_append(&varied, "%s", "");
    FOR_EACH (factor, &sweep->factors) {
        char *column = sqlite3_mprintf("p.\"%w\", ", factor->entry->key);
        text_append(&varied, "%s", column);
        sqlite3_free(column);
    }
    bool ok =
        database_run(db, error,
                     "BEGIN; PRAGMA application_id = %d; %s"
                     "INSERT INTO sweep VALUES (%Q, %d, %Q, %Q)",
                     RESULTS_APPLICATION_ID, layout, sweep->definition, SIMULATION_VERSION,
                     sweep->text, sweep->scenario.text) &&
        add_points(db, sweep, error) &&
        database_run(db, error,
                     "CREATE VIEW tidy AS -- One value a row, with what was varied.\n"
                     "  SELECT r.run, u.point, %su.seed, r.measure, r.x, r.value\n"
                     "  FROM result r JOIN run u ON u.id = r.run JOIN point p ON p.id = u.point",
                     varied.items);
    vec_free(&varied);
    return database_end(db, ok, error);
}

static bool take_up(const Results *results, const Sweep *sweep, Error *error)
{
    sqlite3_int64 application = 0, pages = 1;
    char *definition = NULL;
    bool read = database_int(results->db, "PRAGMA application_id", &application, error) &&
                database_int(results->db, "PRAGMA page_count", &pages, error);
    if (!read && sqlite3_errcode(results->db) != SQLITE_NOTADB)
        return false;
    if (read && pages == 0)
        return create(results->db, sweep, error);
    if (application != RESULTS_APPLICATION_ID)
        return error_set(error, "it is not a sweep's result file; choose another name");
    bool ok = database_text(results->db, "SELECT definition FROM sweep", &definition, error) &&
              ((definition && strcmp(definition, sweep->definition) == 0) ||
               error_set(error, "it holds the results of another sweep, or of another version of "
                                "this one; choose another name"));
    free(definition);
    return ok;
}

bool results_open(Results *results, const char *path, const Sweep *sweep, Error *error)
{
    *results = (Results){.path = text_format("%s", path),
                         .lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666)};
    struct stat status;
    if (results->lock < 0 || fstat(results->lock, &status) != 0)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    /* SQLite takes a file of one byte for an empty one. */
    if (!S_ISREG(status.st_mode) || status.st_size == 1)
        return error_set(error, "%s is not a sweep's result file; choose another name", path);
    if (flock(results->lock, LOCK_EX | LOCK_NB) != 0)
        return error_set(error, "%s is in use by another borough command", path);
    results->db = database_open(path, SQLITE_OPEN_READWRITE, error);
    return (results->db && take_up(results, sweep, error)) ||
           error_context(error, "cannot use %s", path);
}

void results_close(Results *results)
{
    sqlite3_close(results->db);
    if (results->lock >= 0)
        close(results->lock);
    free(results->path);
}

bool results_have(const Results *results, int64_t run)
{
    char *sql = text_format("SELECT hash IS NOT NULL FROM run WHERE id = %lld", (long long)run);
    sqlite3_int64 done;
    database_int(results->db, sql, &done, &(Error){""});
    free(sql);
    return done;
}

static void bind_number(sqlite3_stmt *insert, int slot, const json_t *number)
{
    if (json_is_number(number))
        sqlite3_bind_double(insert, slot, json_number_value(number));
    else
        sqlite3_bind_null(insert, slot);
}

static bool add_values(sqlite3 *db, int64_t run, const json_t *values, Error *error)
{
    sqlite3_stmt *insert = database_prepare(db, "INSERT INTO result VALUES (?, ?, ?, ?, ?)", error);
    bool ok = insert != NULL;
    for (size_t i = 0; ok && i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        sqlite3_bind_int64(insert, 1, run);
        sqlite3_bind_int64(insert, 2, (sqlite3_int64)i + 1);
        sqlite3_bind_text(insert, 3, json_text(json_array_get(value, 0)), -1, SQLITE_STATIC);
        bind_number(insert, 4, json_array_get(value, 1));
        bind_number(insert, 5, json_array_get(value, 2));
        ok = database_step(insert, error);
    }
    sqlite3_finalize(insert);
    return ok;
}

bool results_record(Results *results, const Sweep *sweep, int64_t run, const char *outcome,
                    Error *error)
{
    json_t *json = json_loads(outcome, 0, NULL);
    const char *hash = json_string_value(json_object_get(json, "hash"));
    bool ok = database_is_in_place(results->db, error) &&
              database_run(results->db, error,
                           "BEGIN IMMEDIATE; DELETE FROM result WHERE run = %lld;"
                           "INSERT OR REPLACE INTO run VALUES (%lld, %d, %lld, %Q, %Q)",
                           (long long)run, (long long)run, (int)sweep_point_of(sweep, run) + 1,
                           (long long)sweep_seed_of(sweep, run), hash,
                           hash ? NULL : json_text_at(json, "error")) &&
              add_values(results->db, run, json_object_get(json, "values"), error);
    json_decref(json);
    return database_end(results->db, ok, error) ||
           error_context(error, "cannot write %s", results->path);
}
