#include "command/deeds.h"
#include "command/authority.h"
#include "command/relics.h"
#include "sim/economy/market.h"
#include "sim/land/lots.h"
#include "sim/land/reach.h"
#include <stdio.h>
#include <string.h>

enum {
    DEEDS_KEPT_DAYS = 60,
    DEEDS_MAX = 20000,
};

/* What `borough apply` builds is paid for from outside, as far as the treasury falls short. */
static bool is_subsidised(const char *player)
{
    return strcmp(player, HOST_NAME) == 0;
}

static bool check_stores(const World *world, Outcome *outcome, Text *price)
{
    Cost cost = outcome->cost;
    double materials = world->district.materials[outcome->district],
           shifts = world->district.labour_days[outcome->district];
    text_append(price, "%.2f materials and %.1f shifts", cost.materials, cost.labour_days);
    return (cost.materials <= materials && cost.labour_days <= shifts) ||
           is_subsidised(outcome->player) ||
           error_set(&outcome->error, "it takes %s, and %s has %.2f and %.1f", price->items,
                     text_of(world, district, name, outcome->district), materials, shifts);
}

static bool check_treasury(const World *world, Outcome *outcome, Text *price)
{
    int64_t cents = cost_cents(world, outcome->cost),
            held = world->district.treasury_cents[outcome->district];
    text_append(price, "%s", sum_text((double)cents).text);
    return cents <= held || is_subsidised(outcome->player) ||
           error_set(&outcome->error, "it costs %s, and %s has %s; borrow, or wait for taxes",
                     price->items, text_of(world, district, name, outcome->district),
                     sum_text((double)held).text);
}

bool deed_check_price(const World *world, Outcome *outcome)
{
    if (outcome->cost.materials + outcome->cost.labour_days == 0)
        return true;
    Text price = {0};
    bool ok = (has_money(world) ? check_treasury : check_stores)(world, outcome, &price);
    size_t used = strlen(outcome->summary);
    snprintf(outcome->summary + used, sizeof outcome->summary - used, ", for %s", price.items);
    vec_free(&price);
    return ok;
}

static void charge(World *world, Row row, const Outcome *outcome)
{
    DeedTable *deed = &world->deed;
    DistrictTable *district = &world->district;
    Row own = outcome->district;
    deed->district[row] = own + 1;
    if (has_money(world)) {
        int64_t cents = deed->price_cents[row] = cost_cents(world, outcome->cost);
        pay(world, OUTSIDE, TREASURY(own), whole_cents((double)cents - funds(world, TREASURY(own))),
            MONEY_GRANTS);
        pay(world, TREASURY(own), WORKS(own), cents, MONEY_WORKS);
        return;
    }
    deed->materials[row] = least(outcome->cost.materials, district->materials[own]);
    deed->labour_days[row] = least(outcome->cost.labour_days, district->labour_days[own]);
    district->materials[own] -= deed->materials[row];
    district->labour_days[own] -= deed->labour_days[row];
}

bool deed_is_by(const World *world, Row deed, const char *player)
{
    return strcmp(text_of(world, deed, player, deed), player) == 0;
}

void deed_refund(World *world, Row deed)
{
    Row own = world->deed.district[deed] - 1;
    pay(world, WORKS(own), TREASURY(own), world->deed.price_cents[deed], MONEY_WORKS);
    amount_add(&world->district.materials[own], world->deed.materials[deed]);
    amount_add(&world->district.labour_days[own], world->deed.labour_days[deed]);
}

/* Drops old deeds, and those that this player could have redone until now. */
static void forget_deeds(World *world, const char *player)
{
    DeedTable *deed = &world->deed;
    Row before = deed->rows.count;
    FOR_ROWS (row, deed) {
        if (deed->state[row] == DEED_UNDONE && deed_is_by(world, row, player))
            deed->state[row] = DEED_REVERTED;
        if (deed->state[row] != DEED_OPEN &&
            (deed->day[row] + DEEDS_KEPT_DAYS < world_day(world) || deed->rows.count > DEEDS_MAX))
            table_remove(&deed->rows, row);
    }
    FOR_ROWS (row, &world->relic) {
        if (deed->rows.count < before && find_of(world, deed, world->relic.deed[row]) == NO_ROW)
            table_remove(&world->relic.rows, row);
    }
}

static Row record(World *world, const Command *command, const Outcome *outcome)
{
    DeedTable *deed = &world->deed;
    forget_deeds(world, outcome->player);
    char *args = command_to_json(command), summary[sizeof outcome->summary];
    text_clean(summary, sizeof summary, outcome->summary);
    Row row = table_add(&deed->rows);
    deed->player[row] = table_store_text(&deed->rows, outcome->player);
    deed->command[row] = table_store_text(&deed->rows, command_info(command->kind)->name);
    deed->args[row] = table_store_text(&deed->rows, args);
    deed->summary[row] = table_store_text(&deed->rows, summary);
    deed->x_m[row] = round_cm(outcome->site.x);
    deed->y_m[row] = round_cm(outcome->site.y);
    free(args);
    return row;
}

void deed_follow_roads(World *world, Id deed)
{
    Row row = row_of(world, deed, deed);
    reach_update(world, deed);
    plots_refresh(world, box_around((Point){world->deed.x_m[row], world->deed.y_m[row]}, 300));
}

static bool changes_roads(CommandKind kind)
{
    switch (kind) {
#define COMMAND(name, ...) case COMMAND_##name:
#include "protocol/commands/roads.def"
#undef COMMAND
        return true;
    default:
        return false;
    }
}

void deed_do(Scene scene, const Command *command, const Outcome *outcome, Row redone)
{
    World *world = scene.world;
    Row steward = steward_named(world, scene.player.name);
    if (steward != NO_ROW)
        world->steward.active_tick[steward] = world_tick(world);
    else if (is_a_player(scene.player.name) && district_is_free(world, outcome->district))
        steward_appoint(world, scene.player.name, outcome->district);

    Row row = redone == NO_ROW ? record(world, command, outcome) : redone;
    world->deed.day[row] = world_day(world);
    world->deed.state[row] = DEED_OPEN;
    charge(world, row, outcome);
    scene.district = outcome->district;
    scene.deed = world->deed.rows.id[row];

    /* The caretaker takes nothing back. */
    bool roads = changes_roads(command->kind);
    Before *before =
        strcmp(scene.player.name, CARETAKER_NAME) == 0 ? NULL : relics_begin(world, roads);
    command_apply(&scene, command);
    world_settle(world);
    if (before)
        relics_end(world, before, scene.deed);
    if (roads)
        deed_follow_roads(world, scene.deed);
}
