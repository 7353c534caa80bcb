#include "lab/sweep/results.h"
#include "common/json_each.h"
#include "lab/sweep/spool.h"
#include "store/database.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    RESULTS_APPLICATION_ID = 0x426F5377, /* "BoSw" */
    NAP_MS = 10,
    BRIEF_NAPS = 10, /* As long as a lock is borne with, even in a hurry. */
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
        Text label = {0};
        char *values = NULL;
        for (size_t i = 0; i < sweep->factors.count; i++) {
            const char *value = sweep_value(sweep, point, i);
            text_append(&label, "%s%s=%s", i ? " " : "", sweep->factors.items[i].entry->key, value);
            values = sqlite3_mprintf("%z, %Q", values, value);
        }
        ok = database_run(db, error, "INSERT INTO point VALUES (%d, %Q%s)", (int)point + 1,
                          label.count ? label.items : "all", values);
        sqlite3_free(values);
        vec_free(&label);
    }
    return ok;
}

static bool create(sqlite3 *db, const Sweep *sweep, Error *error)
{
    char *varied = NULL;
    FOR_EACH (factor, &sweep->factors)
        varied = sqlite3_mprintf("%zp.\"%w\", ", varied, factor->entry->key);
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
                     varied);
    sqlite3_free(varied);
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

static int on_lock(void *context, int naps)
{
    Results *results = context;
    if (naps >= BRIEF_NAPS &&
        (results->hurried || !results->wait.keep_waiting(results->wait.context))) {
        results->locked = true;
        return 0;
    }
    sqlite3_sleep(NAP_MS);
    return 1;
}

/* A WAL lets readers and the sweep pass each other, but only on one machine, and a cluster's files
 * are read from others. */
static bool is_on_local_disk(int file)
{
    static const uint32_t kinds[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC};
    struct statfs system;
    bool known = fstatfs(file, &system) == 0;
    for (size_t i = 0; known && i < COUNT_OF(kinds); i++) {
        if ((uint32_t)system.f_type == kinds[i])
            return true;
    }
    return false;
}

/* The sweep can do with either mode, so a reader who prevents the change is no trouble. */
static void try_journal(Results *results, const char *mode)
{
    results->hurried = true;
    database_set_journal(results->db, mode, &(Error){""});
    results->hurried = false;
}

bool results_open(Results *results, const char *path, const Sweep *sweep, LockWait wait,
                  Error *error)
{
    *results = (Results){.path = text_format("%s", path),
                         .wait = wait,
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
    if (results->db)
        sqlite3_busy_handler(results->db, on_lock, results);
    if (!results->db || !take_up(results, sweep, error))
        return error_context(error, "cannot use %s", path);
    results->spool_path = name_beside(path, ".pending");
    if (is_on_local_disk(results->lock))
        try_journal(results, "wal");
    return results_catch_up(results, sweep, error);
}

void results_close(Results *results)
{
    /* It is then one file again, which can be read where nothing can be written. */
    if (results->spool_path)
        try_journal(results, "delete");
    free(results->spool_path);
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

static bool add_run(sqlite3 *db, const Sweep *sweep, const json_t *entry, Error *error)
{
    long long run = json_int_at(entry, "run");
    const json_t *outcome = json_object_get(entry, "outcome");
    const char *hash = json_string_value(json_object_get(outcome, "hash"));
    return database_run(db, error,
                        "DELETE FROM result WHERE run = %lld;"
                        "INSERT OR REPLACE INTO run VALUES (%lld, %d, %lld, %Q, %Q)",
                        run, run, (int)sweep_point_of(sweep, run) + 1,
                        (long long)sweep_seed_of(sweep, run), hash,
                        hash ? NULL : json_text_at(outcome, "error")) &&
           add_values(db, run, json_object_get(outcome, "values"), error);
}

/* Commits the spool's runs and the newest, which may be NULL. */
static bool commit_runs(Results *results, const Sweep *sweep, json_t *newest, Error *error)
{
    sqlite3 *db = results->db;
    json_t *entries = database_is_in_place(db, error) && database_run(db, error, "BEGIN EXCLUSIVE")
                          ? spool_read(results->spool_path, error)
                          : NULL;
    bool ok = entries != NULL;
    json_array_append(entries, newest);
    JSON_EACH (entry, entries) {
        /* The spool may have outlived another sweep's results. */
        if (ok && strcmp(json_text_at(entry, "definition"), sweep->definition) == 0)
            ok = add_run(db, sweep, entry, error);
    }
    json_decref(entries);
    if (!database_end(db, ok, error))
        return error_context(error, "cannot write %s", results->path);
    unlink(results->spool_path);
    return true;
}

bool results_record(Results *results, const Sweep *sweep, int64_t run, const char *outcome,
                    Error *error)
{
    json_t *entry = json_pack("{ss sI so?}", "definition", sweep->definition, "run",
                              (json_int_t)run, "outcome", json_loads(outcome, 0, NULL));
    results->hurried = true;
    results->locked = false;
    bool ok = commit_runs(results, sweep, entry, error) ||
              (results->locked && spool_append(results->spool_path, entry, error));
    results->hurried = false;
    json_decref(entry);
    return ok;
}

bool results_catch_up(Results *results, const Sweep *sweep, Error *error)
{
    return access(results->spool_path, F_OK) != 0 || commit_runs(results, sweep, NULL, error);
}
