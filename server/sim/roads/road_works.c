#include "sim/roads/road_works.h"
#include "sim/rail/barriers.h"
#include "sim/traffic/counts.h"
#include "sim/traffic/lanes.h"
#include "sim/travel/walking.h"
#include "world/land.h"
#include "world/roads.h"

enum {
    SIEVE_KEYS = 4096
};

RoadWorks road_works_begin(World *world)
{
    lanes_occupy(world);
    counts_take_all(world, counting_hour(world));
    RoadWorks works = {0};
    FOR_ROWS (row, &world->vehicle)
        vec_push(&works.placements, placement_of(world, row));
    for (size_t i = 0; works.placements.count && i < world->network.roads.count; i++) {
        const Road *road = &world->network.roads.items[i];
        vec_push(&works.roads, (OldRoad){road->key, road->shape_hash, road->exits_hash});
    }
    return works;
}

/* What became of a road. */
typedef enum {
    AS_IT_WAS,
    LEADS_OTHERWISE, /* Its ways off differ, and a lane's vehicles must all stay or all move. */
    ALTERED,
} Alteration;

typedef struct {
    World *world;
    Map alterations;          /* By key. */
    bool suspect[SIEVE_KEYS]; /* By a key's low bits, which spares nearly every look in there. */
} Repair;

static Alteration alteration_of(const Repair *repair, Leg key)
{
    return repair->suspect[(uint32_t)key % SIEVE_KEYS]
               ? map_get(&repair->alterations, (uint32_t)key)
               : AS_IT_WAS;
}

static void note_alterations(Repair *repair, const RoadWorks *works)
{
    const World *world = repair->world;
    FOR_EACH (old, &works->roads) {
        uint32_t index = network_road(world, old->key);
        const Road *road = index == NO_INDEX ? NULL : &world->network.roads.items[index];
        bool same = road && road->shape_hash == old->shape_hash;
        if (same && road->exits_hash == old->exits_hash)
            continue;
        map_set(&repair->alterations, (uint32_t)old->key, same ? LEADS_OTHERWISE : ALTERED);
        repair->suspect[(uint32_t)old->key % SIEVE_KEYS] = true;
    }
}

/* How many of its route's legs are still as they were, with a turn into each that lies ahead. */
static size_t sound_legs(const Repair *repair, Row row)
{
    const World *world = repair->world;
    Route route = vehicle_route(world, row);
    size_t leg = world->vehicle.leg[row] + 1;
    for (; leg < route.count; leg++) {
        Leg before = route.items[leg - 1], key = route.items[leg];
        if (alteration_of(repair, before) == LEADS_OTHERWISE &&
            (alteration_of(repair, key) == ALTERED ||
             network_turn(&world->network, network_road(world, before), key) == NO_INDEX))
            break;
    }
    return leg;
}

/* Cuts the vehicle's route down to what still exists, and says whether that is less. One whose own
 * road has changed is left with none. */
static bool cut_route(const Repair *repair, Row row)
{
    VehicleTable *vehicle = &repair->world->vehicle;
    if (alteration_of(repair, vehicle_route(repair->world, row).items[vehicle->leg[row]])) {
        vehicle->motion[row] = MOTION_PARKED;
        vehicle->route[row].size = vehicle->leg[row] = 0;
        return true;
    }
    uint32_t size = (uint32_t)(sound_legs(repair, row) * sizeof(Leg));
    if (size == vehicle->route[row].size)
        return false;
    vehicle->route[row].size = size;
    vehicle->end_m[row] = END_UNKNOWN_M;
    return true;
}

static void put_back(const Repair *repair, const RoadWorks *works)
{
    World *world = repair->world;
    Placements touched = {0};
    FOR_EACH (placement, &works->placements) {
        if (cut_route(repair, table_row(&world->vehicle.rows, placement->vehicle)))
            vec_push(&touched, *placement);
    }
    lanes_occupy(world);
    rerouting_begin(world, &touched);
    vec_free(&touched);
}

/* Those whose link is gone move as the preview foresaw, which knows no main networks. */
static void move_doors(World *world)
{
    FOR_ROWS (row, &world->building) {
        Id link = world->building.link[row];
        if (link && table_find(&world->link.rows, link) == NO_ROW)
            building_find_door(world, row);
    }
}

static void find_missing_doors(World *world)
{
    FOR_ROWS (row, &world->building) {
        if (!world->building.link[row])
            building_find_door(world, row);
    }
}

void road_works_end(World *world, RoadWorks *works)
{
    move_doors(world);
    world->graph.stale = true;
    world_settle(world);
    find_missing_doors(world);
    Repair repair = {.world = world};
    note_alterations(&repair, works);
    put_back(&repair, works);
    barriers_recheck(world);
    Router router = {0};
    walks_mend(&router, world);
    router_free(&router);
    map_free(&repair.alterations);
    vec_free(&works->roads);
    vec_free(&works->placements);
    world_settle(world);
}
