/* The state that a replay starts from. */
#include "store/layout.h"
#include "store/open_save.h"
#include "world/hash.h"

bool start_is_kept(sqlite3 *db, bool *kept, Error *error)
{
    sqlite3_int64 rows;
    bool ok = database_int(db, "SELECT count(*) FROM " START_PREFIX "world", &rows, error);
    *kept = rows > 0;
    return ok;
}

bool start_keep(sqlite3 *db, bool stale, Error *error)
{
    bool kept, ok = start_is_kept(db, &kept, error);
    for (TableId id = 0; ok && (stale || !kept) && id < TABLES; id++) {
        const char *name = table_info(id)->name;
        if (table_info(id)->kind == TABLE_STATE)
            ok = database_run(db, error,
                              "DELETE FROM " START_PREFIX "%s;"
                              "INSERT INTO " START_PREFIX "%s SELECT * FROM %s",
                              name, name, name);
        if (ok && table_info(id)->kind != TABLE_ACCESS)
            ok = database_run(db, error,
                              "INSERT OR REPLACE INTO id_sequence SELECT '" START_PREFIX
                              "' || name, next_id FROM id_sequence WHERE name = %Q",
                              name);
    }
    return ok;
}

bool start_review(Save *save, int64_t tick, Error *error)
{
    sqlite3_int64 version;
    char *recorded = NULL;
    bool ok = database_int(save->db, "SELECT simulation_version FROM snapshot", &version, error) &&
              database_text(save->db, "SELECT fingerprint FROM snapshot", &recorded, error);
    Text tables = {0};
    if (ok && version != SIMULATION_VERSION)
        save->restart = text_format("it was run by another version of the simulation (%lld) up to "
                                    "tick %lld",
                                    version, (long long)tick);
    else if (ok && fingerprint_differences(fingerprint_of(save->hashes).text,
                                           recorded ? recorded : "", &tables))
        save->restart =
            text_format("it was edited by hand at tick %lld, in %s", (long long)tick, tables.items);
    vec_free(&tables);
    free(recorded);
    save->start_is_stale = save->restart != NULL;
    return ok && (save->start_is_stale ||
                  database_text(save->db, "SELECT restart FROM snapshot", &save->restart, error));
}

bool snapshot_describe(sqlite3 *db, int64_t token, const char *fingerprint, const char *restart,
                       Error *error)
{
    return database_run(db, error,
                        "DELETE FROM snapshot; INSERT INTO snapshot VALUES (%lld, %d, %Q, %Q)",
                        (long long)token, SIMULATION_VERSION, fingerprint, restart);
}
