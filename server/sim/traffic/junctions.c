/* Decides who may enter a junction. A driver is cleared once the signal allows, the next lane has
 * room, nobody is crossing their path, and nobody with priority is about to. Clearance is final. */
#include "sim/traffic/junctions.h"
#include "sim/traffic/idm.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/signal_calls.h"
#include "sim/traffic/traffic.h"
#include "world/roads.h"

#define AT_LINE_M 4.0f
/* Paths are taken to cross between these shares of their length. */
#define MEETING_FROM 0.2f
#define MEETING_UNTIL 0.75f
#define MARGIN_S 0.5f
/* On a road this long there is time to get over into the right lane. */
#define WEAVING_M 80.0f
/* Traffic that moves this fast is making room for whoever follows. */
#define FLOWING_M_PER_S 5.0f

enum {
    /* After standing this long in the wrong lane, a driver turns from it. */
    WRONG_LANE_TICKS = 4,
    RETRY_TICKS = 2,
    IMPATIENT = 1000, /* Added to a rank. */
};

/* One vehicle's way through a junction. */
typedef struct {
    Row vehicle;
    const Road *road;
    const Turn *turn;
    uint32_t in_port, out_port;
} Path;

typedef struct {
    Motion motion;
    Row blocker;
    uint32_t idle_ticks;
} Verdict;

static Path path_of(const World *world, Row row, int exit_lane)
{
    const Network *network = &world->network;
    const Road *road = vehicle_road(world, row);
    const Turn *turn = &network->turns.items[world->vehicle.turn[row]];
    return (Path){row, road, turn, road->end_port - world->vehicle.lane[row],
                  network->roads.items[turn->to].start_port + (uint32_t)exit_lane};
}

static bool is_between(uint32_t port, const Path *path)
{
    return (port > path->in_port) != (port > path->out_port);
}

/* Those who share a lane at either end follow one another instead. */
static bool paths_cross(const Path *a, const Path *b)
{
    return a->in_port != b->in_port && a->out_port != b->out_port && a->turn != b->turn &&
           is_between(b->in_port, a) != is_between(b->out_port, a);
}

static int natural_lane(const World *world, Row row, const Turn *turn)
{
    int last = world->network.roads.items[turn->to].lane_count - 1, own = world->vehicle.lane[row];
    if (turn->side == TURN_STRAIGHT)
        return own < last ? own : last;
    return turn->side == TURN_KERB ? 0 : last;
}

static bool is_impatient(const World *world, Row row)
{
    return world->vehicle.stopped_ticks[row] * TICK_S >= world->rules->traffic.patience_s;
}

static int pick_exit_lane(const World *world, Row row, const Turn *turn, uint32_t lanes)
{
    const Road *next = &world->network.roads.items[turn->to];
    const Lane *first = &world->network.lanes.items[next->first_lane];
    int natural = natural_lane(world, row, turn), lane;
    int32_t own_dm = room_needed_dm(world, row);
    /* A ring that is never quite full never locks. */
    int32_t needed_dm = own_dm * (next->in_ring && !vehicle_road(world, row)->in_ring ? 2 : 1);
    while ((lane = lanes_pick(world, next, lanes, natural, needed_dm)) >= 0 &&
           !lane_has_room_at_start(world, first + lane, own_dm))
        lanes &= ~(1u << lane);
    return lane;
}

int junction_exit_lane(const World *world, Row row, const Turn *turn, uint32_t then)
{
    const Road *next = &world->network.roads.items[turn->to];
    VehicleKind kind = world->vehicle.kind[row];
    int lane = pick_exit_lane(world, row, turn, lanes_suited(world, next, kind, then));
    if (lane < 0 && (next->length_m > WEAVING_M || is_impatient(world, row)))
        lane = pick_exit_lane(world, row, turn, lanes_allowed(world, next, kind));
    return lane;
}

static Row last_in(const Lane *lane)
{
    return lane->last_cleared != NO_ROW ? lane->last_cleared : lane->tail;
}

/* On a main road, nobody waits for room beyond a driveway while the traffic there flows. Returns
 * the lane to follow it into, or -1. */
static int flowing_lane(const World *world, Row row, const Turn *turn, uint32_t then)
{
    const Road *next = &world->network.roads.items[turn->to];
    if (!vehicle_road(world, row)->passes_minor || next->minor || turn->side == TURN_ROUND)
        return -1;
    uint32_t suited = lanes_suited(world, next, world->vehicle.kind[row], then);
    int natural = natural_lane(world, row, turn);
    int index = suited >> natural & 1 ? natural : __builtin_ctz(suited);
    const Lane *lane = &world->network.lanes.items[next->first_lane + (uint32_t)index];
    const Row ahead[] = {lane->tail, lane->last_cleared};
    for (size_t i = 0; i < COUNT_OF(ahead); i++) {
        if (ahead[i] != NO_ROW && world->vehicle.speed_m_per_s[ahead[i]] < FLOWING_M_PER_S)
            return -1;
    }
    return index;
}

static float to_line_m(const World *world, Row row)
{
    return vehicle_road(world, row)->length_m - world->vehicle.offset_m[row];
}

/* Someone who has waited at the line to turn across the traffic goes as the green ends. */
static bool has_green(const World *world, Row row, Aspect aspect)
{
    const VehicleTable *vehicle = &world->vehicle;
    return aspect.green || (vehicle->motion[row] == MOTION_AWAITING_GAP &&
                            aspect.since_green_ticks < vehicle->stopped_ticks[row]);
}

/* Whether it would be far enough behind the last that is cleared for the same lane. */
static bool can_merge(const World *world, const Path *path, Row leader)
{
    const VehicleTable *vehicle = &world->vehicle;
    Row row = path->vehicle;
    float gap_m =
        (vehicle->offset_m[leader] - vehicle->exit_m[leader] - vehicle->length_m[leader]) -
        (vehicle->offset_m[row] - vehicle->exit_m[row]);
    if (leader == vehicle->ahead[row] || gap_m < 0)
        return gap_m >= 0;
    Manner manner = manner_of(world->rules);
    float speed = vehicle->speed_m_per_s[row];
    return speed < STANDING_M_PER_S ||
           idm_crowding(manner, idm_caution(manner, vehicle->acceleration[row]), speed, gap_m,
                        vehicle->speed_m_per_s[leader]) < 2;
}

/* To get so far past the line, accelerating all the way. */
static float soonest_s(const World *world, Row row, float past_m)
{
    float speed = world->vehicle.speed_m_per_s[row], a = world->vehicle.acceleration[row];
    return (sqrtf(speed * speed + 2 * a * (to_line_m(world, row) + past_m)) - speed) / a;
}

/* Whether one who is cleared will be out of the way before we get there. */
static bool passes_in_time(const World *world, const Path *own, const Path *other)
{
    const VehicleTable *vehicle = &world->vehicle;
    float left_m = to_line_m(world, other->vehicle) + MEETING_UNTIL * other->turn->length_m +
                   vehicle->length_m[other->vehicle];
    float its_speed = lesser(vehicle->speed_m_per_s[other->vehicle], other->turn->speed_m_per_s);
    return left_m <=
           its_speed *
               (soonest_s(world, own->vehicle, MEETING_FROM * own->turn->length_m) - MARGIN_S);
}

/* Whether, going round a mini-roundabout, one passes where the other comes in. */
static bool passes_entry(const Path *path, const Path *other)
{
    return is_between(other->in_port, path) == (path->in_port < path->out_port);
}

static int rank_of(const World *world, const Path *path, const Path *other, Control control)
{
    int rank = control == CONTROL_MINI_ROUNDABOUT
                   ? passes_entry(path, other)
                   : path->turn->side + (control == CONTROL_SIGNALS ? 0 : 4 * path->road->rank);
    return rank + IMPATIENT * (world->vehicle.motion[path->vehicle] == MOTION_AWAITING_GAP &&
                               is_impatient(world, path->vehicle));
}

/* `other` is the first of its lane that is not cleared. */
static bool must_yield(const World *world, const Path *own, Row other, Control control)
{
    const VehicleTable *vehicle = &world->vehicle;
    bool waiting = vehicle->motion[other] == MOTION_AWAITING_GAP;
    float within_m = vehicle->speed_m_per_s[other] * (soonest_s(world, own->vehicle, 0) +
                                                      (float)world->rules->traffic.critical_gap_s);
    bool coming = vehicle->motion[other] == MOTION_DRIVING && vehicle->turn[other] != NO_INDEX &&
                  to_line_m(world, other) < within_m && !vehicle_road(world, other)->must_stop;
    /* Two who each waited for the other would be taken for a gridlock. */
    if (waiting ? vehicle->blocker[other] == vehicle->rows.id[own->vehicle] : !coming)
        return false;

    Path path =
        path_of(world, other,
                natural_lane(world, other, &world->network.turns.items[vehicle->turn[other]]));
    if (!paths_cross(own, &path) && own->out_port != path.out_port)
        return false;
    int rank = rank_of(world, own, &path, control),
        lead = rank_of(world, &path, own, control) - rank;
    bool both_impatient = rank >= IMPATIENT && lead > -IMPATIENT / 2;
    if (lead == 0 || both_impatient)
        return waiting && vehicle->stopped_ticks[other] > vehicle->stopped_ticks[own->vehicle];
    return lead > 0 &&
           (control != CONTROL_SIGNALS || has_green(world, other, signal_aspect(world, path.road)));
}

/* Returns whoever is in the way, or NO_ROW. */
static Row find_conflict(const World *world, const Path *own)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    const Junction *junction = &network->junctions.items[own->road->to];
    const Lane *own_lane = vehicle_lane(world, own->vehicle);
    for (uint32_t entry = 0; entry < junction->entry_count; entry++) {
        const Road *road = junction_entry(network, junction, entry);
        bool may_come =
            road != own->road && (road->plan == NO_INDEX || road->green & own->road->green);
        const Lane *lane = &network->lanes.items[road->first_lane];
        for (const Lane *end = lane + road->lane_count; lane < end; lane++) {
            Row other = lane == own_lane ? NO_ROW : lane->head;
            for (; other != NO_ROW && vehicle_is_turning(vehicle, other);
                 other = vehicle->behind[other]) {
                Path path = path_of(world, other, vehicle->next_lane[other]);
                if (paths_cross(own, &path) && !passes_in_time(world, own, &path))
                    return other;
            }
            if (other != NO_ROW && may_come && must_yield(world, own, other, junction->control))
                return other;
        }
    }
    return NO_ROW;
}

/* Until it may board, if it is turning onto a ferry. */
static uint32_t ferry_wait_ticks(const World *world, Row row)
{
    const Road *next =
        &world->network.roads.items[world->network.turns.items[world->vehicle.turn[row]].to];
    if (!next->headway_s)
        return 0;
    uint32_t every = (uint32_t)(next->headway_s / TICK_S);
    uint32_t into = (uint32_t)((uint64_t)world_tick(world) % every);
    return into * TICK_S < ferry_boarding_s(next) ? 0 : every - into;
}

/* What holds it whatever other traffic does; MOTION_CLEARED if nothing. */
static Verdict judge_approach(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    Aspect aspect = signal_aspect(world, road);
    if (!has_green(world, row, aspect))
        return (Verdict){MOTION_AWAITING_SIGNAL, NO_ROW, aspect.for_ticks};
    if (road->meets_ferry && ferry_wait_ticks(world, row))
        return (Verdict){MOTION_AWAITING_SIGNAL, NO_ROW, ferry_wait_ticks(world, row)};
    if (road->must_stop && (vehicle->stopped_ticks[row] == 0 || to_line_m(world, row) > AT_LINE_M))
        return (Verdict){MOTION_AWAITING_SIGNAL, NO_ROW, 0};
    if (!(world->network.turns.items[vehicle->turn[row]].lanes >> vehicle->lane[row] & 1) &&
        vehicle->stopped_ticks[row] < WRONG_LANE_TICKS)
        return (Verdict){MOTION_AWAITING_LANE, NO_ROW, 0};
    /* It began to brake for something that has gone, and will ask again when it is nearer. */
    if (vehicle->motion[row] <= MOTION_AWAITING_LANE &&
        to_line_m(world, row) >=
            asking_distance_m(manner_of(world->rules), vehicle->speed_m_per_s[row]))
        return (Verdict){MOTION_DRIVING, NO_ROW, 0};
    return (Verdict){MOTION_CLEARED, NO_ROW, 0};
}

/* At a red light, it only sees whether there is room. */
static Verdict judge_crossing(World *world, Row row, Verdict approach)
{
    VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    const Turn *turn = &network->turns.items[vehicle->turn[row]];
    const Road *next = &network->roads.items[turn->to];
    Route route = vehicle_route(world, row);
    size_t after = vehicle->leg[row] + 2;
    uint32_t then = after < route.count && next->lane_count > 1
                        ? network_turn(network, turn->to, route.items[after])
                        : NO_INDEX;

    int index = junction_exit_lane(world, row, turn, then);
    if (index < 0)
        index = flowing_lane(world, row, turn, then);
    if (index < 0) {
        uint32_t wanted =
            (uint32_t)__builtin_ctz(lanes_suited(world, next, vehicle->kind[row], then));
        return (Verdict){MOTION_AWAITING_ROOM,
                         last_in(&network->lanes.items[next->first_lane + wanted]), RETRY_TICKS};
    }
    if (approach.motion != MOTION_CLEARED)
        return approach;
    Lane *lane = &network->lanes.items[next->first_lane + (uint32_t)index];
    Path path = path_of(world, row, index);
    if (lane->last_cleared != NO_ROW && !can_merge(world, &path, lane->last_cleared))
        return (Verdict){MOTION_AWAITING_GAP, lane->last_cleared, 0};
    /* A long vehicle that has just joined the lane may still reach back past our line. */
    if (lane->tail != NO_ROW && vehicle->offset_m[lane->tail] - vehicle->length_m[lane->tail] <
                                    vehicle->offset_m[row] - vehicle->exit_m[row])
        return (Verdict){MOTION_AWAITING_GAP, lane->tail, 0};
    Row conflict = find_conflict(world, &path);
    if (conflict != NO_ROW)
        return (Verdict){MOTION_AWAITING_GAP, conflict, RETRY_TICKS};

    vehicle->next_lane[row] = (uint8_t)index;
    vehicle->target[row] = next->first_lane + (uint32_t)index;
    lane->used_dm += room_needed_dm(world, row);
    lane_queue(world, row);
    return (Verdict){MOTION_CLEARED, NO_ROW, 0};
}

/* A new blocker may close a ring, so the vehicle shows its own id afresh. */
static void wait_for(World *world, Row row, Row blocker)
{
    VehicleTable *vehicle = &world->vehicle;
    Id id = blocker == NO_ROW ? 0 : vehicle->rows.id[blocker];
    if (vehicle->blocker[row] != id) {
        vehicle->blocker[row] = id;
        vehicle->shown[row] = vehicle->rows.id[row];
    }
}

static void ask(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    /* Gridlock may have let it through, or sent it another way, since it was listed. One with no
     * turn awaits a route. */
    if (vehicle->line_m[row] == OPEN_ROAD_M || vehicle->turn[row] == NO_INDEX)
        return;
    Row ahead = vehicle->ahead[row];
    if (ahead != NO_ROW && !vehicle_is_turning(vehicle, ahead)) {
        /* One who is about to arrive will not brake for the line, so we must. */
        vehicle->motion[row] =
            vehicle->turn[ahead] == NO_INDEX ? MOTION_AWAITING_LANE : MOTION_DRIVING;
        return;
    }

    Verdict verdict = judge_approach(world, row);
    /* One who has had no room for a whole cycle goes on waiting for it at red. Otherwise a ring
     * would seem broken at each red, before an id could get round it. */
    bool jammed = verdict.motion == MOTION_AWAITING_SIGNAL &&
                  vehicle->motion[row] == MOTION_AWAITING_ROOM &&
                  vehicle->stopped_ticks[row] > vehicle_road(world, row)->cycle_ticks;
    if (verdict.motion == MOTION_CLEARED || jammed)
        verdict = judge_crossing(world, row, verdict);
    vehicle->motion[row] = (uint8_t)verdict.motion;
    vehicle->idle_ticks[row] = verdict.idle_ticks;
    if (ahead == NO_ROW)
        wait_for(world, row, verdict.blocker);
    if (verdict.motion == MOTION_CLEARED)
        lanes_aim(world, row);
}

void junctions_admit(Traffic *traffic, World *world)
{
    events_handle(traffic, world, &(EventStep){EVENT_ASK, ask}, 1);
    /* Not before now, since the junction at a lane's other end reads its room meanwhile. */
    FOR_EVENTS (event, traffic, EVENT_ASK) {
        if (world->vehicle.motion[event->vehicle] == MOTION_CLEARED)
            vehicle_lane(world, event->vehicle)->used_dm -= room_needed_dm(world, event->vehicle);
    }
}
