#include "store/migrate.h"
#include "store/layout.h"
#include <string.h>

/* The name of a table while its rows move into its successor. */
#define OLD "table being upgraded"

/* Is given the first two columns of a row. */
typedef bool RowVisitor(sqlite3 *db, const char *first, const char *second, Error *error);

/* Reads every row first, so that the visitor may change the schema. `name` is bound to ?1. */
static bool for_each_row(sqlite3 *source, const char *sql, const char *name, RowVisitor *visit,
                         sqlite3 *db, Error *error)
{
    Strings cells = {0};
    sqlite3_stmt *select = database_prepare(source, sql, error);
    bool ok = select && sqlite3_bind_text(select, 1, name, -1, SQLITE_STATIC) == SQLITE_OK;
    for (int status; ok && (status = sqlite3_step(select)) != SQLITE_DONE;) {
        ok = status == SQLITE_ROW || database_fail(source, error);
        vec_push(&cells, text_format("%s", database_column_text(select, 0)));
        vec_push(&cells, text_format("%s", database_column_text(select, 1)));
    }
    sqlite3_finalize(select);
    for (size_t i = 0; ok && i < cells.count; i += 2)
        ok = visit(db, cells.items[i], cells.items[i + 1], error);
    strings_free(&cells);
    return ok;
}

/* The text comes from the save, so whatever follows its first statement is not run. */
static bool create(sqlite3 *db, const char *name, const char *sql, Error *error)
{
    sqlite3_stmt *statement = database_prepare(db, sql, error);
    bool ok = statement && database_step(statement, error);
    sqlite3_finalize(statement);
    return ok || error_context(error, "%s", name);
}

static bool drop_view(sqlite3 *db, const char *name, const char *sql, Error *error)
{
    (void)sql;
    return database_run(db, error, "DROP VIEW %s", name);
}

/* What is now a view may have been a table, which the migration must drop. */
static bool drop_if_view(sqlite3 *db, const char *name, const char *sql, Error *error)
{
    (void)sql;
    return for_each_row(
        db, "SELECT ?1, sql FROM sqlite_schema WHERE type = 'view' AND name = ?1 COLLATE NOCASE",
        name, drop_view, db, error);
}

static bool add_column(sqlite3 *db, const char *table, const char *column, Error *error)
{
    return database_run(db, error, "ALTER TABLE %s ADD COLUMN \"%w\" ANY", table, column);
}

static bool copy_rows(sqlite3 *db, const char *table, const char *columns, Error *error)
{
    return database_run(db, error, "INSERT INTO %s (%s) SELECT * FROM \"" OLD "\"", table, columns);
}

static bool rebuild_table(sqlite3 *db, const char *name, const char *sql, Error *error)
{
    return database_run(db, error,
                        "CREATE TEMP TABLE dependent AS SELECT name, sql FROM sqlite_schema"
                        " WHERE tbl_name = %Q COLLATE NOCASE AND type != 'table' AND sql NOT NULL;"
                        "ALTER TABLE %s RENAME TO \"" OLD "\"; %s",
                        name, name, sql) &&
           for_each_row(db,
                        "SELECT ?1, name FROM pragma_table_info('" OLD "')"
                        " WHERE name NOT IN (SELECT name FROM pragma_table_info(?1))",
                        name, add_column, db, error) &&
           for_each_row(db,
                        "SELECT ?1, group_concat(format('\"%w\"', name))"
                        " FROM pragma_table_info('" OLD "')",
                        name, copy_rows, db, error) &&
           database_run(db, error, "DROP TABLE \"" OLD "\"") &&
           for_each_row(db, "SELECT name, sql, ?1 FROM temp.dependent", name, create, db, error) &&
           database_run(db, error, "DROP TABLE temp.dependent");
}

static bool conform_table(sqlite3 *db, const char *name, const char *sql, Error *error)
{
    char *query = text_format("SELECT sql FROM sqlite_schema WHERE name = '%s'", name), *old;
    bool ok = database_text(db, query, &old, error) &&
              (!old ? create(db, name, sql, error)
                    : strcmp(old, sql) == 0 || rebuild_table(db, name, sql, error));
    free(old);
    free(query);
    return ok;
}

static bool refuse_name(sqlite3 *db, const char *type, const char *name, Error *error)
{
    (void)db;
    return error_set(error, "Borough now needs the name of your %s %s; rename it with sqlite3",
                     type, name);
}

/* Borough's own tables are those in id_sequence. */
static bool reserve_names(sqlite3 *db, Error *error)
{
    bool ok = true;
    for (TableId id = 0; ok && id < TABLES; id++) {
        const char *name = table_info(id)->name;
        ok = for_each_row(db,
                          "SELECT type, name FROM sqlite_schema WHERE name = ?1 COLLATE NOCASE"
                          " AND ?1 NOT IN (SELECT name FROM id_sequence)",
                          name, refuse_name, db, error) &&
             database_run(db, error, "INSERT OR IGNORE INTO id_sequence VALUES (%Q, 1)", name);
    }
    return ok;
}

static bool run_steps(sqlite3 *db, sqlite3 *model, int format, Error *error)
{
    static const char declared[] = "SELECT name, sql FROM sqlite_schema WHERE type = ?1";
    bool ok =
        reserve_names(db, error) && for_each_row(model, declared, "view", drop_if_view, db, error);
    while (ok && format < SAVE_FORMAT_VERSION)
        ok = database_run(db, error, "%s", migration_to(++format));
    return ok && for_each_row(model, declared, "table", conform_table, db, error) &&
           for_each_row(model, declared, "view", create, db, error) &&
           database_run(db, error, "PRAGMA user_version = %d", SAVE_FORMAT_VERSION);
}

bool migrate(sqlite3 *db, int format, Error *error)
{
    Text layout = {0};
    layout_create(&layout);
    sqlite3 *model = database_open_temporary(error);
    /* The legacy way of renaming a table leaves references to its name as they are. */
    bool ok = model && database_run(model, error, "%s", layout.items) &&
              database_run(db, error, "PRAGMA legacy_alter_table = ON; BEGIN") &&
              database_end(db, run_steps(db, model, format, error), error);
    sqlite3_close(model);
    vec_free(&layout);
    return ok;
}
