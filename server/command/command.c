#include "command/authority.h"
#include "command/deeds.h"
#include "command/gifts.h"
#include "command/guides.h"
#include "command/log.h"
#include "command/remedies.h"
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void summarise(Outcome *outcome, const char *format,
                                                            va_list args)
{
    char raw[2 * sizeof outcome->summary];
    vsnprintf(raw, sizeof raw, format, args);
    text_clean(outcome->summary, sizeof outcome->summary, raw);
}

bool outcome_accept(Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    summarise(outcome, format, args);
    va_end(args);
    return true;
}

bool outcome_unchanged(Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    summarise(outcome, format, args);
    va_end(args);
    outcome->unchanged = true;
    return outcome_accept(outcome, "no change: %s", outcome->summary);
}

bool find_row(const Table *table, int64_t id, Row *row, Error *error)
{
    *row = table_find(table, (Id)id);
    return *row != NO_ROW || error_set(error, "there is no %s %u", table->info->name, (Id)id);
}

static bool check_own_terms(const World *world, const Command *command, Outcome *outcome)
{
    switch (command->kind) {
#define TOWN_COMMAND(name, ...)                                                                    \
    case COMMAND_##name:                                                                           \
        return check_##name(world, &command->as.name, outcome);
#include "protocol/commands.def"
    default:
        return error_set(&outcome->error, "%s needs a running server",
                         command_info(command->kind)->name);
    }
}

bool command_check(const World *world, Player player, const Command *command, Outcome *outcome)
{
    *outcome = (Outcome){.player = player.name, .role = player.role, .district = NO_ROW};
    const CommandInfo *info = command_info(command->kind);
    if (player.role < info->role)
        return error_set(&outcome->error, "only the %s may use %s", enum_role.values[info->role],
                         info->name);
    if (!command_has(command, CMD_DEED))
        return check_own_terms(world, command, outcome);
    if (authority_check(world, command, outcome) && check_own_terms(world, command, outcome)) {
        assert(info->flags & CMD_PRICED ||
               outcome->cost.materials + outcome->cost.labour_days == 0);
        if (outcome->unchanged)
            outcome->cost = (Cost){0};
        if (deed_check_price(world, outcome) && gift_check(world, outcome))
            return true;
    }
    outcome->summary[0] = '\0';
    return false;
}

void command_apply(const Scene *scene, const Command *command)
{
    switch (command->kind) {
#define TOWN_COMMAND(name, ...)                                                                    \
    case COMMAND_##name:                                                                           \
        apply_##name(scene, &command->as.name);                                                    \
        break;
#include "protocol/commands.def"
    default:
        abort();
    }
}

static bool carry_out(Scene scene, const Command *command, Outcome *outcome)
{
    if (!command_check(scene.world, scene.player, command, outcome))
        return false;
    scene.outcome = outcome;
    if (command_has(command, CMD_DEED))
        deed_do(scene, command, false);
    else
        command_apply(&scene, command);
    world_settle(scene.world);
    return true;
}

bool command_perform(World *world, Player player, const Command *command, Outcome *outcome)
{
    return carry_out((Scene){world, &(Controls){0}, player, .district = NO_ROW}, command, outcome);
}

bool command_run(World *world, Controls *controls, Player player, const Command *command,
                 Outcome *outcome)
{
    HistoryMark mark = history_mark(world);
    if (!carry_out((Scene){world, controls, player, .district = NO_ROW}, command, outcome))
        return false;
    guides_update(world);
    remedies_follow(world, command, outcome);
    world_settle(world);
    history_attribute(world, &mark, world->command_log.rows.next_id);
    command_log(world, player, command);
    return true;
}
