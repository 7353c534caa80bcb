/* Takes back the building, the removal and the fee of a car park. */
#include "command/reversal.h"
#include "sim/land/premises.h"
#include "world/parking.h"
#include "world/row_image.h"

/* A map's own buildings and roads may have been on it all along. */
static bool ground_is_free(const Reversal *reversal, const Relic *area, const Relic *car_park,
                           const World *world, Error *error)
{
    Points outline = area_outline(reversal->old, area->was);
    Obstacle obstacle = reversal->old->car_park.osm_id[car_park->was]
                            ? land_added_on(world, outline)
                            : land_obstacle(world, outline);
    return !obstacle.id ||
           error_set(error, "%s %u now stands there", obstacle_name(obstacle), obstacle.id);
}

bool car_parks_can_reverse(const Reversal *reversal, const World *world, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_area && relic->change == CHANGE_REMOVED &&
            find_of(world, area, relic->id) != NO_ROW)
            return error_set(error, "its ground is back already");
        if (relic->table != TABLE_car_park)
            continue;
        Row now = find_of(world, car_park, relic->id);
        if (relic->change != CHANGE_REMOVED && now == NO_ROW)
            return error_set(error, "the car park has since gone");
        if (relic->change == CHANGE_ALTERED &&
            world->car_park.fee_cents[now] != image_number(relic->after, "fee_cents"))
            return error_set(error, "its fee has since been changed");
        if (relic->change != CHANGE_REMOVED)
            continue;
        if (now != NO_ROW)
            return error_set(error, "the car park is back already");
        Id ground = reversal->old->car_park.area[relic->was];
        const Relic *area = reversal_find(reversal, TABLE_area, ground);
        if (ground && (!area || area->change != CHANGE_REMOVED))
            return error_set(error, "its record is damaged");
        if (area && !ground_is_free(reversal, area, relic, world, error))
            return false;
    }
    return true;
}

void car_parks_reverse(const Reversal *reversal, World *world)
{
    FOR_EACH (relic, &reversal->relics) {
        bool removed = relic->change == CHANGE_REMOVED;
        if (relic->table == TABLE_area && removed)
            area_lay(world, relic_put_back(relic, world));
        if (relic->table != TABLE_car_park)
            continue;
        if (removed)
            car_park_lay(world, relic_put_back(relic, world));
        else if (relic->change == CHANGE_ADDED)
            car_park_demolish(world, row_of(world, car_park, relic->id));
        else
            world->car_park.fee_cents[row_of(world, car_park, relic->id)] =
                reversal->old->car_park.fee_cents[relic->was];
    }
}
