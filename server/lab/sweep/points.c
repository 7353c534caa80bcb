/* Turns each point of a sweep's grid into all that a run needs, so that a rank needs no file. */
#include "common/file.h"
#include "common/log.h"
#include "found/found.h"
#include "lab/sweep/plan.h"
#include "schema/new_defaults.h"
#include <errno.h>
#include <jansson.h>
#include <sodium.h>
#include <string.h>

enum {
    MAP_MAX_BYTES = 1000000000,
};

static bool apply_factor(const Sweep *sweep, const Entry *entry, const char *value,
                         const Script *script, RuleBook *book, int64_t *population, Error *error)
{
    if (script->parameters && section_entry(script->parameters, entry->key))
        return true;
    const char *dot = strrchr(entry->key, '.');
    if (!dot && strcmp(entry->key, "population") == 0)
        return (text_to_int(value, population) && *population >= 0 &&
                *population <= FOUNDERS_MAX) ||
               error_set(error, "'%.40s' is not a population from 0 to %d", value, FOUNDERS_MAX);
    if (!dot)
        return error_set(error,
                         "'%.40s' is not a rule such as district.tax_percent, a parameter of the "
                         "scenario, or population",
                         entry->key);
    char *section = text_format("%.*s", (int)(dot - entry->key), entry->key);
    char *origin = text_format("%s line %d", sweep->ini.origin, entry->line);
    char *folder = path_folder(sweep->ini.origin);
    rulebook_set(book, section, dot + 1, value, origin);
    bool ok = rulebook_read_tables(book, folder, error);
    book->layers++;
    free(folder);
    free(origin);
    free(section);
    return ok;
}

static bool check_point(Sweep *sweep, const Script *script, const RuleBook *book, Error *error)
{
    Rules *rules = rules_compile(book, error);
    bool ok = rules && script_check(script, book, error);
    free(rules);
    if (!ok)
        return false;
    if (script->map && !sweep->map_path)
        sweep->map_path = text_format("%s", script->map);
    if (script->map && strcmp(script->map, sweep->map_path) != 0)
        error_set(error, "every run of a sweep must have the same map");
    else if (sweep->days < 0 && script->days == 0)
        error_set(error, "the sweep needs `days`");
    else
        return true;
    return ini_file_blame(&sweep->ini, sweep->head->line, error);
}

static char *describe_point(const Sweep *sweep, Settings settings, const Script *script,
                            const RuleBook *book, int64_t population)
{
    json_t *list = json_array(), *rules = json_array(), *measures = json_array();
    FOR_EACH (setting, &settings)
        json_array_append_new(list, json_string(*setting));
    FOR_EACH (line, &book->lines)
        json_array_append_new(rules, json_pack("[sss]", line->section, line->key, line->value));
    FOR_EACH (entry, &sweep->measures->entries)
        json_array_append_new(measures, json_pack("[ss]", entry->key, entry->value));
    json_t *point = json_pack("{ss? so so so sI sI}", "scenario", sweep->scenario.text, "settings",
                              list, "rules", rules, "measures", measures, "population",
                              (json_int_t)(population < 0 ? script->population : population),
                              "days", (json_int_t)(sweep->days < 0 ? script->days : sweep->days));
    char *text = json_dumps(point, JSON_COMPACT);
    json_decref(point);
    return text;
}

/* `told` has the notes of the points before, which are not repeated. */
static void fit_defaults(RuleBook *book, Text *told)
{
    Text notes = {0};
    rulebook_fit_defaults(book, &notes);
    if (notes.count && !(told->count && strstr(told->items, notes.items))) {
        log_lines(notes.items);
        text_append(told, "%s", notes.items);
    }
    vec_free(&notes);
}

static bool add_point(Sweep *sweep, size_t point, Text *told, Error *error)
{
    Strings words = {0};
    for (size_t i = 0; i < sweep->factors.count; i++)
        vec_push(&words, text_format("%s=%s", sweep->factors.items[i].entry->key,
                                     sweep_value(sweep, point, i)));
    Settings settings = {(const char *const *)words.items, words.count};
    Script script;
    RuleBook book = {0};
    int64_t population = sweep->population;
    bool ok = script_parse(&script, &sweep->scenario, settings, error) &&
              script_rules(&script, &book, error);
    for (size_t i = 0; ok && i < sweep->factors.count; i++) {
        const Entry *entry = sweep->factors.items[i].entry;
        ok = apply_factor(sweep, entry, sweep_value(sweep, point, i), &script, &book, &population,
                          error) ||
             ini_file_blame(&sweep->ini, entry->line, error);
    }
    if (ok)
        fit_defaults(&book, told);
    ok = ok && check_point(sweep, &script, &book, error);
    if (ok)
        vec_push(&sweep->points, describe_point(sweep, settings, &script, &book, population));
    rulebook_free(&book);
    script_free(&script);
    strings_free(&words);
    return ok;
}

static bool read_map(Sweep *sweep, Error *error)
{
    int failure = file_read(&sweep->map, sweep->map_path, MAP_MAX_BYTES);
    if (failure && failure != EFBIG)
        return error_set(error, "cannot read the map %s: %s", sweep->map_path, strerror(failure));
    return (!failure && sweep->map.count > 0) ||
           error_set(error, "the map %s is empty, or over 1 GB", sweep->map_path);
}

static void define(Sweep *sweep)
{
    unsigned char hash[sizeof sweep->definition / 2];
    const int64_t numbers[] = {SIMULATION_VERSION, sweep->first_seed};
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof hash);
    crypto_generichash_update(&state, (const unsigned char *)numbers, sizeof numbers);
    FOR_EACH (point, &sweep->points)
        crypto_generichash_update(&state, (const unsigned char *)*point, strlen(*point));
    crypto_generichash_update(&state, (const unsigned char *)sweep->map.items, sweep->map.count);
    crypto_generichash_final(&state, hash, sizeof hash);
    sodium_bin2hex(sweep->definition, sizeof sweep->definition, hash, sizeof hash);
}

bool sweep_prepare(Sweep *sweep, size_t points, Error *error)
{
    Text told = {0};
    bool ok = true;
    for (size_t point = 0; ok && point < points; point++)
        ok = add_point(sweep, point, &told, error);
    vec_free(&told);
    if (!ok || (sweep->map_path && !read_map(sweep, error)))
        return false;
    define(sweep);
    return true;
}
