/* Undo and redo for players. */
#include "command/authority.h"
#include "command/check.h"
#include "command/cut_off_warning.h"
#include "command/deed_record.h"
#include "command/deeds.h"
#include "command/occupiers.h"
#include "command/relics.h"
#include "command/reversal.h"
#include "world/roads.h"

/* Places are rounded to the centimetre. */
#define SAME_PLACE_M 0.1

static bool find_deed(const World *world, const char *player, const UndoCommand *command, Row *deed,
                      Error *error)
{
    *deed = command->deed ? find_of(world, deed, command->deed)
                          : deed_before(world, player, world->deed.rows.end);
    if (*deed != NO_ROW && deed_stands(world, *deed) && deed_is_by(world, *deed, player))
        return true;
    return command->deed ? error_set(error, "deed %u is not one of yours that still stands",
                                     (Id)command->deed)
                         : error_set(error, "you have nothing to undo");
}

static bool is_open(const World *world, Row deed)
{
    return world->deed.state[deed] == DEED_OPEN &&
           world_day(world) < world->deed.day[deed] + DEED_OPEN_DAYS;
}

/* Free it either way. */
static bool open_reversal(Reversal *reversal, const World *world, Id deed, Error *error)
{
    Map firsts = relics_by_deed(world);
    bool ok = reversal_open(reversal, world, deed, &firsts, error);
    map_free(&firsts);
    return ok;
}

/* The building that taking the deed back would remove, or NO_ROW. */
static Row building_built(const Reversal *reversal, const World *world)
{
    const Relic *relic = reversal_first(reversal, TABLE_building, CHANGE_ADDED);
    return relic ? find_of(world, building, relic->id) : NO_ROW;
}

static void warn_of_undoing(const World *world, Id deed, Outcome *outcome)
{
    Selection built = {0};
    FOR_ROWS (link, &world->link) {
        if (world->link.deed[link] == deed)
            selection_add(&built, whole_link(world, link, 1));
    }
    warn_of_removal(world, &built, outcome);
    vec_free(&built);
}

static bool check_reversal(const World *world, Row deed, Outcome *outcome)
{
    const char *name = text_of(world, deed, command, deed);
    const char *words = text_of(world, deed, summary, deed);
    Reversal reversal;
    bool ok = open_reversal(&reversal, world, world->deed.rows.id[deed], &outcome->error) &&
              reversal_check(&reversal, world, &outcome->error);
    if (ok) {
        outcome_accept(outcome, "your %s taken back: %.*s", name, summary_before_warning(words),
                       words);
        if (building_built(&reversal, world) != NO_ROW)
            occupiers_name(world, building_built(&reversal, world), outcome);
        warn_of_undoing(world, reversal.deed, outcome);
        double refund = closures_share_left(&reversal, world);
        if (refund < 0.995)
            outcome_accept(outcome, "%s; %.0f%% is refunded", outcome->summary, 100 * refund);
    }
    reversal_free(&reversal);
    if (ok)
        outcome_accept(outcome, "%s%s", outcome->summary, outcome->warning);
    return ok || error_context(&outcome->error, "your %s cannot be undone", name);
}

/* Undo never passes over a deed by itself, so a refusal says how to. */
static bool offer_earlier(const World *world, Row deed, Outcome *outcome)
{
    Row earlier = deed_before(world, outcome->player, deed);
    Error why = outcome->error;
    return earlier != NO_ROW && is_open(world, earlier) &&
           error_set(&outcome->error, "%s; `undo deed=%u` is for your %s before it", why.text,
                     world->deed.rows.id[earlier], text_of(world, deed, command, earlier));
}

bool check_undo(const World *world, const UndoCommand *command, Outcome *outcome)
{
    Row deed, steward = steward_named(world, outcome->player);
    if (!find_deed(world, outcome->player, command, &deed, &outcome->error))
        return false;
    const char *name = text_of(world, deed, command, deed);
    if (!is_open(world, deed))
        error_set(&outcome->error, "your %s of day %u can no longer be undone, as %s", name,
                  world->deed.day[deed],
                  world->deed.state[deed] == DEED_PAID && world->deed.price_cents[deed]
                      ? "the builders have been paid"
                      : "its second midnight has passed");
    else if (outcome->role != ROLE_HOST && !world->deed.company[deed] &&
             (steward == NO_ROW || world->steward.district[steward] != world->deed.district[deed]))
        error_set(&outcome->error, "your %s was for a district that is no longer yours", name);
    else if (check_reversal(world, deed, outcome))
        return true;
    return offer_earlier(world, deed, outcome);
}

static Row last_undone(const World *world, const char *player)
{
    const DeedTable *deed = &world->deed;
    Row last = NO_ROW;
    FOR_ROWS (row, deed) {
        if (deed->state[row] == DEED_UNDONE && deed_is_by(world, row, player) &&
            (last == NO_ROW || deed->undone_tick[row] > deed->undone_tick[last]))
            last = row;
    }
    return last;
}

void apply_undo(const Scene *scene, const UndoCommand *command)
{
    World *world = scene->world;
    Row deed;
    Reversal reversal;
    Error error;
    bool ok = find_deed(world, scene->player.name, command, &deed, &error) &&
              open_reversal(&reversal, world, world->deed.rows.id[deed], &error) &&
              reversal_check(&reversal, world, &error);
    assert(ok);

    /* Those whom this puts out become the undone deed's relics, for a redo to bring back. */
    Row building = building_built(&reversal, world);
    Before *before = NULL;
    reversal_refund(&reversal, world);
    if (building != NO_ROW) {
        before = relics_begin(world, WATCH_DISTRICTS);
        relics_watch_occupiers(before, world, building);
    }
    Row last = last_undone(world, scene->player.name);
    int64_t soonest = last == NO_ROW ? 1 : world->deed.undone_tick[last] + 1;
    world->deed.undone_tick[deed] = world_tick(world) > soonest ? world_tick(world) : soonest;
    world->deed.state[deed] = DEED_UNDONE;
    Rollback rollback = {.world = world};
    reversal_apply(&reversal, &rollback);
    rollback_end(&rollback);
    if (before)
        relics_end(world, before, reversal.deed);
    reversal_free(&reversal);
}

/* Whether a deed that names this row would have its site here. */
static bool is_at(const World *world, TableId table, Row row, Point site)
{
    if (table == TABLE_link)
        return segment_distance(link_segment(world, row), site) < SAME_PLACE_M;
    Point point;
    return place_point(world, table, world_table(world, table)->id[row], &point) &&
           point_distance(point, site) < SAME_PLACE_M;
}

/* What an earlier redo has built again has a new id, and is found by its place. */
static void follow_new_ids(const World *world, Point site, Command *command)
{
    FOR_EACH (parameter, command_info(command->kind)) {
        TableId places = place_table(parameter->subject);
        if (places == TABLES)
            continue;
        int64_t *id = command_value(command, parameter);
        if (!*id)
            continue;
        const Table *table = world_table(world, places);
        for (Row row = table->end; table_find(table, (Id)*id) == NO_ROW && row-- > 0;) {
            if (table->id[row] > *id && is_at(world, places, row, site))
                *id = table->id[row];
        }
    }
}

static bool check_again(const World *world, Player player, Command *command, Outcome *outcome)
{
    Row row = last_undone(world, player.name);
    if (row == NO_ROW)
        return error_set(&outcome->error, "you have nothing to redo");
    if (!command_from_json(command, text_of(world, deed, command, row),
                           text_of(world, deed, args, row), &outcome->error))
        return false;
    if (!command_has(command, CMD_DEED))
        return error_set(&outcome->error, "deed %u is damaged", world->deed.rows.id[row]);
    follow_new_ids(world, deed_site(world, row), command);
    return command_check(world, player, command, outcome);
}

bool check_redo(const World *world, const RedoCommand *command, Outcome *outcome)
{
    (void)command;
    Command again;
    return check_again(world, (Player){outcome->player, outcome->role}, &again, outcome);
}

static void bring_back_occupiers(World *world, Id undone, Row building)
{
    Reversal reversal;
    Rollback rollback = {.world = world};
    if (open_reversal(&reversal, world, undone, &(Error){""}))
        occupiers_return(&reversal, &rollback, building);
    reversal_free(&reversal);
    rollback_end(&rollback);
}

/* It is recorded as a new deed, in place of the undone one. */
void apply_redo(const Scene *scene, const RedoCommand *command)
{
    (void)command;
    World *world = scene->world;
    Command again;
    bool ok = check_again(world, scene->player, &again, scene->outcome);
    assert(ok);
    Id undone = world->deed.rows.id[last_undone(world, scene->player.name)],
       built = world->building.rows.next_id;
    deed_do(*scene, &again, true);
    if (find_of(world, deed, undone) == NO_ROW)
        return;
    if (find_of(world, building, built) != NO_ROW)
        bring_back_occupiers(world, undone, row_of(world, building, built));
    deed_forget(world, row_of(world, deed, undone));
}
