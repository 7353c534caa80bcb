/* The mistakes in a scenario that can be found before a town is founded. */
#include "common/json_each.h"
#include "lab/scenario/script.h"
#include "protocol/command_line.h"
#include "run/orders.h"
#include "sql/mirror.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Appends any value that the parameter would take. */
static void stand_in(Text *text, const Parameter *parameter)
{
    if (parameter->type == PARAMETER_CHOICE)
        text_append(text, "%s", parameter->choices->values[0]);
    else if (parameter->type != PARAMETER_TEXT && parameter->type != PARAMETER_POINTS)
        text_append(text, "%lld", (long long)parameter->min);
    else
        for (int64_t i = 0; i == 0 || i < parameter->min; i++)
            text_append(text, "%s", parameter->type == PARAMETER_TEXT ? "x" : "0,0;");
}

static const Parameter *parameter_named(const char *command, const char *key)
{
    CommandKind kind = command_find(command);
    return kind == COMMAND_KINDS ? NULL : command_parameter(kind, key);
}

static bool check_slots(const char *value, const json_t *columns, Error *error)
{
    char *rest = text_format("%s", value);
    JSON_EACH (column, columns) {
        char *filled = text_fill(rest, json_text(column), "");
        free(rest);
        rest = filled;
    }
    const char *slot = strchr(rest, '{');
    bool ok = !slot || error_set(error, "%.*s} is neither a parameter nor a column of for_each",
                                 (int)least((double)strcspn(slot, "}"), 40), slot);
    free(rest);
    return ok;
}

/* `bare` has the scenario's rules, and nothing on its map. */
static bool check_command(const World *bare, const char *line, const json_t *columns, Error *error)
{
    CommandLine words;
    Text values[COMMAND_MAX_ARGUMENTS] = {0};
    bool ok = command_line_split(&words, line, error), literal = true;
    for (size_t i = 0; ok && i < words.arguments.count; i++) {
        Argument *argument = &words.storage[i];
        const Parameter *parameter = parameter_named(words.name, argument->key);
        if (!parameter || !strchr(argument->value, '{'))
            continue;
        ok = check_slots(argument->value, columns, error);
        stand_in(&values[i], parameter);
        argument->value = values[i].items;
        literal = false;
    }
    Command command;
    Outcome outcome;
    ok = ok && command_parse(&command, words.name, words.arguments, error) &&
         order_changes_town(&command, error) &&
         (!literal || command.kind != COMMAND_set_rule ||
          command_check(bare, (Player){HOST_NAME, ROLE_HOST}, &command, &outcome) ||
          error_set(error, "%s", outcome.error.text));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        vec_free(&values[i]);
    command_line_free(&words);
    return ok;
}

static bool check_cue(const Script *script, const Section *section, const World *bare,
                      Mirror *mirror, Error *error)
{
    static const char *const queries[] = {"when", "show", "for_each"};
    json_t *columns = NULL;
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        const Entry *entry = section_entry(section, queries[i]);
        json_decref(columns);
        columns =
            entry ? mirror_examine(mirror, entry->value, MIRROR_SCENARIO, (bool[TABLES]){0}, error)
                  : NULL;
        if (entry && !columns)
            return ini_file_blame(&script->ini, entry->line, error);
    }
    bool ok = true;
    FOR_EACH (entry, &section->entries) {
        if (ok && strcmp(entry->key, "do") == 0)
            ok = check_command(bare, entry->value, columns, error) ||
                 ini_file_blame(&script->ini, entry->line, error);
    }
    json_decref(columns);
    return ok;
}

bool script_check(const Script *script, const RuleBook *book, Error *error)
{
    if (!script->head)
        return true;
    if (script->map && access(script->map, R_OK) != 0) {
        error_set(error, "cannot read the map %s: %s", script->map, strerror(errno));
        return ini_file_blame(&script->ini, section_entry(script->head, "map")->line, error);
    }
    World *bare = world_begin(book, 1, 0, error);
    Mirror *mirror = bare && script->cues.count ? mirror_new() : NULL;
    bool ok = bare != NULL;
    FOR_EACH (cue, &script->cues)
        ok = ok && check_cue(script, cue->section, bare, mirror, error);
    mirror_free(mirror);
    world_free(bare);
    return ok;
}
