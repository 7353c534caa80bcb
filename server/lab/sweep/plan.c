#include "lab/sweep/plan.h"
#include "common/file.h"
#include "common/json_each.h"
#include "found/found.h"
#include "sql/mirror.h"
#include <string.h>

enum {
    POINTS_MAX = 2000,
    FACTORS_MAX = 20,
    SEEDS_MAX = 100000,
    DAYS_MAX = 1000000,
};

static bool read_head(Sweep *sweep, const char *path, Error *error)
{
    static const char *const keys[] = {"title",      "scenario",   "days", "seeds",
                                       "first_seed", "population", NULL};
    const IniFile *ini = &sweep->ini;
    const Section *head = sweep->head;
    if (!section_check(ini, head, keys, NULL, error) ||
        !section_int(ini, head, "days", 1, DAYS_MAX, &sweep->days, error) ||
        !section_int(ini, head, "seeds", 1, SEEDS_MAX, &sweep->seeds, error) ||
        !section_int(ini, head, "first_seed", 0, INT64_MAX / 2, &sweep->first_seed, error) ||
        !section_int(ini, head, "population", 0, FOUNDERS_MAX, &sweep->population, error))
        return false;
    const Entry *scenario = section_entry(head, "scenario");
    char *folder = path_folder(path);
    bool ok = !scenario || script_find(&sweep->scenario, scenario->value, folder, error) ||
              ini_file_blame(ini, scenario->line, error);
    free(folder);
    return ok;
}

/* Refuses what looks like a decimal or a thousands comma: in 1,5, 2,75 or in 1,000. */
static bool check_commas(const char *list, Error *error)
{
    static const char digits[] = "0123456789";
    bool spaced = strstr(list, ", ");
    for (const char *item = list; *item; item += strspn(item, ", ")) {
        const char *comma = item + strspn(item, "-0123456789");
        int places = comma > item && *comma == ',' ? (int)strspn(comma + 1, digits) : 0;
        if (places && strchr(", ", comma[1 + places]) &&
            (spaced || (places > 1 && comma[1] == '0')))
            return error_set(error,
                             "'%.*s' could be one number or two; write numbers as 1.5 or 1000, "
                             "with a comma and a space between them",
                             (int)(comma + 1 - item) + places, item);
        item += strcspn(item, ", ");
    }
    return true;
}

static bool read_values(Factor *factor, Error *error)
{
    static const char *const reserved[] = {"id",   "label",   "point", "run",
                                           "seed", "measure", "x",     "value"};
    const Entry *entry = factor->entry;
    char *copy = text_format("%s", entry->value), *rest = copy;
    const char *separator = strchr(copy, '|') ? "|" : ",";
    bool ok = *separator == '|' || check_commas(copy, error);
    for (char *value; ok && (value = strsep(&rest, separator));) {
        value = text_trim(value);
        ok = *value || error_set(error, "a value is missing; list them as in 10, 20, 30");
        FOR_EACH (other, &factor->values) {
            if (strcmp(*other, value) == 0)
                ok = error_set(error, "%.40s is listed twice", value);
        }
        if (factor->values.count == POINTS_MAX)
            ok = error_set(error, "there are over %d values", POINTS_MAX);
        vec_push(&factor->values, text_format("%s", value));
    }
    free(copy);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (strcmp(entry->key, reserved[i]) == 0)
            ok = error_set(error, "`%s` is a column of the results, and cannot be varied",
                           entry->key);
    }
    return ok;
}

static bool read_grid(Sweep *sweep, const Section *grid, size_t *points, Error *error)
{
    if (!section_check(&sweep->ini, grid, NULL, NULL, error))
        return false;
    FOR_EACH (entry, &grid->entries) {
        Factor factor = {.entry = entry};
        bool ok = read_values(&factor, error);
        vec_push(&sweep->factors, factor);
        *points *= factor.values.count;
        if (ok && (*points > POINTS_MAX || sweep->factors.count > FACTORS_MAX))
            ok = error_set(error, "the grid has over %d points or %d lines", POINTS_MAX,
                           FACTORS_MAX);
        if (!ok)
            return ini_file_blame(&sweep->ini, entry->line, error);
    }
    return true;
}

static bool check_measures(Sweep *sweep, Error *error)
{
    bool ok = section_check(&sweep->ini, sweep->measures, NULL, NULL, error);
    Mirror *mirror = mirror_new();
    FOR_EACH (entry, &sweep->measures->entries) {
        if (!ok)
            break;
        json_t *columns =
            mirror_examine(mirror, entry->value, MIRROR_MEASURE, (bool[TABLES]){0}, error);
        ok = columns != NULL;
        if (!is_plain_name(entry->key))
            ok = error_set(error, "a measure's name has only letters, digits and _");
        else if (json_array_size(columns) > 2)
            ok = error_set(error, "a measure gives one number, or rows of x and a number");
        vec_push(&sweep->x_names, text_format("%s", json_text(json_array_get(columns, 0))));
        json_decref(columns);
        ok = ok || ini_file_blame(&sweep->ini, entry->line, error);
    }
    mirror_free(mirror);
    return ok;
}

static bool find_sections(Sweep *sweep, const Section **grid, Error *error)
{
    static const char *const kinds[] = {"sweep", "vary", "measures", NULL};
    FOR_EACH (section, &sweep->ini.sections) {
        if (!ini_file_knows(section->kind, kinds, "section", error) ||
            (*section->name && !error_set(error, "[%s] takes no name", section->kind)))
            return ini_file_blame(&sweep->ini, section->line, error);
        *(strcmp(section->kind, "sweep") == 0  ? &sweep->head
          : strcmp(section->kind, "vary") == 0 ? grid
                                               : &sweep->measures) = section;
    }
    if (sweep->head && sweep->measures && sweep->measures->entries.count)
        return true;
    error_set(error, "%s needs a [sweep] section, and [measures] with at least one query",
              sweep->ini.origin);
    return false;
}

bool sweep_read(Sweep *sweep, const char *path, int64_t seeds, int64_t days, Error *error)
{
    *sweep = (Sweep){.text = ini_file_read_file(path, error),
                     .seeds = 10,
                     .first_seed = 1,
                     .days = -1,
                     .population = -1};
    const Section *grid = NULL;
    size_t points = 1;
    if (!sweep->text || !ini_file_parse(&sweep->ini, path, sweep->text, error) ||
        !find_sections(sweep, &grid, error) || !read_head(sweep, path, error) ||
        (grid && !read_grid(sweep, grid, &points, error)) || !check_measures(sweep, error))
        return false;
    sweep->seeds = seeds ? seeds : sweep->seeds;
    sweep->days = days ? days : sweep->days;
    return sweep_prepare(sweep, points, error);
}

const char *sweep_value(const Sweep *sweep, size_t point, size_t factor)
{
    for (size_t later = factor + 1; later < sweep->factors.count; later++)
        point /= sweep->factors.items[later].values.count;
    const Factor *varied = &sweep->factors.items[factor];
    return varied->values.items[point % varied->values.count];
}

void sweep_free(Sweep *sweep)
{
    FOR_EACH (factor, &sweep->factors)
        strings_free(&factor->values);
    vec_free(&sweep->factors);
    strings_free(&sweep->points);
    strings_free(&sweep->x_names);
    vec_free(&sweep->map);
    free(sweep->map_path);
    script_source_free(&sweep->scenario);
    ini_file_free(&sweep->ini);
    free(sweep->text);
}
