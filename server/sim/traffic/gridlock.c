/* Finds rings of vehicles that each wait for the next, and breaks them.
 *
 * A waiting vehicle shows an id, and each tick copies the one that its blocker shows. It shows its
 * own afresh when it begins to wait and whenever its blocker changes. A ring can only close by one
 * of those two, so the id of whoever closed it comes back to them in as many ticks as the ring has
 * vehicles, even if they have all been standing for an hour. */
#include "sim/traffic/incidents.h"
#include "sim/traffic/junctions.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/traffic.h"
#include "sim/traffic/vehicles.h"

enum {
    DETOURS_MAX = 2, /* A trip; or a driver could turn away for ever. */
};

#define CAME_BACK 0x80000000u

typedef VEC(Row) Ring;

/* The blocker's row if it is waiting too, or NO_ROW. */
static Row waiting_blocker(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    Row blocker = vehicle->ahead[row];
    if (blocker == NO_ROW || vehicle->rows.id[blocker] != vehicle->blocker[row])
        blocker = table_find(&vehicle->rows, vehicle->blocker[row]);
    return blocker != NO_ROW && vehicle->stopped_ticks[blocker] >= WAITING_TICKS ? blocker : NO_ROW;
}

/* Returns what it will show, with CAME_BACK if it copied its own id. A held vehicle at the head of
 * a lane has its blocker from the junction. */
static Id pass_on(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Row blocker = vehicle->ahead[row];
    if (blocker == NO_ROW && vehicle->motion[row] == MOTION_CLEARED)
        blocker = vehicle->ahead_next[row] != NO_ROW ? vehicle->ahead_next[row]
                                                     : vehicle_next_lane(world, row)->tail;
    Id id = blocker != NO_ROW                              ? vehicle->rows.id[blocker]
            : vehicle->motion[row] >= MOTION_AWAITING_ROOM ? vehicle->blocker[row]
                                                           : 0;
    bool afresh = id != vehicle->blocker[row] || vehicle->stopped_ticks[row] == WAITING_TICKS;
    vehicle->blocker[row] = id;
    if (afresh)
        return vehicle->rows.id[row];
    blocker = waiting_blocker(world, row);
    Id shown = blocker == NO_ROW ? 0 : vehicle->shown[blocker];
    return shown == vehicle->rows.id[row] ? shown | CAME_BACK : shown;
}

/* The id went round over many ticks, so make sure that the ring is still whole. */
static bool walk_ring(const World *world, Row start, Ring *ring)
{
    ring->count = 0;
    for (Row row = start; row != NO_ROW && ring->count <= world->vehicle.rows.count;) {
        vec_push(ring, row);
        row = waiting_blocker(world, row);
        if (row == start)
            return true;
    }
    return false;
}

static bool turn_away(Router *router, World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    if (vehicle->motion[row] != MOTION_AWAITING_ROOM || vehicle->detours[row] >= DETOURS_MAX)
        return false;
    const Road *road = vehicle_road(world, row);
    Itinerary way = {0}, best = {.cost_ms = UINT64_MAX};
    for (uint32_t index = road->first_turn; index < road->first_turn + road->turn_count; index++) {
        const Turn *turn = &world->network.turns.items[index];
        if (index != vehicle->turn[row] &&
            world->network.roads.items[turn->to].users >> vehicle->kind[row] & 1 &&
            junction_exit_lane(world, row, turn, NO_INDEX) >= 0 &&
            vehicle_find_way(router, world, row, index, &way) && way.cost_ms < best.cost_ms) {
            Itinerary worse = best;
            best = way;
            way = worse;
        }
    }
    bool found = best.legs.count > 0;
    if (found) {
        vehicle_reroute(world, row, &best);
        vehicle->detours[row]++;
    }
    vec_free(&way.legs);
    vec_free(&best.legs);
    return found;
}

/* It creeps through the junction whatever is there, and pulls over beyond. */
static bool squeeze(Router *router, World *world, Row row)
{
    (void)router;
    VehicleTable *vehicle = &world->vehicle;
    if (vehicle->ahead[row] != NO_ROW || vehicle->turn[row] == NO_INDEX)
        return false;
    const Road *next =
        &world->network.roads.items[world->network.turns.items[vehicle->turn[row]].to];
    Row behind = vehicle->behind[row];
    lanes_leave(world, row);
    kerb_leave(world, row);
    lane_insert(world, row, NO_ROW, behind);
    vehicle->motion[row] = MOTION_SQUEEZING;
    vehicle->next_lane[row] =
        (uint8_t)__builtin_ctz(lanes_allowed(world, next, vehicle->kind[row]));
    lanes_aim(world, row);
    return true;
}

static void break_ring(Router *router, World *world, const Ring *ring)
{
    static const struct {
        bool (*attempt)(Router *, World *, Row);
        IncidentKind kind;
    } remedies[] = {{turn_away, INCIDENT_GRIDLOCK_TURNED}, {squeeze, INCIDENT_GRIDLOCK_SQUEEZED}};
    for (size_t i = 0; i < COUNT_OF(remedies); i++) {
        FOR_EACH (row, ring) {
            if (!remedies[i].attempt(router, world, *row))
                continue;
            world->vehicle.blocker[*row] = 0;
            incident_gridlock(world, remedies[i].kind, *row, (uint32_t)ring->count);
            return;
        }
    }
}

/* Everyone copies what was shown as the tick began, so each keeps its new id aside until then. */
static void copy_ids(void *context, size_t chunk, size_t end, int worker)
{
    (void)end, (void)worker;
    const Pass *pass = context;
    FOR_EACH (event, &pass->traffic->chunks.items[chunk].events[EVENT_WAITING]) {
        event->shown = pass_on(pass->world, event->vehicle);
    }
}

void gridlock_watch(Traffic *traffic, World *world)
{
    pool_run(traffic_pool(traffic), traffic->chunks_used, 1, copy_ids, &(Pass){traffic, world});
    Ring ring = {0};
    FOR_EVENTS (event, traffic, EVENT_WAITING) {
        world->vehicle.shown[event->vehicle] = event->shown & ~CAME_BACK;
        if (event->shown & CAME_BACK && walk_ring(world, event->vehicle, &ring))
            break_ring(&traffic->routers[0], world, &ring);
    }
    vec_free(&ring);
}
