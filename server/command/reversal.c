#include "command/reversal.h"
#include "command/deeds.h"
#include "command/relics.h"
#include "sim/land/lots.h"
#include "sim/land/premises.h"
#include "sim/life/households.h"
#include "sim/life/plans/planning.h"
#include "sim/life/staffing.h"
#include "world/row_image.h"
#include <string.h>

static TableId table_among(const char *name, const TableId *tables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(table_info(tables[i])->name, name) == 0)
            return tables[i];
    }
    return TABLES;
}

/* Relics point into their table's heap, which settling the world may move. */
static void find_images(Relic *relic, const World *world)
{
    Row row = row_of(world, relic, relic->own_id);
    relic->before = text_of(world, relic, was, row);
    relic->after = text_of(world, relic, became, row);
}

static bool read_relic(Reversal *reversal, const World *world, Row row)
{
    static const TableId whole[] = {
        TABLE_track_node, TABLE_track,    TABLE_station, TABLE_link,
        TABLE_node,       TABLE_turn_ban, LINE_TABLES,   TABLE_building,
        TABLE_plot,       TABLE_shutdown, TABLE_company, TABLE_stock,
        TABLE_school,     TABLE_closure,  TABLE_area,    TABLE_car_park};
    static const TableId in_part[] = {TABLE_person, TABLE_household, TABLE_district};
    const char *name = text_of(world, relic, table_name, row);
    TableId kept_whole = table_among(name, whole, COUNT_OF(whole));
    Relic relic = {
        .own_id = world->relic.rows.id[row],
        .table = kept_whole == TABLES ? table_among(name, in_part, COUNT_OF(in_part)) : kept_whole,
        .id = world->relic.row_id[row],
        .change = world->relic.change[row],
        .was = NO_ROW,
    };
    if (relic.table == TABLES || relic.id >= world_table(world, relic.table)->next_id ||
        reversal_find(reversal, relic.table, relic.id))
        return false;
    find_images(&relic, world);
    Table *old = world_table(reversal->old, relic.table);
    /* The other sites of a firm are kept in part. */
    bool is_site = relic.table == TABLE_company && relic.change == CHANGE_ALTERED;
    if (kept_whole != TABLES && relic.change != CHANGE_ADDED && !is_site &&
        !row_from_image(old, relic.was = table_add(old), relic.before))
        return false;
    vec_push(&reversal->relics, relic);
    map_set(&reversal->touched, map_key(relic.table, relic.id), (uint32_t)reversal->relics.count);
    reversal->tables[relic.table] = true;
    return true;
}

bool reversal_open(Reversal *reversal, const World *world, Id deed, const Map *firsts, Error *error)
{
    *reversal = (Reversal){.deed = deed, .old = world_new()};
    for (Id id = map_get(firsts, deed);; id++) {
        Row row = find_of(world, relic, id);
        if (row == NO_ROW || world->relic.deed[row] != deed)
            break;
        if (!read_relic(reversal, world, row))
            return error_set(error, "its record, relic %u, is damaged", id);
    }
    bool doses = strcmp(text_of(world, deed, command, row_of(world, deed, deed)), "vaccinate") == 0;
    return reversal->relics.count > 0 ||
           error_set(error, doses ? "the doses have been given"
                                  : "the town has no record of what it changed");
}

void reversal_free(Reversal *reversal)
{
    world_free(reversal->old);
    vec_free(&reversal->relics);
    map_free(&reversal->touched);
}

const Relic *reversal_first(const Reversal *reversal, TableId table, Change change)
{
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == table && relic->change == change)
            return relic;
    }
    return NULL;
}

double relic_rise(const Relic *relic, const char *column)
{
    return image_number(relic->after, column) - image_number(relic->before, column);
}

Row relic_put_back(const Relic *relic, World *world)
{
    Table *table = world_table(world, relic->table);
    Row row = table_find(table, relic->id);
    row = row == NO_ROW ? table_restore(table, relic->id) : row;
    row_from_image(table, row, relic->before);
    return row;
}

static bool check_relic(const Reversal *reversal, const Relic *relic, const World *world,
                        Error *error)
{
    if (relic->table != TABLE_building)
        return true;
    Row now = find_of(world, building, relic->id);
    if (relic->change == CHANGE_ADDED)
        return now == NO_ROW ? error_set(error, "the building has since gone")
                             : households_can_rehouse(world, now, error);
    if (now != NO_ROW)
        return error_set(error, "building %u is back already", relic->id);
    Obstacle obstacle =
        building_is_mapped(reversal->old, relic->was)
            ? land_obstacle_amid(world, building_footprint(reversal->old, relic->was))
            : land_obstacle(world, building_footprint(reversal->old, relic->was));
    return !obstacle.id ||
           error_set(error, "%s %u now stands there", obstacle_name(obstacle), obstacle.id);
}

static bool touches_lines(const Reversal *reversal)
{
    bool any = false;
    for (TableId table = 0; table < TABLES; table++)
        any |= reversal->tables[table] && table_is_of_lines(table);
    return any;
}

static bool touches_roads(const Reversal *reversal)
{
    return reversal->tables[TABLE_node] || reversal->tables[TABLE_link] ||
           reversal->tables[TABLE_closure];
}

/* The money that a company's closing moved goes back with the company. */
static bool touches_budget(const Reversal *reversal)
{
    return reversal->tables[TABLE_district] && !reversal->tables[TABLE_company];
}

static bool touches_tracks(const Reversal *reversal)
{
    return reversal->tables[TABLE_track_node] || reversal->tables[TABLE_track] ||
           reversal->tables[TABLE_station];
}

static bool needs_settled_roads(const Reversal *reversal)
{
    return reversal->tables[TABLE_building] || reversal->tables[TABLE_car_park] ||
           touches_lines(reversal) || touches_tracks(reversal) || reversal->tables[TABLE_company] ||
           reversal->tables[TABLE_school];
}

void rollback_prepare(Rollback *rollback, const Reversal *reversal)
{
    if (!rollback->road_deed || !needs_settled_roads(reversal))
        return;
    roads_end_works(rollback);
    census_free(&rollback->households);
    rollback->households = (Census){0};
    FOR_EACH (relic, &reversal->relics)
        find_images(relic, rollback->world);
}

bool reversal_check(Reversal *reversal, const World *world, Error *error)
{
    if (touches_roads(reversal) && needs_settled_roads(reversal))
        return error_set(error, "its record is damaged");
    FOR_EACH (relic, &reversal->relics) {
        if (!check_relic(reversal, relic, world, error))
            return false;
    }
    return (!touches_roads(reversal) || roads_can_reverse(reversal, world, error)) &&
           (!touches_budget(reversal) || budget_can_reverse(reversal, world, error)) &&
           lines_can_reverse(reversal, world, error) &&
           (!touches_tracks(reversal) || tracks_can_reverse(reversal, world, error)) &&
           closures_can_reverse(reversal, world, error) &&
           car_parks_can_reverse(reversal, world, error) &&
           school_can_reverse(reversal, world, error);
}

static void restore_building(const Reversal *reversal, const Relic *relic, Rollback *rollback)
{
    World *world = rollback->world;
    BuildingTable *building = &world->building;
    Row row = relic_put_back(relic, world);
    building_lay(world, row);
    building_register(world, row);
    occupiers_return(reversal, rollback, row);
    if (building->kind[row] != BUILDING_SCHOOL || !building->company[row])
        building_commission(world, row);
}

static void reverse_relic(const Reversal *reversal, const Relic *relic, Rollback *rollback)
{
    World *world = rollback->world;
    const World *old = reversal->old;
    Row now = table_find(world_table(world, relic->table), relic->id);
    bool added = relic->change == CHANGE_ADDED;
    if (relic->table == TABLE_building && added)
        building_demolish(world, now);
    else if (relic->table == TABLE_building)
        restore_building(reversal, relic, rollback);
    else if (relic->table == TABLE_plot && added && now != NO_ROW)
        plot_set(world, (Square){world->plot.x[now], world->plot.y[now]}, ZONE_NONE);
    else if (relic->table == TABLE_plot && !added)
        plot_restore(world, relic->id, (Square){old->plot.x[relic->was], old->plot.y[relic->was]},
                     old->plot.zone[relic->was]);
}

void reversal_refund(const Reversal *reversal, World *world)
{
    Row deed = row_of(world, deed, reversal->deed);
    if (world->deed.state[deed] == DEED_OPEN)
        deed_refund(world, deed, closures_share_left(reversal, world));
}

void reversal_apply(const Reversal *reversal, Rollback *rollback)
{
    World *world = rollback->world;
    if (touches_roads(reversal))
        roads_reverse(reversal, rollback);
    if (touches_budget(reversal))
        budget_reverse(reversal, rollback);
    if (touches_lines(reversal))
        lines_reverse(reversal, world);
    if (touches_tracks(reversal))
        tracks_reverse(reversal, world);
    closures_reverse(reversal, rollback);
    car_parks_reverse(reversal, world);
    school_reverse(reversal, rollback);
    /* What the deed added goes first, to make room for what it removed. */
    for (size_t i = reversal->relics.count; i-- > 0;)
        reverse_relic(reversal, &reversal->relics.items[i], rollback);
    FOR_EACH (relic, &reversal->relics)
        table_remove(&world->relic.rows, row_of(world, relic, relic->own_id));
}

void rollback_end(Rollback *rollback)
{
    if (rollback->road_deed)
        roads_end_works(rollback);
    census_free(&rollback->households);
    if (rollback->restaff)
        town_restaff(rollback->world);
    if (rollback->replan)
        plans_mend(rollback->world);
    world_settle(rollback->world);
}
