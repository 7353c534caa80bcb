#include "command/reversal.h"
#include "command/deeds.h"
#include "sim/land/lots.h"
#include "sim/land/premises.h"
#include "sim/people/households.h"
#include "sim/travel/buses.h"
#include "world/row_image.h"
#include <string.h>

static bool read_relic(Reversal *reversal, const World *world, Row row)
{
    static const TableId kept[] = {TABLE_node,     TABLE_link,     TABLE_turn_ban, TABLE_bus_line,
                                   TABLE_bus_stop, TABLE_building, TABLE_plot};
    Relic relic = {TABLES, world->relic.row_id[row], world->relic.change[row], NO_ROW,
                   text_of(world, relic, became, row)};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if (strcmp(table_info(kept[i])->name, text_of(world, relic, table_name, row)) == 0)
            relic.table = kept[i];
    }
    if (relic.table == TABLES || relic.id >= world_table(world, relic.table)->next_id ||
        reversal_find(reversal, relic.table, relic.id))
        return false;
    Table *old = world_table(reversal->old, relic.table);
    if (relic.change != CHANGE_ADDED &&
        !row_from_image(old, relic.was = table_add(old), text_of(world, relic, was, row)))
        return false;
    vec_push(&reversal->relics, relic);
    map_set(&reversal->touched, map_key(relic.table, relic.id), (uint32_t)reversal->relics.count);
    return true;
}

bool reversal_open(Reversal *reversal, const World *world, Row deed, Error *error)
{
    *reversal = (Reversal){.deed = world->deed.rows.id[deed], .old = world_new()};
    FOR_ROWS (row, &world->relic) {
        if (world->relic.deed[row] == reversal->deed && !read_relic(reversal, world, row))
            return error_set(error, "its record, relic %u, is damaged", world->relic.rows.id[row]);
    }
    return reversal->relics.count > 0 || error_set(error, "it changed nothing on the map");
}

void reversal_free(Reversal *reversal)
{
    world_free(reversal->old);
    vec_free(&reversal->relics);
    map_free(&reversal->touched);
}

/* The caller frees them. */
static PointList old_stops(const Reversal *reversal)
{
    PointList stops = {0};
    FOR_ROWS (row, &reversal->old->bus_stop)
        vec_push(&stops,
                 (Point){reversal->old->bus_stop.x_m[row], reversal->old->bus_stop.y_m[row]});
    return stops;
}

static bool check_relic(const Reversal *reversal, const Relic *relic, const World *world,
                        Error *error)
{
    Row now = table_find(world_table(world, relic->table), relic->id);
    if (relic->table == TABLE_building && relic->change == CHANGE_ADDED)
        return now == NO_ROW ? error_set(error, "the building has since gone")
                             : households_can_rehouse(world, now, error);
    if (relic->table == TABLE_building) {
        Obstacle obstacle =
            reversal->old->building.osm_id[relic->was]
                ? land_obstacle_amid(world, building_footprint(reversal->old, relic->was))
                : land_obstacle(world, building_footprint(reversal->old, relic->was));
        return (now == NO_ROW && !obstacle.id) ||
               error_set(error, "%s %u now stands there", table_info(obstacle.table)->name,
                         obstacle.id);
    }
    if (relic->table != TABLE_bus_line)
        return true;
    if (relic->change == CHANGE_ADDED)
        return now != NO_ROW || error_set(error, "the line has since closed");
    PointList stops = old_stops(reversal);
    double loop_s;
    bool ok = stops.count >= 2
                  ? bus_line_check(world, (Points){stops.items, stops.count}, &loop_s, error)
                  : error_set(error, "the line has no stops");
    vec_free(&stops);
    return ok;
}

static bool touches_roads(const Reversal *reversal)
{
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_node || relic->table == TABLE_link)
            return true;
    }
    return false;
}

bool reversal_check(const Reversal *reversal, const World *world, bool forced, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        if (!check_relic(reversal, relic, world, error))
            return false;
    }
    return !touches_roads(reversal) || roads_can_reverse(reversal, world, forced, error);
}

/* It comes back empty. */
static void restore_building(const Reversal *reversal, const Relic *relic, World *world)
{
    BuildingTable *building = &world->building;
    char *image = row_image(&reversal->old->building.rows, relic->was);
    Row row = table_restore(&building->rows, relic->id);
    row_from_image(&building->rows, row, image);
    free(image);
    Point centre = point_round_cm(ring_centre(building_footprint(world, row)));
    building->x_m[row] = centre.x;
    building->y_m[row] = centre.y;
    building->district[row] = district_at(world, centre) + 1;
    building_lay(world, row);
    building_register(world, row);
    building_commission(world, row);
}

static void reverse_relic(const Reversal *reversal, const Relic *relic, World *world)
{
    const World *old = reversal->old;
    Row now = table_find(world_table(world, relic->table), relic->id);
    bool added = relic->change == CHANGE_ADDED;
    if (relic->table == TABLE_building && added) {
        building_demolish(world, now);
    } else if (relic->table == TABLE_building) {
        restore_building(reversal, relic, world);
    } else if (relic->table == TABLE_plot && added && now != NO_ROW) {
        plot_set(world, (Square){world->plot.x[now], world->plot.y[now]}, ZONE_NONE);
    } else if (relic->table == TABLE_plot && !added) {
        plot_restore(world, relic->id, (Square){old->plot.x[relic->was], old->plot.y[relic->was]},
                     old->plot.zone[relic->was]);
    } else if (relic->table == TABLE_bus_line && added) {
        bus_line_close(world, relic->id);
    } else if (relic->table == TABLE_bus_line) {
        PointList stops = old_stops(reversal);
        bus_line_open(world, text_of(old, bus_line, name, relic->was),
                      (Points){stops.items, stops.count}, old->bus_line.buses[relic->was]);
        vec_free(&stops);
    }
}

void reversal_apply(const Reversal *reversal, World *world)
{
    if (touches_roads(reversal)) {
        roads_reverse(reversal, world);
        deed_follow_roads(world, reversal->deed);
    }
    /* What the deed added goes first, to make room for what it removed. */
    for (size_t i = reversal->relics.count; i-- > 0;)
        reverse_relic(reversal, &reversal->relics.items[i], world);
    FOR_ROWS (row, &world->relic) {
        if (world->relic.deed[row] == reversal->deed)
            table_remove(&world->relic.rows, row);
    }
    world_settle(world);
}
