#include "lab/sweep/trial.h"
#include "common/json_each.h"
#include "found/found.h"
#include "lab/scenario/script.h"
#include "run/runner.h"
#include "sql/mirror.h"
#include "world/hash.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SERIES_MAX_ROWS = 10000
};

char *trial_job(const char *point, int64_t seed)
{
    return text_format("{\"seed\":%lld,\"point\":%s}", (long long)seed, point);
}

static char *dump(json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}

char *trial_failure(const char *why)
{
    return dump(json_pack("{ss}", "error", why));
}

/* The importer wants a path. */
static World *found_on(const Text *map, Founding founding, Error *error)
{
    if (map->count == 0)
        return found_town(&founding, NULL, error);
    int file = memfd_create("map", MFD_CLOEXEC);
    char path[40];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    founding.map_path = path;
    bool held = (file >= 0 && write(file, map->items, map->count) == (ssize_t)map->count) ||
                error_set(error, "cannot hold the map in memory: %s", strerror(errno));
    World *world = held ? found_town(&founding, NULL, error) : NULL;
    if (file >= 0)
        close(file);
    return world;
}

static World *found(const json_t *point, int64_t seed, const Text *map, Error *error)
{
    VEC(const char *) settings = {0};
    JSON_EACH (setting, json_object_get(point, "settings"))
        vec_push(&settings, json_text(setting));
    RuleBook book = {0};
    JSON_EACH (rule, json_object_get(point, "rules"))
        rulebook_set(&book, json_text(json_array_get(rule, 0)), json_text(json_array_get(rule, 1)),
                     json_text(json_array_get(rule, 2)), "a rule");
    ScriptSource source = {"the scenario",
                           (char *)json_string_value(json_object_get(point, "scenario")), ""};
    Founding founding = {NULL, (uint32_t)json_int_at(point, "population"), seed, .rules = &book};

    Script script;
    World *world = script_parse(&script, &source, (Settings){settings.items, settings.count}, error)
                       ? found_on(map, founding, error)
                       : NULL;
    if (world && script.title)
        script_install(&script, world);
    else if (world)
        world_settle(world);
    script_free(&script);
    rulebook_free(&book);
    vec_free(&settings);
    return world;
}

/* A command that is refused spoils the experiment, so it fails the run. */
static bool play(World *world, int64_t days, Error *error)
{
    Runner runner = runner_new(world, 1);
    bool ok = director_review(runner.director, world, error);
    while (ok && world_day(world) < days)
        ok = runner_tick(&runner, error);
    runner_free(&runner);
    return ok;
}

static bool add_values(json_t *values, const char *name, const json_t *table, Error *error)
{
    const json_t *rows = json_object_get(table, "rows");
    bool is_series = json_array_size(json_object_get(table, "columns")) == 2;
    if (!is_series && json_array_size(rows) > 1)
        return error_set(error, "it gives %zu rows, but no x for them", json_array_size(rows));
    double last_x = -INFINITY;
    JSON_EACH (row, rows) {
        json_t *x = is_series ? json_array_get(row, 0) : NULL,
               *value = json_array_get(row, is_series);
        if (json_is_string(value))
            return error_set(error, "'%.40s' is not a number", json_text(value));
        if (is_series && (!json_is_number(x) || json_number_value(x) <= last_x))
            return error_set(error, "its x must be a number that rises from row to row");
        last_x = json_number_value(x);
        json_array_append_new(values, json_pack("[sO?O]", name, x, value));
    }
    return true;
}

static json_t *query(Mirror *mirror, const World *world, const char *sql, Error *error)
{
    bool read[TABLES] = {0};
    json_t *columns = mirror_examine(mirror, sql, MIRROR_MEASURE, read, error);
    bool ok = columns != NULL;
    json_decref(columns);
    for (TableId id = 0; ok && id < TABLES; id++)
        ok = !read[id] || mirror_update(mirror, world, id, error);
    return ok ? mirror_query(mirror, sql, MIRROR_MEASURE, SERIES_MAX_ROWS, error) : NULL;
}

static bool measure(const World *world, const json_t *measures, json_t *values, Error *error)
{
    Mirror *mirror = mirror_new();
    bool ok = true;
    JSON_EACH (each, measures) {
        if (!ok)
            continue;
        const char *name = json_text(json_array_get(each, 0));
        json_t *table = query(mirror, world, json_text(json_array_get(each, 1)), error);
        ok = (table && add_values(values, name, table, error)) ||
             error_context(error, "the measure %s", name);
        json_decref(table);
    }
    mirror_free(mirror);
    return ok;
}

char *trial_run(const char *job, const Text *map)
{
    json_t *order = json_loads(job, 0, NULL), *values = json_array();
    const json_t *point = json_object_get(order, "point");
    Error error;
    World *world = found(point, json_int_at(order, "seed"), map, &error);
    bool ok = world && play(world, json_int_at(point, "days"), &error) &&
              measure(world, json_object_get(point, "measures"), values, &error);
    char *result = ok ? dump(json_pack("{ss sO}", "hash", world_hash(world).hex, "values", values))
                      : trial_failure(error.text);
    world_free(world);
    json_decref(values);
    json_decref(order);
    return result;
}
