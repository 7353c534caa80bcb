#include "world/world.h"
#include "world/cars.h"
#include "world/catalogues.h"
#include "world/check.h"
#include "world/closures.h"
#include "world/disease.h"
#include "world/land.h"
#include "world/planner.h"
#include "world/plans.h"
#include "world/prices.h"
#include "world/records.h"
#include "world/riders.h"
#include "world/roads.h"
#include "world/routing.h"
#include "world/society.h"
#include "world/transit.h"
#include "world/walks.h"
#include "world/week.h"

enum {
    EDITS_MAX = 256,
    SPARE_PARTS = 64, /* The world goes on growing while room is made for its copy. */
    FOUNDERS_PER_SHORT_DAY = 5000,
    SHORT_DAY_TICKS = 14400,
};

Table *world_table(const World *world, TableId table)
{
    static const size_t offsets[] = {
#define TABLE(name, ...) offsetof(World, name),
#include "schema/tables.def"
#undef TABLE
    };
    return (Table *)((const char *)world + offsets[table]);
}

World *world_new(void)
{
    World *world = memory_new(1, sizeof *world);
    for (TableId table = 0; table < TABLES; table++)
        table_init(world_table(world, table), table_info(table));
    world->graph.stale = world->railway.stale = true;
    world->transit.planner = memory_new(1, sizeof *world->transit.planner);
    return world;
}

WorldSize world_size(const World *world)
{
    WorldSize size;
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        size.tables[id] = (TableSize){table->end + table->end / SPARE_PARTS,
                                      table->heap.count + table->heap.count / SPARE_PARTS};
    }
    return size;
}

World *world_make_room(const WorldSize *size)
{
    World *room = world_new();
    for (TableId table = 0; table < TABLES; table++)
        table_make_room(world_table(room, table), size->tables[table]);
    return room;
}

void world_copy_into(World *copy, const World *world)
{
    for (TableId table = 0; table < TABLES; table++)
        table_copy(world_table(copy, table), world_table(world, table));
    copy->rules = memory_copy(world->rules, sizeof *world->rules);
}

World *world_copy_tables(const World *world)
{
    World *copy = world_new();
    world_copy_into(copy, world);
    return copy;
}

void world_free(World *world)
{
    if (!world)
        return;
    for (TableId table = 0; table < TABLES; table++)
        table_free(world_table(world, table));
    free(world->rules);
    graph_free(&world->graph);
    network_free(&world->network);
    network_free(&world->spare_network);
    routing_free(world->routing);
    air_free(&world->air);
    railway_free(&world->railway);
    planner_clear(world->transit.planner);
    free(world->transit.planner);
    transit_indexes_free(&world->transit);
    vec_free(&world->departures);
    vec_free(&world->outsiders_due);
    vec_free(&world->dispatches);
    map_free(&world->plot_ids);
    map_free(&world->walk_ids);
    map_free(&world->traveller_ids);
    vec_free(&world->crossings_due);
    vec_free(&world->crossings_now);
    map_free(&world->immunity_ids);
    map_free(&world->journey_sum_ids);
    map_free(&world->link_traffic_ids);
    map_free(&world->shutdown_ids);
    grid_free(&world->link_grid);
    grid_free(&world->building_grid);
    grid_free(&world->area_grid);
    grid_free(&world->car_park_grid);
    map_free(&world->parked);
    vec_free(&world->charges);
    map_free(&world->stock_ids);
    vec_free(&world->agenda);
    vec_free(&world->edits);
    free(world);
}

void world_begin_clock(World *world, uint32_t founders)
{
    uint32_t day_ticks = (uint32_t)world->rules->clock.day_ticks;
    if (day_ticks == 0)
        day_ticks = (uint32_t)clamp((double)founders * SHORT_DAY_TICKS / FOUNDERS_PER_SHORT_DAY,
                                    SHORT_DAY_TICKS, TRUE_DAY_TICKS);
    world->world.day_ticks[0] = day_ticks;
    world->world.day_tick[0] = (uint32_t)ceil(ticks_in(world, world->rules->clock.starts));
}

World *world_begin(const RuleBook *rules, int64_t seed, uint32_t founders, Error *error)
{
    World *world = world_new();
    if (!world_set_rules(world, rules, error)) {
        world_free(world);
        return NULL;
    }
    catalogues_extend(world);
    styles_begin(world);

    table_add(&world->world.rows);
    world->world.seed[0] = seed;
    world_begin_clock(world, founders);
    world->world.wage_cents[0] = first_wage_cents(world);
    world->world.appetite[0] = 1;
    society_begin(world);
    return world;
}

bool world_open(World *world, Error *error)
{
    /* The check of persons looks up the drivers of passengers. */
    FOR_ROWS (row, &world->traveller)
        map_set(&world->traveller_ids, world->traveller.person[row], world->traveller.rows.id[row]);
    if (!world_compile_rules(world, error) || !styles_open(world, error) ||
        !world_check_places(world, error))
        return false;
    FOR_ROWS (row, &world->link)
        grid_insert(&world->link_grid, world->link.rows.id[row],
                    segment_box(link_segment(world, row)));
    FOR_ROWS (row, &world->building)
        grid_insert(&world->building_grid, world->building.rows.id[row],
                    ring_box(building_footprint(world, row)));
    FOR_ROWS (row, &world->area)
        grid_insert(&world->area_grid, world->area.rows.id[row],
                    ring_box(area_outline(world, row)));
    closures_open(world);
    society_open(world);
    cars_open(world);
    plans_open(world);
    disease_open(world);
    records_open(world);
    transit_open(world);
    FOR_ROWS (row, &world->person) {
        if (world->person.until_tick[row])
            heap_push(&world->agenda, (uint64_t)world->person.until_tick[row],
                      world->person.rows.id[row]);
    }
    FOR_ROWS (row, &world->outsider) {
        if (!world->outsider.driving[row])
            heap_push(&world->outsiders_due, (uint64_t)world->outsider.depart_tick[row],
                      world->outsider.rows.id[row]);
    }
    FOR_ROWS (row, &world->trip)
        heap_push(&world->departures, (uint64_t)world->trip.depart_tick[row],
                  world->trip.rows.id[row]);
    riders_open(world);
    FOR_ROWS (row, &world->walk)
        map_set(&world->walk_ids, world->walk.person[row], world->walk.rows.id[row]);
    FOR_ROWS (row, &world->walk_halt)
        walk_halt_index(world, row);
    world_settle(world);
    return world_check_travel(world, error) && railway_check_trains(world, error) &&
           air_open(world, error);
}

void world_settle(World *world)
{
    if (table_is_sparse(&world->vehicle.rows) && !world->graph.stale)
        network_renumber_vehicles(world);
    for (TableId table = 0; table < TABLES; table++) {
        if (!table_compact(world_table(world, table)))
            continue;
        world->graph.stale |= table == TABLE_node || table == TABLE_link;
        world->railway.stale |= table == TABLE_track_node || table == TABLE_track;
        world->railway.occupied &= table != TABLE_train;
    }
    if (world->graph.stale)
        graph_build(world);
    if (world->network.stale) {
        network_build(world);
        routing_build(world);
        world->railway.stale = true;
    }
    if (world->railway.stale)
        railway_build(world);
}

void world_note_edit(World *world, Box box)
{
    if (world->edits.count < EDITS_MAX)
        vec_push(&world->edits, box);
    else
        world->edits.items[EDITS_MAX - 1] = box_join(world->edits.items[EDITS_MAX - 1], box);
}
