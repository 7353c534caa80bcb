#include "sql/guard.h"
#include "common/text.h"
#include "store/database.h"
#include <string.h>

static const char steady_functions[] =
    " abs acos asin atan atan2 avg ceil ceiling char coalesce cos count cume_dist degrees"
    " dense_rank exp first_value floor glob group_concat hex ifnull iif instr json json_array"
    " json_array_length json_extract json_group_array json_group_object json_object json_quote"
    " json_type json_valid lag last_value lead length like ln log log10 log2 lower ltrim max min"
    " mod nth_value ntile nullif percent_rank pi pow power quote radians rank replace round"
    " row_number rtrim sign sin sqrt substr substring sum tan total trim trunc typeof unicode upper"
    " -> ->> ";
static const char other_functions[] = " date datetime format printf random strftime time ";

typedef struct {
    bool repeatable;
    Error refusal;
} Guard;

static bool is_listed(const char *list, const char *name)
{
    char *word = text_format(" %s ", name);
    bool listed = strcasestr(list, word) != NULL;
    free(word);
    return listed;
}

static int authorize(void *context, int action, const char *first, const char *second,
                     const char *database, const char *view)
{
    (void)first, (void)database, (void)view;
    Guard *guard = context;
    if (action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE)
        return SQLITE_OK;
    if (action != SQLITE_FUNCTION)
        error_set(&guard->refusal, "only SELECT is allowed: a query can change nothing, and "
                                   "cannot use ATTACH or PRAGMA");
    else if (is_listed(steady_functions, second) ||
             (!guard->repeatable && is_listed(other_functions, second)))
        return SQLITE_OK;
    else
        error_set(&guard->refusal, "the function %.40s is not allowed here", second);
    return SQLITE_DENY;
}

static bool note_table(const char *name, bool read[TABLES], Error *error)
{
    for (TableId id = 0; id < TABLES; id++) {
        if (strcasecmp(name, table_info(id)->name) != 0)
            continue;
        read[id] = true;
        if (table_info(id)->kind == TABLE_ACCESS)
            return error_set(error, "the table %s holds access data, which no query may read",
                             name);
    }
    return true;
}

/* The authorizer is not told of a column that only USING or NATURAL reads, so this goes by the
 * pages that the compiled program opens. */
static bool note_tables(sqlite3_stmt *statement, bool read[TABLES], Error *error)
{
    enum {
        OPCODE = 1,
        ROOT_PAGE = 3
    };
    sqlite3 *db = sqlite3_db_handle(statement);
    char *sql = text_format("EXPLAIN %s", sqlite3_sql(statement));
    sqlite3_stmt *program = database_prepare(db, sql, error);
    sqlite3_stmt *owner =
        program
            ? database_prepare(db, "SELECT tbl_name FROM sqlite_schema WHERE rootpage = ?", error)
            : NULL;
    bool ok = owner != NULL;
    for (int status; ok && (status = sqlite3_step(program)) != SQLITE_DONE;) {
        const char *opcode = (const char *)sqlite3_column_text(program, OPCODE);
        ok = (status == SQLITE_ROW && opcode) || database_fail(db, error);
        if (!ok || !opcode || !is_listed(" OpenRead ReopenIdx ", opcode))
            continue;
        sqlite3_bind_int64(owner, 1, sqlite3_column_int64(program, ROOT_PAGE));
        status = sqlite3_step(owner);
        const char *name = (const char *)sqlite3_column_text(owner, 0);
        ok = name ? note_table(name, read, error)
                  : status == SQLITE_DONE || database_fail(db, error);
        sqlite3_reset(owner);
    }
    sqlite3_finalize(owner);
    sqlite3_finalize(program);
    free(sql);
    return ok;
}

/* Setting these two up writes to the schema in memory, which the authorizer would refuse. */
static bool keep_only_json_modules(sqlite3 *db, Error *error)
{
    static const char *kept[] = {"json_each", "json_tree", NULL};
    sqlite3_drop_modules(db, kept);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 1, NULL);
    return database_run(db, error, "SELECT 1 FROM json_each('[]'), json_tree('[]')");
}

static bool refuse(sqlite3 *db, const char *sql, const Guard *guard, Error *error)
{
    static const char unknown[] = "no such column: ";
    const char *cause = *guard->refusal.text ? guard->refusal.text : sqlite3_errmsg(db);
    int at = sqlite3_error_offset(db);
    bool quoted = strncmp(cause, unknown, strlen(unknown)) == 0 && at >= 0 &&
                  (size_t)at < strlen(sql) && sql[at] == '"';
    return error_set(error, "%.400s%s", cause,
                     quoted ? " (\"double quotes\" are for names; put text in 'single quotes')"
                            : "");
}

sqlite3_stmt *guard_prepare(sqlite3 *db, const char *sql, QueryLimits limits, bool read[TABLES],
                            Error *error)
{
    if (!keep_only_json_modules(db, error))
        return NULL;
    sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, limits.double_quoted_text, NULL);
    Guard guard = {limits.repeatable, {""}};
    sqlite3_stmt *statement = NULL, *second = NULL;
    const char *rest = "";
    sqlite3_set_authorizer(db, authorize, &guard);
    bool ok = sqlite3_prepare_v2(db, sql, -1, &statement, &rest) == SQLITE_OK ||
              refuse(db, sql, &guard, error);
    if (ok && (sqlite3_prepare_v2(db, rest, -1, &second, NULL) != SQLITE_OK || second))
        ok = error_set(error, "only one statement can be run at a time");
    sqlite3_set_authorizer(db, NULL, NULL);
    sqlite3_finalize(second);

    if (ok && (!statement || !sqlite3_stmt_readonly(statement) ||
               sqlite3_stmt_isexplain(statement) || sqlite3_column_count(statement) == 0))
        ok = error_set(error, "only SELECT is allowed");
    if (ok && note_tables(statement, read, error))
        return statement;
    sqlite3_finalize(statement);
    return NULL;
}
