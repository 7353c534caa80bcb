#include "command/format_1.h"
#include "command/command.h"
#include "command/deeds.h"
#include <stdio.h>
#include <string.h>

/* The ids of the deeds that changed the map: the only ones that undo and revert saw. */
static Map map_deeds(const World *world)
{
    Map deeds = {0};
    FOR_ROWS (row, &world->relic) {
        char *table = text_format(" %s ", text_of(world, relic, table_name, row));
        if (strstr(" node link turn_ban line stop building plot ", table))
            map_set(&deeds, world->relic.deed[row], 1);
        free(table);
    }
    return deeds;
}

static bool aim_undo(const World *world, const char *player, UndoCommand *undo, Error *error)
{
    Map deeds = map_deeds(world);
    Row row = deed_before(world, player, world->deed.rows.end);
    while (row != NO_ROW && !map_get(&deeds, world->deed.rows.id[row]))
        row = deed_before(world, player, row);
    map_free(&deeds);
    undo->deed = row == NO_ROW ? 0 : world->deed.rows.id[row];
    return row != NO_ROW || error_set(error, "there is nothing on the map to undo");
}

/* A deed with no relics stays, and so do the player's styles unless from_deed is 0. */
static void narrow_revert(World *world, RevertCommand *revert)
{
    Map deeds = map_deeds(world);
    FOR_ROWS (row, &world->relic) {
        Id deed = world->relic.deed[row];
        if (!map_get(&deeds, deed) && deed_is_by(world, row_of(world, deed, deed), revert->name))
            table_remove(&world->relic.rows, row);
    }
    map_free(&deeds);
    revert->from_deed += revert->from_deed == 0;
}

static bool restore_meaning(World *world, const char *player, Command *command, Error *error)
{
    SetJunctionCommand *junction = &command->as.set_junction;
    if (command->kind == COMMAND_set_junction && junction->control == CONTROL_SIGNALS &&
        !*junction->plan)
        snprintf(junction->plan, sizeof junction->plan, "default");
    if (command->kind == COMMAND_revert)
        narrow_revert(world, &command->as.revert);
    return command->kind != COMMAND_undo || aim_undo(world, player, &command->as.undo, error);
}

/* Only the log knew the speed. A clock that has moved since the last command is not paused. */
static Controls controls_of(const World *world)
{
    const CommandLogTable *log = &world->command_log;
    if (world->setting.rows.count == 0)
        return (Controls){0};
    return (Controls){.ticks_per_s = world->setting.ticks_per_s[0],
                      .paused = world->setting.paused[0] && log->rows.count > 0 &&
                                log->tick[log->rows.end - 1] == world_tick(world)};
}

bool command_repeat_format_1(World *world, const LoggedCommand *logged, Error *error)
{
    Command command;
    Outcome outcome;
    Controls controls = controls_of(world);
    if (!command_from_json(&command, logged->command, logged->args, &outcome.error) ||
        !restore_meaning(world, logged->player, &command, &outcome.error) ||
        !command_run(world, &controls, (Player){logged->player, ROLE_HOST}, &command, &outcome))
        return command_refuse_repeat(logged, &outcome.error, error);

    CommandLogTable *log = &world->command_log;
    log->args[log->rows.end - 1] = table_store_text(&log->rows, logged->args);
    FOR_ROWS (row, &world->setting) {
        world->setting.ticks_per_s[row] = controls.ticks_per_s;
        world->setting.paused[row] = controls.paused;
    }
    return true;
}
