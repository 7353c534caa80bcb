/* The process that runs a scenario's queries. */
#include "common/json_each.h"
#include "run/scenario/evaluator.h"
#include "run/scenario/exchange.h"
#include "sql/mirror.h"
#include <signal.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    FOR_EACH_MAX_ROWS = 200
};

typedef struct {
    const char *sql;
    MirrorUse use;
    bool sound;
} Query;

static const Exchange exchange = {STDIN_FILENO, STDOUT_FILENO};

/* SIGPROF then ends the process, even in the middle of one of SQLite's functions. 0 is no limit. */
static void limit_time(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static void note_trouble(json_t *answer, const Error *error)
{
    if (!json_object_get(answer, "trouble"))
        json_object_set_new(answer, "trouble", json_string(error->text));
}

static bool compiles(Mirror *mirror, const Query *query, bool read[TABLES], Error *error)
{
    json_t *columns = mirror_examine(mirror, query->sql, query->use, read, error);
    bool ok = columns != NULL;
    json_decref(columns);
    return ok;
}

/* A new scenario is refused for "text" in double quotes, but a town may be half way through one
 * that was accepted with it. */
static Query examine(Mirror *mirror, const json_t *sql, bool read[TABLES], json_t *answer)
{
    Query query = {json_text(sql), MIRROR_SCENARIO, false};
    Error error;
    query.sound = *query.sql && compiles(mirror, &query, read, &error);
    if (query.sound || !*query.sql)
        return query;
    query.use = MIRROR_LAX_SCENARIO;
    query.sound = compiles(mirror, &query, read, &(Error){""});
    if (query.sound)
        error_context(&error, "this town goes on reading it as text, but a new one would refuse");
    note_trouble(answer, &error);
    return query;
}

static bool fetch_tables(Mirror *mirror, const bool read[TABLES])
{
    json_t *wanted = json_array();
    for (TableId id = 0; id < TABLES; id++) {
        if (read[id])
            json_array_append_new(wanted, json_integer(id));
    }
    bool ok = exchange_write(exchange, wanted) && exchange_hand_over(exchange);
    json_t *sent = ok ? exchange_read(exchange) : NULL;
    World *copy = world_new();
    ok = sent != NULL;
    JSON_EACH (id, sent) {
        TableId table = (TableId)json_integer_value(id);
        ok = ok && exchange_read_table(exchange, world_table(copy, table)) &&
             mirror_update(mirror, copy, table, &(Error){""});
    }
    world_free(copy);
    json_decref(sent);
    return ok;
}

static json_t *run(Mirror *mirror, Query query, size_t rows, json_t *answer)
{
    if (!query.sound)
        return NULL;
    Error error;
    json_t *table = mirror_query(mirror, query.sql, query.use, rows, &error);
    if (!table)
        note_trouble(answer, &error);
    return table;
}

/* NULL if the query gives no number. */
static json_t *run_for_number(Mirror *mirror, Query query, json_t *answer)
{
    json_t *table = run(mirror, query, 1, answer);
    json_t *cell = json_array_get(json_array_get(json_object_get(table, "rows"), 0), 0);
    json_t *number = json_is_number(cell) ? json_incref(cell) : NULL;
    json_decref(table);
    return number;
}

static bool evaluate(Mirror *mirror, const json_t *queries)
{
    json_t *answer = json_object();
    bool read[TABLES] = {0};
    limit_time(CUE_SECONDS);
    Query gauge = examine(mirror, json_array_get(queries, 0), read, answer);
    Query condition = examine(mirror, json_array_get(queries, 1), read, answer);
    Query for_each = examine(mirror, json_array_get(queries, 2), read, answer);
    /* The size of the town is not the queries' fault. */
    limit_time(0);
    if (!fetch_tables(mirror, read)) {
        json_decref(answer);
        return false;
    }
    limit_time(CUE_SECONDS);
    json_t *reading = run_for_number(mirror, gauge, answer);
    json_t *truth = run_for_number(mirror, condition, answer);
    bool holds = !*condition.sql || json_number_value(truth) != 0;
    json_t *table = holds ? run(mirror, for_each, FOR_EACH_MAX_ROWS, answer) : NULL;
    json_decref(truth);
    json_object_update_new(
        answer, json_pack("{sb so* so*}", "holds", holds, "reading", reading, "table", table));
    return exchange_write(exchange, answer) && exchange_hand_over(exchange);
}

int evaluator_main(void)
{
    /* What is sent to the whole group is for the parent, which still wants its answer. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Mirror *mirror = mirror_new();
    bool ok = true;
    for (json_t *queries; ok && (queries = exchange_read(exchange)); json_decref(queries))
        ok = evaluate(mirror, queries);
    mirror_free(mirror);
    return !ok;
}
