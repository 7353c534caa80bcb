#include "command/command.h"
#include "command/deed_record.h"
#include "command/guides.h"
#include "command/remedies.h"
#include "sim/milestones.h"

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
    if (!command_has(command, CMD_SPEECH | CMD_CLOCK | CMD_SAVES))
        milestones_review_player(world, player.name);
    world_settle(world);
    history_attribute(world, &mark, world->command_log.rows.next_id);
    command_log(world, player, command);
    return true;
}

bool command_repeat(World *world, const LoggedCommand *logged, Error *error)
{
    Command command;
    Outcome outcome;
    if (command_is_next(world, logged, &outcome.error) &&
        command_from_json(&command, logged->command, logged->args, &outcome.error) &&
        command_run(world, &(Controls){0}, (Player){logged->player, ROLE_HOST}, &command, &outcome))
        return true;
    return command_refuse_repeat(logged, &outcome.error, error);
}
