#include "sql/console.h"
#include "store/database.h"

json_t *console_query(sqlite3 *db, const char *sql, QueryLimits limits, int64_t memory_mb,
                      Error *error)
{
    sqlite3_hard_heap_limit64(memory_mb << 20);
    sqlite3_int64 tick;
    /* A sort would otherwise spill into files, past the limit. */
    bool ok =
        database_run(db, error,
                     "PRAGMA temp_store = MEMORY; PRAGMA query_only = ON; SAVEPOINT reading") &&
        database_int(db, "SELECT tick FROM world", &tick, error);
    json_t *table = ok ? query_run(db, sql, limits, error) : NULL;
    if (table)
        json_object_set_new(table, "tick", json_integer(tick));
    return table;
}

static const struct {
    const char *title, *query;
} examples[] = {
    {"The town, day by day",
     "SELECT day, population, employed, unemployed, hungry FROM daily ORDER BY day"},
    {"The age pyramid", "SELECT age / 10 * 10 AS decade, sum(sex = 'female') AS women,\n"
                        "  sum(sex = 'male') AS men\nFROM person GROUP BY decade"},
    {"Map: happiness by home",
     "SELECT home AS building, round(avg(happiness)) AS happiness\nFROM person GROUP BY home"},
    {"Map: the commute from each home",
     "SELECT home AS building, round(avg(commute_ticks) / 2) AS commute_s\n"
     "FROM person WHERE commute_ticks > 0 GROUP BY home"},
    {"Modes, by the length of residents' journeys",
     "SELECT min(CAST(distance_m / 1000 AS INT), 10) AS km, sum(mode = 'walk') AS walk,\n"
     "  sum(mode = 'bicycle') AS bicycle, sum(mode = 'car') AS car,\n"
     "  sum(mode = 'passenger') AS passenger, sum(mode = 'transit') AS transit\n"
     "FROM journey WHERE person NOT NULL GROUP BY km"},
    {"Departures by the hour",
     "SELECT depart_s / 3600 AS hour, count(*) AS journeys FROM journey GROUP BY hour"},
    {"Map: speeds from 07:00 to 09:00",
     "SELECT link, round(sum(vehicles * mean_speed_kmh) / sum(vehicles)) AS kmh\n"
     "FROM link_hour WHERE hour IN (7, 8) GROUP BY link"},
    {"Map: the people on each street",
     "SELECT b.link, count(*) AS residents\n"
     "FROM person p JOIN building b ON b.id = p.home GROUP BY b.link"},
    {"What worries people", "SELECT worry, count(*) AS people FROM person\n"
                            "GROUP BY worry ORDER BY people DESC"},
    {"The best bakers, whatever they do",
     "SELECT p.name, p.age, s.level FROM person_skill s JOIN person p ON p.id = s.person\n"
     "WHERE s.skill = 'baking' ORDER BY s.level DESC LIMIT 10"},
    {"The most profitable companies",
     "SELECT name, staff, (sales_cents - costs_cents) / 100 AS profit\n"
     "FROM company ORDER BY profit DESC LIMIT 10"},
    {"Where the districts' money comes from and goes",
     "SELECT category, sum(cents) / 100 AS dollars FROM ledger\n"
     "WHERE district IS NOT NULL GROUP BY category ORDER BY dollars DESC"},
    {"Prices against the world's",
     "SELECT name, round(price_cents / world_price_cents, 2) AS ratio\n"
     "FROM good ORDER BY ratio DESC"},
    {"Every table and its columns",
     "SELECT name, sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name"},
};

json_t *console_examples(void)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        json_array_append_new(rows, json_pack("[ss]", examples[i].title, examples[i].query));
    return json_pack("{s[ss] so sb}", "columns", "title", "query", "rows", rows, "more", false);
}
