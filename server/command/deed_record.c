#include "command/deed_record.h"
#include "command/authority.h"
#include "command/deeds.h"
#include "command/firms.h"
#include "command/gifts.h"
#include "command/relics.h"
#include "command/select.h"
#include "sim/economy/economy.h"
#include "sim/land/lots.h"
#include "sim/land/reach.h"
#include "sim/receivership.h"
#include "sim/roads/cut_offs.h"
#include <string.h>

/* Works this near to some that were undone may be the same ones again. */
#define SAME_SITE_M 50.0

enum {
    DEEDS_KEPT_DAYS = 60,
    DEEDS_MAX = 20000,
};

bool deed_check_price(const World *world, Outcome *outcome)
{
    if (outcome->cost.materials + outcome->cost.labour_days == 0)
        return true;
    if (outcome->firm != NO_ROW)
        return firm_quote(world, outcome->firm, (double)cost_cents(world, outcome->cost), outcome);
    Text price = {0};
    /* What `borough apply` builds is paid for from outside, as far as the treasury falls short. */
    bool ok = economy_of(world)->quote(world, outcome->district, outcome->cost, &price,
                                       &outcome->error) ||
              strcmp(outcome->player, HOST_NAME) == 0;
    outcome_accept(outcome, "%s, for %s", outcome->summary, price.items);
    vec_free(&price);
    return ok;
}

static void drop_unused_relics(World *world)
{
    FOR_ROWS (row, &world->relic) {
        Row deed = find_of(world, deed, world->relic.deed[row]);
        if (deed == NO_ROW || world->deed.state[deed] == DEED_REVERTED)
            table_remove(&world->relic.rows, row);
    }
}

void deed_forget(World *world, Row deed)
{
    table_remove(&world->deed.rows, deed);
    drop_unused_relics(world);
}

/* Drops old deeds. With a player, it ends the redo of those that they have undone. */
static void forget_old_deeds(World *world, const char *player)
{
    DeedTable *deed = &world->deed;
    bool any = false;
    FOR_ROWS (row, deed) {
        if (player && deed->state[row] == DEED_UNDONE && deed_is_by(world, row, player)) {
            deed->state[row] = DEED_REVERTED;
            any = true;
        }
        if (deed->state[row] != DEED_OPEN && !gift_is_counted(world, row) &&
            (deed->day[row] + DEEDS_KEPT_DAYS < world_day(world) || deed->rows.count > DEEDS_MAX)) {
            table_remove(&deed->rows, row);
            any = true;
        }
    }
    if (any)
        drop_unused_relics(world);
}

/* Works that are back before they have been away as long as they stood keep their first day. Or
 * undoing them and doing them again would put off paying the builders for ever. */
static uint32_t first_day(const World *world, const char *command, const Outcome *outcome)
{
    const DeedTable *deed = &world->deed;
    uint32_t day = world_day(world);
    FOR_ROWS (row, deed) {
        int64_t undone = deed->undone_tick[row];
        if (undone && world_tick(world) - undone <= undone - deed->tick[row] &&
            deed->day[row] < day && deed->district[row] == district_id(outcome->district) &&
            point_distance(deed_site(world, row), outcome->site) < SAME_SITE_M &&
            strcmp(text_of(world, deed, command, row), command) == 0)
            day = deed->day[row];
    }
    return outcome->cost.materials + outcome->cost.labour_days > 0 ? day : world_day(world);
}

static Row record(World *world, const Command *command, const Outcome *outcome)
{
    DeedTable *deed = &world->deed;
    const char *name = command_info(command->kind)->name;
    uint32_t day = first_day(world, name, outcome);
    char *args = command_to_json(command);
    Row row = table_add(&deed->rows);
    deed->player[row] = table_store_text(&deed->rows, outcome->player);
    deed->district[row] = district_id(outcome->district);
    deed->day[row] = day;
    deed->tick[row] = world_tick(world);
    deed->state[row] = DEED_OPEN;
    deed->command[row] = table_store_text(&deed->rows, name);
    deed->args[row] = table_store_text(&deed->rows, args);
    deed->summary[row] = table_store_text(&deed->rows, outcome->summary);
    deed->x_m[row] = round_cm(outcome->site.x);
    deed->y_m[row] = round_cm(outcome->site.y);
    deed->gift_to[row] = outcome->gift.cents ? district_id(outcome->gift.to) : 0;
    deed->gift_cents[row] = outcome->gift.cents;
    deed->more_demolitions[row] = outcome->more_demolitions;
    free(args);
    return row;
}

/* NULL if the deed will never be taken back, as the caretaker's are not. */
static Before *watch(const World *world, const char *player, const Command *command)
{
    if (!command_has(command, CMD_UNDO_ROADS | CMD_UNDO_TOWN) ||
        strcmp(player, CARETAKER_NAME) == 0)
        return NULL;
    Before *before =
        relics_begin(world, command_has(command, CMD_UNDO_ROADS) ? WATCH_ROADS : WATCH_TOWN);
    if (command_has(command, CMD_UNDO_OCCUPIERS)) {
        const int64_t *building = command_argument(command, USE_PLACE, SUBJECT_BUILDING);
        relics_watch_occupiers(before, world, row_of(world, building, *building));
    }
    return before;
}

static void apply_watched(const Scene *scene, const Command *command)
{
    Before *before = watch(scene->world, scene->player.name, command);
    command_apply(scene, command);
    world_settle(scene->world);
    if (before)
        relics_end(scene->world, before, scene->deed);
}

static void change_roads(Scene scene, const Command *command)
{
    World *world = scene.world;
    Selection selection;
    bool ok = command_select(world, command, &selection, &(Error){""});
    assert(ok);
    scene.selection = selection.count ? &selection : NULL;
    Box box = deed_surroundings(world, row_of(world, deed, scene.deed));
    FOR_EACH (part, &selection)
        box = box_join(box, segment_box(link_segment(world, part->link)));
    /* The check of a change to selected links has looked for what it cuts off. */
    bool harmless = scene.selection && !*scene.outcome->warning;
    Reachability before = harmless ? (Reachability){0} : reachability_find(world, NULL);
    apply_watched(&scene, command);
    cut_offs_update(world, &before, scene.deed);
    reach_update(world, scene.deed);
    plots_refresh(world, box);
    vec_free(&selection);
}

void deed_do(Scene scene, const Command *command, bool is_redo)
{
    World *world = scene.world;
    const Outcome *outcome = scene.outcome;
    Row steward = steward_named(world, scene.player.name);
    if (steward != NO_ROW)
        world->steward.active_tick[steward] = world_tick(world);
    else if (is_a_player(scene.player.name) && outcome->firm == NO_ROW &&
             district_is_free(world, outcome->district) &&
             district_lost_by(world, scene.player.name) == NO_ROW)
        steward_appoint(world, scene.player.name, outcome->district);
    if (outcome->unchanged)
        return;

    forget_old_deeds(world, is_redo ? NULL : scene.player.name);
    Row row = record(world, command, outcome);
    if (outcome->firm == NO_ROW)
        economy_of(world)->charge(world, row, outcome->cost);
    else
        deed_charge_firm(world, row, outcome->firm, outcome->cost);
    scene.district = outcome->district;
    scene.deed = world->deed.rows.id[row];

    if (command_has(command, CMD_UNDO_ROADS))
        change_roads(scene, command);
    else
        apply_watched(&scene, command);
}
