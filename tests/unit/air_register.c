#include "sim/air/notices.h"
#include "sim/air/register.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"
#include <stdio.h>

static Vector random_vector(Luck *luck, double across, double up)
{
    Vector v;
    v.x = luck_between(luck, -across, across);
    v.y = luck_between(luck, -across, across);
    v.z = luck_between(luck, -up, up);
    return v;
}

/* A launch, a change or a removal; often at rest, or with another's place or velocity. */
static void meddle(World *world, Luck *luck, double across_m)
{
    Vector at = random_vector(luck, across_m, 15), velocity = random_vector(luck, 20, 0.5);
    at.z += 20;
    Row like = world->agent.rows.count ? random_row(&world->agent.rows, luck) : NO_ROW;
    double style = luck_share(luck), deed = luck_share(luck);
    if (style < 0.15)
        velocity = (Vector){0};
    else if (style < 0.35 && like != NO_ROW)
        velocity = agent_flight(world, like).velocity;
    else if (style < 0.4)
        velocity = random_vector(luck, 70, 10);
    if (like != NO_ROW && luck_chance(luck, 0.3))
        at = vector_along(agent_position(world, like), random_vector(luck, 9, 2),
                          luck_below(luck, 2));

    char name[16];
    snprintf(name, sizeof name, "a%u", world->agent.rows.next_id);
    if (world->agent.rows.count < 100 || deed < 0.25)
        agent_launch(world, (Callsign){PILOT_PLAYER, "Ann", name}, at, velocity);
    else if (deed < 0.5)
        agent_remove(world, like);
    else
        agent_steer(world, random_row(&world->agent.rows, luck), velocity);
    world_settle(world);
}

typedef struct {
    double time_s, distance_m;
} Nearness;

/* Fits a parabola through three squared distances, and so shares no formula with the pair test. */
static Nearness oracle(const World *world, Row a, Row b)
{
    Flight one = agent_flight(world, a), two = agent_flight(world, b);
    double start_s = most(one.since_s, two.since_s), squares[3];
    for (int i = 0; i < 3; i++) {
        double time_s = start_s + 100 * (i - 1);
        double apart_m = vector_distance(flight_at(&one, time_s), flight_at(&two, time_s));
        squares[i] = apart_m * apart_m;
    }
    double time_s = start_s;
    if (vector_distance(one.velocity, two.velocity) > 0)
        time_s +=
            most(50 * (squares[0] - squares[2]) / (squares[0] - 2 * squares[1] + squares[2]), 0);
    return (Nearness){time_s, vector_distance(flight_at(&one, time_s), flight_at(&two, time_s))};
}

static bool agree(Nearness truth, double time_s, double distance_m)
{
    return fabs(truth.time_s - time_s) < 1e-6 && fabs(truth.distance_m - distance_m) < 1e-6;
}

/* Just after a tick. Returns how many encounters both have. */
static size_t compare_with_oracle(const World *world)
{
    const EncounterTable *encounter = &world->encounter;
    const AgentTable *agent = &world->agent;
    double now_s = air_now_s(world);
    Map rows = {0};
    FOR_ROWS (row, encounter)
        map_set(&rows, map_key(encounter->first[row], encounter->second[row]), row + 1);
    size_t count = 0;
    FOR_ROWS (a, agent) {
        double end_s = air_box_end_s(world, agent->boxed_tick[a]);
        if (end_s < now_s + world->rules->air.horizon_s)
            cr_assert_fail("a box falls short of the horizon");
        for (Row b = table_next(&agent->rows, a + 1); b < agent->rows.end;
             b = table_next(&agent->rows, b + 1)) {
            Nearness truth = oracle(world, a, b);
            if (truth.distance_m > world->rules->air.near_miss_m || truth.time_s <= now_s ||
                truth.time_s > least(end_s, air_box_end_s(world, agent->boxed_tick[b])))
                continue;
            Row row = map_get(&rows, map_key(agent->rows.id[a], agent->rows.id[b])) - 1;
            if (row == NO_ROW ||
                !agree(truth, encounter->time_s[row], encounter->distance_m[row]) ||
                (encounter->kind[row] == AIR_COLLISION) !=
                    (truth.distance_m <= world->rules->air.collision_m))
                cr_assert_fail("agents %u and %u at %g s", agent->rows.id[a], agent->rows.id[b],
                               truth.time_s);
            count++;
        }
    }
    cr_assert_eq(count, encounter->rows.count, "at %g s", now_s);
    map_free(&rows);
    return count;
}

Test(air, the_register_equals_an_oracle_and_no_event_is_stale)
{
    size_t foreseen = 0, told[AIR_EVENT_KINDS] = {0};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        World *world = bare_land();
        Sim *sim = sim_new(1);
        Luck luck = {seed};
        Map warned = {0};
        for (int tick = 0; tick < 300; tick++) {
            /* In the quiet spell, only the rolling horizon finds anything. */
            for (int i = tick > 100 && tick < 220 ? 0 : tick ? 3 : 100; i > 0; i--)
                meddle(world, &luck, 250.0 * (double)seed);
            sim_tick(sim, world);
            AirNotice notice;
            for (size_t at = 0; notices_next(world, &at, &notice); told[notice.kind]++) {
                Nearness truth = oracle(world, table_row(&world->agent.rows, notice.agent),
                                        table_row(&world->agent.rows, notice.other_agent));
                double ahead_s = notice.time_s - air_now_s(world);
                uint64_t key = map_key(notice.encounter, notice.agent);
                cr_assert(agree(truth, notice.time_s, notice.distance_m), "seed %lu", seed);
                cr_assert(ahead_s >= -TICK_S && ahead_s <= (notice.kind == AIR_WARNING ? 10 : 0));
                cr_assert_eq(map_get(&warned, key), notice.kind != AIR_WARNING,
                             "warned once, first");
                map_set(&warned, key, map_get(&warned, key) + 1);
            }
            foreseen += compare_with_oracle(world);
        }
        assert_sound(world);
        map_free(&warned);
        sim_free(sim);
        world_free(world);
    }
    cr_assert(foreseen > 2000 && told[AIR_NEAR_MISS] > 200 && told[AIR_COLLISION] > 50,
              "%zu, %zu, %zu", foreseen, told[AIR_NEAR_MISS], told[AIR_COLLISION]);
}

Test(air, an_encounter_beyond_the_horizon_is_found_as_it_rolls)
{
    World *world = bare_land();
    must_command(world, "fly name=a x=-1000 vx=10");
    must_command(world, "relay_fly arena=hall name=b x=1000 y=1 vx=-10");
    run_ticks(world, 100);
    cr_assert_eq(world->encounter.rows.count, 0);
    run_ticks(world, 40);
    cr_assert_eq(world->encounter.rows.count, 1);
    run_ticks(world, 60);

    const AirEventTable *events = &world->air_event;
    cr_assert(events->rows.count == 2 && events->kind[0] == AIR_WARNING && events->tick[0] == 180);
    must_command(world, "remove_agent name=a");
    size_t at = 1;
    AirNotice notice;
    cr_assert(notices_next(world, &at, &notice) && notice.kind == AIR_COLLISION);
    cr_assert(notice.to.pilot == PILOT_RELAY && notice.time_s == 100 && notice.distance_m == 1);
    cr_assert(!strcmp(notice.to.owner, "hall") && !strcmp(notice.other.name, "a"));
    cr_assert_not(notices_next(world, &at, &notice));
    world_free(world);
}

Test(air, nothing_fires_after_a_change_or_a_removal)
{
    const char *escapes[] = {"fly name=a vy=10", "remove_agent name=b"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        World *world = bare_land();
        must_command(world, "fly name=a x=-150 vx=10");
        must_command(world, "fly name=b x=150 vx=-10");
        run_ticks(world, 20);
        cr_assert_eq(world->air_event.rows.count, 1, "the warning");
        must_command(world, "%s", escapes[i]);
        run_ticks(world, 100);
        cr_assert(world->air_event.rows.count == 1 && world->encounter.rows.count == 0);
        world_free(world);
    }
}

Test(air, a_restless_crowd_is_still_told_of_every_encounter)
{
    World *world = bare_land();
    for (int turn = 0; turn < 40 * 20; turn++)
        must_command(world, "fly name=a%d vx=%d", turn % 40, turn / 40);
    cr_assert_lt(world->air.due.count, world->encounter.rows.next_id / 3);
    run_ticks(world, 1);
    cr_assert_eq(world->air.announced.count, 40L * 39, "a warning and a collision for each pair");
    cr_assert(world->air_event.rows.count == 100 && world->encounter.rows.count == 0);
    world_free(world);
}

Test(air, outside_agents_keep_to_their_limits)
{
    World *world = town(0, 1, "air.agents_per_player=2 air.outside_agents=4 air.encounters=2");
    assert_refused(world, "over the limit of 100 m/s", "fly name=a vx=80 vy=80");
    assert_refused(world, "not a number", "fly name=a vx=nan");
    assert_refused(world, "not a number", "fly name=a z=1e999");
    assert_refused(world, "control characters", "fly name=a\033b");
    must_command(world, "fly name=a x=249990 vx=10");
    must_command(world, "fly name=b");
    assert_refused(world, "at most 2", "fly name=c");
    assert_refused(world, "no agent called 'b'", "relay_remove arena=Test name=b");
    must_command(world, "relay_fly arena=Test name=b");
    must_command(world, "relay_fly arena=Test name=c");
    cr_assert_eq(world->encounter.rows.count, 2, "of three");
    assert_refused(world, "limit of 4 agents", "relay_fly arena=other name=d");
    run_ticks(world, 30);
    cr_assert_eq(world->air_event.kind[world->air_event.rows.end - 1], AIR_LOST);
    assert_summary(world, "new agent", "fly name=a");
    assert_refused(world, "no agent called 'z'", "remove_agent name=z");
    assert_sound(world);
    world_free(world);
}

Test(air, a_busy_sky_is_the_same_across_saving_and_loading)
{
    const char *busy = "drones.deliveries_per_person_day=8 drones.opens=06:00";
    World *kept = town(400, 2, busy), *loaded = town(400, 2, busy);
    Luck luck = {5};
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < 40; i++) {
            Vector at = random_vector(&luck, 200, 5), v = random_vector(&luck, 6, 0.1);
            Error error;
            must_command(kept, "fly name=a%u x=%.17g y=%.17g z=40 vx=%.17g vy=%.17g vz=%.17g",
                         luck_below(&luck, 90), at.x, at.y, v.x, v.y, v.z);
            LoggedCommand logged = command_logged(kept, kept->command_log.rows.end - 1);
            cr_assert(command_repeat(loaded, &logged, &error), "%s", error.text);
        }
        cr_assert_gt(kept->encounter.rows.count, 0);
        loaded = saved_and_loaded(loaded);
        uint32_t ticks = 20 + luck_below(&luck, 80);
        run_ticks(kept, ticks);
        run_ticks(loaded, ticks);
        cr_assert_str_eq(world_hash(loaded).hex, world_hash(kept).hex, "round %d", round);
    }
    cr_assert_eq(loaded->air_event.rows.next_id, kept->air_event.rows.next_id);
    cr_assert_gt(kept->delivered.rows.count, 10);
    world_free(kept);
    world_free(loaded);
}
