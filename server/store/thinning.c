#include "store/thinning.h"
#include "common/text.h"

/* Going this far under the budget leaves a while before the next thinning. */
#define TARGET_SHARE 0.9

static bool ask(sqlite3 *db, char *sql, sqlite3_int64 *value, Error *error)
{
    bool ok = database_int(db, sql, value, error);
    free(sql);
    return ok;
}

static bool bytes_of(sqlite3 *db, const char *table, sqlite3_int64 *bytes, Error *error)
{
    return ask(
        db, text_format("SELECT pgsize FROM dbstat WHERE name = '%s' AND aggregate = TRUE", table),
        bytes, error);
}

static bool history_bytes(sqlite3 *db, double *sum, Error *error)
{
    *sum = 0;
    for (TableId id = 0; id < TABLES; id++) {
        sqlite3_int64 bytes = 0;
        if (table_info(id)->retention.thin_turn &&
            !bytes_of(db, table_info(id)->name, &bytes, error))
            return false;
        *sum += (double)bytes;
    }
    return true;
}

/* Rows dropped from among others free no pages, so the survivors are taken out and put back. */
static bool drop_oldest(sqlite3 *db, const char *table, const char *condition, long long count,
                        Error *error)
{
    return database_run(db, error,
                        "CREATE TEMP TABLE thinned AS SELECT min(id) AS low_id, max(id) AS high_id "
                        "FROM (SELECT id FROM main.%w WHERE %s ORDER BY id LIMIT %lld);"
                        "CREATE TEMP TABLE survivor AS SELECT t.* FROM thinned, main.%w t WHERE id "
                        "BETWEEN low_id AND high_id AND NOT (%s);"
                        "DELETE FROM main.%w WHERE id BETWEEN (SELECT low_id FROM thinned) AND "
                        "(SELECT high_id FROM thinned);"
                        "INSERT INTO main.%w SELECT * FROM survivor;"
                        "DROP TABLE thinned; DROP TABLE survivor",
                        table, condition, count, table, condition, table, table);
}

/* Drops the oldest rows that meet the condition, until the history is small enough or none is left.
 */
static bool thin_table(sqlite3 *db, const char *table, const char *condition, double target,
                       double *bytes, Error *error)
{
    for (bool any_left = true; any_left && *bytes > target;) {
        sqlite3_int64 rows, spare, size;
        if (!ask(db, text_format("SELECT count(*) FROM %s", table), &rows, error) ||
            !ask(db, text_format("SELECT count(*) FROM %s WHERE %s", table, condition), &spare,
                 error) ||
            !bytes_of(db, table, &size, error))
            return false;
        /* A guess, made generous so that a second round is rare. */
        long long count =
            (long long)((*bytes - target) / (double)size * (double)rows * 1.1) + rows / 100 + 1;
        if (!drop_oldest(db, table, condition, count, error) || !history_bytes(db, bytes, error))
            return false;
        any_left = count < spare;
    }
    return true;
}

/* Which of a table's rows give way at this turn, or NULL. */
static const char *condition_at(const Retention *retention, int turn)
{
    if (turn == 0)
        return retention->command_offset ? "command_seq NOT NULL" : NULL;
    return retention->thin_turn == turn    ? "1"
           : retention->minor_turn == turn ? retention->minor
                                           : NULL;
}

bool history_thin(sqlite3 *db, double budget_mb, bool *thinned, Error *error)
{
    /* Measuring reads the history, so it waits until the whole file could be over. */
    sqlite3_int64 file_bytes;
    double budget = budget_mb * 1e6, bytes = 0;
    if (!database_int(db,
                      "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
                      "pragma_freelist_count, pragma_page_size",
                      &file_bytes, error) ||
        ((double)file_bytes > budget && !history_bytes(db, &bytes, error)))
        return false;
    *thinned = bytes > budget;
    /* What commands wrote goes first, so that no player can push out the town's own history. */
    for (int turn = 0; *thinned && turn <= UINT8_MAX; turn++) {
        for (TableId id = 0; id < TABLES; id++) {
            const TableInfo *table = table_info(id);
            const char *condition = condition_at(&table->retention, turn);
            if (condition &&
                !thin_table(db, table->name, condition, budget * TARGET_SHARE, &bytes, error))
                return false;
        }
    }
    return true;
}

bool history_trim(sqlite3 *db, const TableInfo *table, const HistoryRules *rules, Error *error)
{
    const Retention *retention = &table->retention;
    int64_t rows = retention->only_newest && !rules->whole ? retention->rows : 0;
    if (retention->limit_offset)
        rows = *(const int32_t *)((const char *)rules + retention->limit_offset);
    return !rows ||
           database_run(db, error, "DELETE FROM %w WHERE id <= (SELECT max(id) FROM %w) - %lld",
                        table->name, table->name, (long long)rows);
}

bool history_drop_old_days(sqlite3 *db, uint32_t today, const HistoryRules *rules, Error *error)
{
    bool ok = true;
    for (TableId id = 0; ok && !rules->whole && id < TABLES; id++)
        ok = !table_info(id)->retention.day_offset ||
             database_run(db, error, "DELETE FROM %w WHERE day < %lld", table_info(id)->name,
                          (long long)today - rules->travel_days);
    return ok;
}

bool history_drop_undone(sqlite3 *db, Error *error)
{
    return database_run(db, error,
                        "DELETE FROM former_company WHERE command_seq NOT NULL AND"
                        " (company IN (SELECT id FROM company) OR"
                        " id NOT IN (SELECT max(id) FROM former_company GROUP BY company))");
}
