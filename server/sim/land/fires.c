#include "sim/land/fires.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/market.h"
#include "sim/economy/property.h"
#include "sim/land/demand.h"
#include "sim/land/development.h"
#include "sim/land/lots.h"
#include "sim/land/premises.h"
#include "sim/life/households.h"
#include "world/shocks.h"

static bool can_burn(const World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    return building_is_open(world, building) &&
           (zone_for(kind) != ZONE_NONE || kind == BUILDING_CLINIC);
}

/* The more that is alight, the more people have come to fight it. */
static Rows spread_from(const World *world, Row first)
{
    const ShocksRules *rules = &world->rules->shocks;
    Rows alight = {0};
    Map tried = {0};
    IdList near = {0};
    vec_push(&alight, first);
    map_add(&tried, first);
    for (size_t i = 0; i < alight.count; i++) {
        Point at = building_point(world, alight.items[i]);
        grid_find(&world->building_grid, box_around(at, rules->fire_reach_m), &near);
        FOR_EACH (id, &near) {
            Row row = row_of(world, building, *id);
            Luck luck = luck_today(world, "spreading fire", *id);
            if (can_burn(world, row) &&
                point_distance(at, building_point(world, row)) <= rules->fire_reach_m &&
                map_add(&tried, row) &&
                luck_chance(&luck, rules->fire_spread_chance / (double)(i + 1)))
                vec_push(&alight, row);
        }
    }
    vec_free(&near);
    map_free(&tried);
    return alight;
}

/* Returns whether it burnt. */
static bool burn(World *world, Row row)
{
    Error error;
    if (!households_can_rehouse(world, row, &error))
        return false;
    Cause fire = {REASON_FIRE, world->building.rows.id[row]};
    Row company = find_of(world, company, world->building.company[row]);
    demand_lose(world, row);
    property_burn(world, row);
    building_set_state(world, row, STATE_BURNT);
    set_cause(&world->building, row, fire);
    world->building.empty_days[row] = 0;
    if (company != NO_ROW)
        company_lose_premises(world, company, fire);
    building_vacate(world, row);
    return true;
}

typedef struct {
    uint32_t residents, staff;
    Id company;
    char *name;
} Occupiers;

static Occupiers occupiers_of(const World *world, Row building)
{
    Row company = find_of(world, company, world->building.company[building]);
    if (company == NO_ROW)
        return (Occupiers){.residents = world->building.residents[building]};
    return (Occupiers){0, world->company.staff[company], world->company.rows.id[company],
                       text_format("%s", text_of(world, company, name, company))};
}

static void tell_of_fire(World *world, Row first, Row shock)
{
    const ShockTable *toll = &world->shock;
    char *title = building_title(world, first);
    Text text = {0};
    text_append(&text, "Fire! %s has burnt down", title);
    if (toll->buildings[shock] > 1)
        text_append(&text, ", with %u more", toll->buildings[shock] - 1);
    if (toll->people[shock])
        text_append(&text, "; %u rehoused", toll->people[shock]);
    if (toll->company[shock])
        text_append(&text, "; %s has lost its premises and stock",
                    text_of(world, shock, name, shock));
    news_tell(world, building_district(world, first), building_point(world, first), "%s",
              text.items);
    vec_free(&text);
    free(title);
}

bool fire_start(World *world, Row building)
{
    Error error;
    if (!can_burn(world, building) || !households_can_rehouse(world, building, &error))
        return false;
    Rows alight = spread_from(world, building);
    /* Counted first, as some may be rehoused next door and have to move again. */
    Occupiers *occupiers = memory_new(alight.count, sizeof *occupiers);
    for (size_t i = 0; i < alight.count; i++)
        occupiers[i] = occupiers_of(world, alight.items[i]);

    ShockTable *shock = &world->shock;
    Row row = shock_record(world, SHOCK_FIRE);
    shock->building[row] = world->building.rows.id[building];
    shock->district[row] = world->building.district[building];
    uint32_t most_staff = 0;
    for (size_t i = 0; i < alight.count; i++) {
        const Occupiers *lost = &occupiers[i];
        if (burn(world, alight.items[i])) {
            shock->buildings[row]++;
            shock->people[row] += lost->residents;
            shock->jobs[row] += lost->staff;
            if (lost->company && lost->staff >= most_staff) {
                most_staff = lost->staff;
                shock->company[row] = lost->company;
                shock->name[row] = table_store_text(&shock->rows, lost->name);
            }
        }
        free(lost->name);
    }
    tell_of_fire(world, building, row);
    free(occupiers);
    vec_free(&alight);
    return true;
}

/* It draws among all the ids ever given, so a tick costs nothing for the buildings that are spared.
 */
void fires_break_out(World *world)
{
    const ShocksRules *rules = &world->rules->shocks;
    if (!rules->enabled)
        return;
    uint32_t ids = world->building.rows.next_id - 1;
    double due = per_day(world, rules->fires_per_year) * ids / world->world.day_ticks[0];
    Luck luck = luck_for(world_seed(world), "fire", 0, (uint64_t)world_tick(world));
    for (int count = (int)(due + luck_share(&luck)); count > 0; count--) {
        Row row = find_of(world, building, luck_below(&luck, ids) + 1);
        if (row != NO_ROW && (world->building.residents[row] || world->building.company[row]))
            fire_start(world, row);
    }
}

void ruins_review(World *world)
{
    const ShocksRules *rules = &world->rules->shocks;
    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        if (building->state[row] != STATE_BURNT)
            continue;
        BuildingKind kind = building_is_home(world, row) ? BUILDING_HOUSE : building->kind[row];
        building->empty_days[row] += building->empty_days[row] < INT32_MAX;
        if (zone_for(kind) != ZONE_NONE && world->demand.wanted[kind] &&
            building_is_served(world, row)) {
            building->empty_days[row] = 0;
            site_begin(world, row, rules->rebuilding_share);
        } else if (per_day(world, building->empty_days[row]) > rules->ruin_years &&
                   building->parts_m2[row] == 0) {
            building_demolish(world, row);
        }
    }
}
