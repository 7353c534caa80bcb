#include "sim/air/register.h"
#include "sim/air/notices.h"

typedef struct {
    Id other;
    double time_s, distance_m;
} Meeting;

typedef VEC(Meeting) Meetings;

static int compare_meetings(const void *a, const void *b)
{
    return COMPARE(((const Meeting *)a)->other, ((const Meeting *)b)->other);
}

/* Tests a flight against the next batch of Air.found. */
static void test_found(const Air *air, size_t first, const Flight *flight, FlightBatch *batch)
{
    batch->count = 0;
    for (size_t i = first; i < air->found.count && i < first + BATCH_FLIGHTS; i++)
        batch_add(batch, &air->slots.items[air->found.items[i]].flight);
    batch_test(batch, flight);
}

static void enter(World *world, Id agent, const Meeting *meeting)
{
    EncounterTable *encounter = &world->encounter;
    if (encounter->rows.count >= (Row)world->rules->air.encounters ||
        encounter->rows.next_id == INT32_MAX)
        return;
    Row row = table_add(&encounter->rows);
    encounter->kind[row] =
        meeting->distance_m <= world->rules->air.collision_m ? AIR_COLLISION : AIR_NEAR_MISS;
    encounter->first[row] = agent < meeting->other ? agent : meeting->other;
    encounter->second[row] = agent < meeting->other ? meeting->other : agent;
    encounter->time_s[row] = meeting->time_s;
    encounter->distance_m[row] = meeting->distance_m;
    encounter_index(world, row);
}

/* Boxes an agent that has no box, and enters its encounters after `known_s`. Those that lie beyond
 * the other's box are entered when that is renewed. */
static void foresee(World *world, Row row, double known_s)
{
    Air *air = &world->air;
    world->agent.boxed_tick[row] = world_tick(world);
    box_index_find(&air->boxes, agent_space(world, row), &air->found);
    agent_box(world, row);

    Flight flight = agent_flight(world, row);
    Meetings meetings = {0};
    FlightBatch batch;
    for (size_t first = 0; first < air->found.count; first += BATCH_FLIGHTS) {
        test_found(air, first, &flight, &batch);
        for (size_t i = 0; i < batch.count; i++) {
            uint32_t slot = air->found.items[first + i];
            if (batch.distance_m[i] <= world->rules->air.near_miss_m && batch.time_s[i] > known_s &&
                batch.time_s[i] <= air_box_end_s(world, air->slots.items[slot].boxed_tick))
                vec_push(&meetings, (Meeting){air->tenants.items[slot].agent, batch.time_s[i],
                                              batch.distance_m[i]});
        }
    }
    vec_sort(&meetings, compare_meetings);
    FOR_EACH (meeting, &meetings)
        enter(world, world->agent.rows.id[row], meeting);
    vec_free(&meetings);
}

static IdList *encounters_of(World *world, Row agent)
{
    return &world->air.tenants.items[world->agent.slot[agent]].encounters;
}

/* A crowd that keeps changing course would fill the queue with what will never fall due. */
static void prune_queue(World *world)
{
    Heap *due = &world->air.due;
    if (due->count < 4 * (size_t)world->encounter.rows.end + 4096)
        return;
    due->count = 0;
    FOR_ROWS (row, &world->encounter)
        heap_push(due, (uint64_t)encounter_due_tick(world, row), world->encounter.rows.id[row]);
}

static void forget(World *world, Row agent)
{
    IdList *ids = encounters_of(world, agent);
    FOR_EACH (id, ids) {
        Row row = table_find(&world->encounter.rows, *id);
        if (row != NO_ROW)
            table_remove(&world->encounter.rows, row);
    }
    ids->count = 0;
    prune_queue(world);
    agent_unbox(world, agent);
}

static void set_out(World *world, Row row, Vector at, Vector velocity)
{
    AgentTable *agent = &world->agent;
    agent->since_tick[row] = world_tick(world);
    agent->x_m[row] = at.x;
    agent->y_m[row] = at.y;
    agent->z_m[row] = at.z;
    agent->vx_m_per_s[row] = velocity.x;
    agent->vy_m_per_s[row] = velocity.y;
    agent->vz_m_per_s[row] = velocity.z;
    foresee(world, row, -INFINITY);
}

Row agent_launch(World *world, Callsign callsign, Vector at, Vector velocity)
{
    AgentTable *agent = &world->agent;
    Row row = table_add(&agent->rows);
    agent->pilot[row] = (uint8_t)callsign.pilot;
    agent->owner[row] = table_store_text(&agent->rows, callsign.owner);
    agent->name[row] = table_store_text(&agent->rows, callsign.name);
    agent_enrol(world, row);
    set_out(world, row, at, velocity);
    return row;
}

static bool is_off_the_map(Vector at)
{
    return most(most(fabs(at.x), fabs(at.y)), fabs(at.z)) > MAP_LIMIT_M;
}

void agent_steer(World *world, Row row, Vector velocity)
{
    Flight flight = agent_flight(world, row);
    if (vector_distance(flight.velocity, velocity) == 0)
        return;
    forget(world, row);
    set_out(world, row, flight_at(&flight, air_now_s(world)), velocity);
}

void agent_remove(World *world, Row row)
{
    forget(world, row);
    agent_dismiss(world, row);
    table_remove(&world->agent.rows, row);
}

double air_room_m(World *world, Row except, const Flight *flight, double until_s, double enough_m)
{
    Air *air = &world->air;
    if (world->agent.rows.count == 0)
        return enough_m;
    /* Past the horizon, what the boxes find would depend on how they were rounded. */
    until_s = least(until_s, air_now_s(world) + world->rules->air.horizon_s);
    box_index_find(&air->boxes, flight_box(flight, flight->since_s, until_s, enough_m),
                   &air->found);
    double room_m = enough_m;
    FlightBatch batch;
    for (size_t first = 0; first < air->found.count; first += BATCH_FLIGHTS) {
        test_found(air, first, flight, &batch);
        for (size_t i = 0; i < batch.count; i++) {
            uint32_t slot = air->found.items[first + i];
            double time_s = least(batch.time_s[i], until_s);
            if (except == NO_ROW || slot != world->agent.slot[except])
                room_m = least(room_m,
                               vector_distance(flight_at(flight, time_s),
                                               flight_at(&air->slots.items[slot].flight, time_s)));
        }
    }
    return room_m;
}

static void renew(World *world, Row row)
{
    IdList *ids = encounters_of(world, row);
    size_t kept = 0;
    FOR_EACH (id, ids) {
        if (table_find(&world->encounter.rows, *id) != NO_ROW)
            ids->items[kept++] = *id;
    }
    ids->count = kept;
    agent_unbox(world, row);
    foresee(world, row, air_box_end_s(world, world->agent.boxed_tick[row]));
}

void register_roll(World *world)
{
    const AgentTable *agent = &world->agent;
    int64_t old_tick = world_tick(world) - air_renewal_ticks(world);
    /* One that changes every tick is never renewed, and must be caught off the map all the same. */
    bool sweeping = world_tick(world) % air_renewal_ticks(world) == 0;
    for (Row row = 0; row < agent->rows.end; row++) {
        if ((agent->boxed_tick[row] > old_tick && !sweeping) || !agent->rows.id[row])
            continue;
        if (sweeping && agent->pilot[row] != PILOT_TOWN &&
            is_off_the_map(agent_position(world, row))) {
            notices_lost(world, row);
            agent_remove(world, row);
        } else if (agent->boxed_tick[row] <= old_tick) {
            renew(world, row);
        }
    }
}

void register_announce(World *world)
{
    EncounterTable *encounter = &world->encounter;
    Heap *due = &world->air.due;
    while (due->count && due->items[0].key <= (uint64_t)world_tick(world)) {
        Id id = heap_pop(due).value;
        Row row = table_find(&encounter->rows, id);
        if (row == NO_ROW)
            continue;
        notices_encounter(world, row, encounter->warned[row] ? encounter->kind[row] : AIR_WARNING);
        if (encounter->warned[row]) {
            table_remove(&encounter->rows, row);
        } else {
            encounter->warned[row] = true;
            heap_push(due, (uint64_t)encounter_due_tick(world, row), id);
        }
    }
}
