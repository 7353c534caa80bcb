#include "sim/land/ageing.h"
#include "base/luck.h"
#include "sim/land/demand.h"
#include "sim/land/lots.h"
#include "sim/land/premises.h"
#include "sim/land/value.h"

static void densify(World *world, Row row)
{
    BuildingTable *building = &world->building;
    Luck luck = luck_today(world, "densifying", building->rows.id[row]);
    int floors = land_floors_worth(building->land_value[row]);
    if (building->floors[row] >= floors || !world->demand.wanted[BUILDING_HOUSE] ||
        !luck_chance(&luck, per_day(world, world->rules->land.densifying_per_year)))
        return;
    uint32_t places = building_places(world, row);
    /* It is let afresh at the next review. */
    building->rent_cents[row] = 0;
    building->kind[row] = BUILDING_APARTMENTS;
    building_raise(world, row, (int)least(building->floors[row] + 2, floors));
    demand_meet(world, row, (uint32_t)most((double)building_places(world, row) - places, 0));
}

void land_age(World *world)
{
    BuildingTable *building = &world->building;
    double patience_days =
        world->rules->land.abandoned_after_years * world->rules->clock.days_per_year;
    FOR_ROWS (row, building) {
        if (building->residents[row] || building->company[row]) {
            building->empty_days[row] = 0;
            if (building->residents[row])
                densify(world, row);
            continue;
        }
        bool lapses = building->state[row] == STATE_OPEN ||
                      (building->state[row] == STATE_ABANDONED && !building_is_mapped(world, row));
        if (!lapses || zone_for(building->kind[row]) == ZONE_NONE || !world->person.rows.count)
            continue;
        building->empty_days[row] += building->empty_days[row] < INT32_MAX;
        if (building->empty_days[row] <= patience_days)
            continue;
        if (building->state[row] == STATE_OPEN)
            building_set_state(world, row, STATE_ABANDONED);
        else
            building_demolish(world, row);
    }
}
