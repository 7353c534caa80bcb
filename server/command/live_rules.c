/* Changing a rule while the town runs, and starting a season. */
#include "command/handlers.h"
#include "sim/seasons.h"
#include <string.h>

static bool refuse_unknown(const RuleBook *book, const char *name, Error *error)
{
    Strings names = {0};
    Nearest nearest = {.word = name};
    FOR_EACH (line, &book->lines) {
        vec_push(&names, text_format("%s.%s", line->section, line->key));
        nearest_offer(&nearest, names.items[names.count - 1]);
    }
    error_set(error, "there is no rule '%.60s'; did you mean '%s'?", name, nearest.best);
    strings_free(&names);
    return false;
}

static bool amend(const World *world, const SetRuleCommand *command, RuleBook *book, Error *error)
{
    world_read_rules(world, book);
    const char *dot = strrchr(command->rule, '.');
    char *section = text_format("%.*s", dot ? (int)(dot - command->rule) : 0, command->rule);
    const RuleLine *line = dot ? rulebook_find(book, section, dot + 1) : NULL;
    bool ok =
        !line ? refuse_unknown(book, command->rule, error)
              : !rule_is_fixed(line) ||
                    error_set(error, "%s can only be set when a town is founded", command->rule);
    if (ok)
        rulebook_set(book, section, dot + 1, command->value, "the new rule");
    free(section);
    return ok;
}

bool check_set_rule(const World *world, const SetRuleCommand *command, Outcome *outcome)
{
    RuleBook book = {0};
    Rules *rules = amend(world, command, &book, &outcome->error)
                       ? rules_compile(&book, &outcome->error)
                       : NULL;
    bool ok =
        rules && outcome_accept(outcome, "the rule %.80s = %.80s", command->rule, command->value);
    rulebook_free(&book);
    free(rules);
    return ok;
}

void apply_set_rule(const Scene *scene, const SetRuleCommand *command)
{
    RuleBook book = {0};
    Error error;
    amend(scene->world, command, &book, &error);
    world_change_rules(scene->world, &book);
    rulebook_free(&book);
    news_tell(scene->world, NO_ROW, (Point){0, 0}, "%s has set the rule %s to %s",
              scene->player.name, command->rule, command->value);
}

bool check_start_season(const World *world, const StartSeasonCommand *command, Outcome *outcome)
{
    if (season_running(world) != NO_ROW)
        return error_set(&outcome->error, "a season is running; end_season calls it off");
    return (world->person.rows.count > 0 ||
            error_set(&outcome->error, "a town with no residents has no score")) &&
           outcome_accept(outcome, "a season to the end of day %u%s",
                          world_day(world) + (uint32_t)command->days - 1,
                          command->crisis == CRISIS_OUTBREAK && command->days < 12
                              ? ", which is short: flu takes about 12 days to run its course"
                              : "");
}

void apply_start_season(const Scene *scene, const StartSeasonCommand *command)
{
    season_start(scene->world, (uint32_t)command->days, command->crisis);
}

bool check_end_season(const World *world, const EndSeasonCommand *command, Outcome *outcome)
{
    (void)command;
    return world->season.rows.count > 0 || error_set(&outcome->error, "there is no season");
}

void apply_end_season(const Scene *scene, const EndSeasonCommand *command)
{
    (void)command;
    season_clear(scene->world);
    news_tell(scene->world, NO_ROW, (Point){0, 0}, "The town is a sandbox again");
}
