/* Undo and redo for players, and the host's revert. */
#include "command/authority.h"
#include "command/deeds.h"
#include "command/reversal.h"

/* The ids of a player's deeds that changed the map and still stand, oldest first. */
static IdList standing_deeds(const World *world, const char *player, Id from)
{
    Map has_relics = {0};
    FOR_ROWS (row, &world->relic)
        map_set(&has_relics, world->relic.deed[row], 1);
    IdList ids = {0};
    FOR_ROWS (row, &world->deed) {
        Id id = world->deed.rows.id[row];
        if (id >= from && map_get(&has_relics, id) && deed_is_by(world, row, player))
            vec_push(&ids, id);
    }
    map_free(&has_relics);
    return ids;
}

static Row last_deed(const World *world, const char *player)
{
    IdList ids = standing_deeds(world, player, 0);
    Row row = ids.count ? row_of(world, deed, ids.items[ids.count - 1]) : NO_ROW;
    vec_free(&ids);
    return row;
}

static bool can_reverse(const World *world, Row deed, bool forced, Error *error)
{
    Reversal reversal;
    bool ok = reversal_open(&reversal, world, deed, error) &&
              reversal_check(&reversal, world, forced, error);
    reversal_free(&reversal);
    return ok;
}

static void reverse(World *world, Row deed, DeedState state)
{
    Reversal reversal;
    Error error;
    bool ok = reversal_open(&reversal, world, deed, &error);
    assert(ok);
    if (world->deed.state[deed] == DEED_OPEN)
        deed_refund(world, deed);
    world->deed.state[deed] = (uint8_t)state;
    reversal_apply(&reversal, world);
    reversal_free(&reversal);
}

bool check_undo(const World *world, const UndoCommand *command, Outcome *outcome)
{
    (void)command;
    Row deed = last_deed(world, outcome->player), steward = steward_named(world, outcome->player);
    if (deed == NO_ROW)
        return error_set(&outcome->error, "you have nothing to undo");
    const char *name = text_of(world, deed, command, deed);
    if (world->deed.state[deed] != DEED_OPEN)
        return error_set(
            &outcome->error,
            "your %s of day %u can no longer be undone, as the builders have been paid", name,
            world->deed.day[deed]);
    if (outcome->role != ROLE_HOST &&
        (steward == NO_ROW || world->steward.district[steward] != world->deed.district[deed]))
        return error_set(&outcome->error, "your last %s was for a district that is no longer yours",
                         name);
    return (can_reverse(world, deed, false, &outcome->error) ||
            error_context(&outcome->error, "your last %s cannot be undone", name)) &&
           outcome_accept(outcome, "your %s taken back: %.150s", name,
                          text_of(world, deed, summary, deed));
}

void apply_undo(const Scene *scene, const UndoCommand *command)
{
    (void)command;
    reverse(scene->world, last_deed(scene->world, scene->player.name), DEED_UNDONE);
}

/* The oldest that is undone was undone last. */
static bool find_redo(const World *world, Player player, Row *deed, Command *command,
                      Outcome *outcome)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.state[row] != DEED_UNDONE || !deed_is_by(world, row, player.name))
            continue;
        *deed = row;
        return command_from_json(command, text_of(world, deed, command, row),
                                 text_of(world, deed, args, row), &outcome->error) &&
               (is_deed(command) ||
                error_set(&outcome->error, "deed %u is damaged", world->deed.rows.id[row])) &&
               command_check(world, player, command, outcome);
    }
    return error_set(&outcome->error, "you have nothing to redo");
}

bool check_redo(const World *world, const RedoCommand *command, Outcome *outcome)
{
    (void)command;
    Command again;
    Row deed;
    return find_redo(world, (Player){outcome->player, outcome->role}, &deed, &again, outcome);
}

void apply_redo(const Scene *scene, const RedoCommand *command)
{
    (void)command;
    Command again;
    Outcome outcome;
    Row deed = NO_ROW;
    bool ok = find_redo(scene->world, scene->player, &deed, &again, &outcome);
    assert(ok);
    deed_do(*scene, &again, &outcome, deed);
}

bool check_revert(const World *world, const RevertCommand *command, Outcome *outcome)
{
    IdList ids = standing_deeds(world, command->name, (Id)command->from_deed);
    size_t count = ids.count;
    vec_free(&ids);
    if (count == 0)
        return error_set(&outcome->error, "%s has no deeds to take back; `deeds` lists everyone's",
                         command->name);
    return outcome_accept(outcome, "%zu deed%s taken back; the news tells of any that must stay",
                          count, count == 1 ? "" : "s");
}

void apply_revert(const Scene *scene, const RevertCommand *command)
{
    World *world = scene->world;
    IdList ids = standing_deeds(world, command->name, (Id)command->from_deed);
    size_t taken = 0;
    Point at = {0, 0};
    for (size_t i = ids.count; i-- > 0;) {
        Row deed = row_of(world, deed, ids.items[i]);
        Error error;
        at = (Point){world->deed.x_m[deed], world->deed.y_m[deed]};
        if (can_reverse(world, deed, true, &error)) {
            reverse(world, deed, DEED_REVERTED);
            taken++;
        } else {
            news_tell(world, NO_ROW, at, "%s's deed %u, %s, stays: %s", command->name, ids.items[i],
                      text_of(world, deed, command, deed), error.text);
        }
    }
    news_tell(world, NO_ROW, at, "The host has taken back %zu of %s's %zu deeds", taken,
              command->name, ids.count);
    vec_free(&ids);
}
