/* Measures the airspace; bench/air builds and runs it. */
#include "base/luck.h"
#include "command/command.h"
#include "common/stopwatch.h"
#include "sim/air/register.h"
#include "sim/sim.h"
#include "store/save.h"
#include <stdio.h>
#include <string.h>

enum {
    AGENTS = 10000,
    CHANGES_PER_TICK = 500,
    WARM_UP_TICKS = 120,
    ROUND_TICKS = 60,
    ROUNDS = 9,
};

typedef struct {
    World *world;
    Sim *sim;
    Luck luck;
    double across_m;
    bool commanded;
} Sky;

static void fail(const Error *error)
{
    fprintf(stderr, "%s\n", error->text);
    exit(1);
}

static Vector any_place(Sky *sky)
{
    Vector at;
    at.x = luck_between(&sky->luck, -0.5, 0.5) * sky->across_m;
    at.y = luck_between(&sky->luck, -0.5, 0.5) * sky->across_m;
    at.z = luck_between(&sky->luck, 30, 330);
    return at;
}

static double inward(double from_middle_m, double limit_m, double speed)
{
    return fabs(from_middle_m) > limit_m ? copysign(speed, -from_middle_m) : speed;
}

/* Any way at 5 to 25 m/s, but back in if it has left the arena, so that the crowd never thins. */
static void change(Sky *sky, Id id)
{
    Row row = table_find(&sky->world->agent.rows, id);
    Vector at = row == NO_ROW ? any_place(sky) : agent_position(sky->world, row), v;
    v.x = inward(at.x, sky->across_m / 2, luck_between(&sky->luck, -1, 1));
    v.y = inward(at.y, sky->across_m / 2, luck_between(&sky->luck, -1, 1));
    v.z = inward(at.z - 180, 150, luck_between(&sky->luck, -0.05, 0.05));
    v = vector_scale(v, luck_between(&sky->luck, 5, 25) / vector_length(v));
    if (row != NO_ROW && !sky->commanded) {
        agent_steer(sky->world, row, v);
        return;
    }
    static Command command = {.kind = COMMAND_relay_fly};
    command.as.relay_fly = (RelayFlyCommand){
        .arena = "bench", .vx = v.x, .vy = v.y, .vz = v.z, .x = at.x, .y = at.y, .z = at.z};
    snprintf(command.as.relay_fly.name, sizeof command.as.relay_fly.name, "%u", id);
    Outcome outcome;
    if (!command_run(sky->world, &(Controls){0}, (Player){HOST_NAME, ROLE_HOST}, &command,
                     &outcome))
        fail(&outcome.error);
}

/* Returns processor seconds for each simulated second. */
static double fly(Sky *sky, int ticks)
{
    double start_s = stopwatch_thread_s();
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < CHANGES_PER_TICK; i++)
            change(sky, 1 + luck_below(&sky->luck, AGENTS));
        sim_tick(sky->sim, sky->world);
    }
    return (stopwatch_thread_s() - start_s) / (ticks * TICK_S);
}

/* Every pair once, by the same vectorised test, straight from the table's columns. It looks at
 * the answers only if asked to count them. */
static double test_every_pair(const World *world, size_t *near)
{
    static double since_s[AGENTS], time_s[AGENTS], distance_m[AGENTS];
    const AgentTable *agent = &world->agent;
    double start_s = stopwatch_thread_s(), near_m = world->rules->air.near_miss_m;
    double now_s = air_now_s(world), until_s = now_s + world->rules->air.horizon_s;
    FlightArrays all = {agent->x_m,        agent->y_m,        agent->z_m, agent->vx_m_per_s,
                        agent->vy_m_per_s, agent->vz_m_per_s, since_s};
    for (Row row = 0; row < AGENTS; row++) {
        Flight own = agent_flight(world, row);
        since_s[row] = own.since_s;
        approach_test(&own, &all, row, time_s, distance_m);
        for (Row other = 0; near && other < row; other++) {
            if (distance_m[other] <= near_m)
                *near += time_s[other] > now_s && time_s[other] <= until_s;
        }
    }
    return stopwatch_thread_s() - start_s;
}

static int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static double median(double values[ROUNDS])
{
    memory_sort(values, ROUNDS, sizeof *values, compare_doubles);
    return values[ROUNDS / 2];
}

static bool measure_arena(double across_m)
{
    RuleBook rules = {0};
    Error error;
    rulebook_read_defaults(&rules);
    Sky sky = {world_begin(&rules, 1, 0, &error), sim_new(1), {1}, across_m, false};
    if (!sky.world)
        fail(&error);
    for (Id id = 1; id <= AGENTS; id++)
        change(&sky, id);
    fly(&sky, WARM_UP_TICKS);

    double alone[ROUNDS], commanded[ROUNDS], pairs[ROUNDS];
    size_t near = 0, registered = 0;
    for (int round = 0; round < ROUNDS; round++) {
        sky.commanded = true;
        commanded[round] = fly(&sky, ROUND_TICKS / 6);
        sky.commanded = false;
        alone[round] = fly(&sky, ROUND_TICKS);
        pairs[round] = test_every_pair(sky.world, NULL);
    }
    test_every_pair(sky.world, &near);
    FOR_ROWS (row, &sky.world->encounter)
        registered += sky.world->encounter.time_s[row] <=
                      air_now_s(sky.world) + sky.world->rules->air.horizon_s;
    double ratio = median(pairs) / median(alone);
    printf("%d agents over %.0f km square, %.0f changes a second; for each simulated second:\n"
           "  the register       %7.2f ms\n"
           "  as logged commands %7.2f ms, %.1f%% of a core (target: under 10%%)\n"
           "  every pair         %7.2f ms, %.0f times the register (target: 50)\n"
           "  within the horizon, the register has %zu encounters and every pair gives %zu\n",
           AGENTS, across_m / 1000, CHANGES_PER_TICK / TICK_S, median(alone) * 1000,
           median(commanded) * 1000, median(commanded) * 100, median(pairs) * 1000, ratio,
           registered, near);
    sim_free(sky.sim);
    world_free(sky.world);
    rulebook_free(&rules);
    return registered == near && median(commanded) < 0.1 && ratio >= 50;
}

/* The share of a save's ticks that goes to air_advance, less the cost of reading the clock. */
static void measure_save(const char *path, int64_t ticks)
{
    Error error;
    Save *save = save_open(path, SAVE_READ, &error);
    World *world = save ? save_load(save, NULL, &error) : NULL;
    if (!world)
        fail(&error);
    save_close(save);
    double start_s = stopwatch_s();
    for (int i = 0; i < 100000; i++)
        stopwatch_s();
    double reading_s = (stopwatch_s() - start_s) / 100000 * (double)ticks;

    Sim *sim = sim_new(1);
    sim_time_by(sim, stopwatch_s);
    double drones = 0, all_s = 0, air_s = 0, near_misses = 0;
    for (int64_t tick = 0; tick < ticks; tick++) {
        sim_tick(sim, world);
        drones += world->agent.rows.count;
    }
    for (size_t i = 0; sim_system(sim, i).name; i++) {
        double spent_s = sim_system(sim, i).spent_s - reading_s;
        all_s += spent_s;
        air_s += strcmp(sim_system(sim, i).name, "air_advance") == 0 ? spent_s : 0;
    }
    FOR_ROWS (row, &world->junction_risk)
        near_misses += world->junction_risk.near_misses[row];
    printf("%5.0f ns of a %.1f us tick, %.1f%%; %.1f drones up, %.0f near misses at %u junctions\n",
           air_s / (double)ticks * 1e9, all_s / (double)ticks * 1e6, air_s / all_s * 100,
           drones / (double)ticks, near_misses, world->junction_risk.rows.count);
    sim_free(sim);
    world_free(world);
}

int main(int argc, char **argv)
{
    int64_t ticks;
    double across_km;
    if (argc == 3 && text_to_int(argv[2], &ticks)) {
        measure_save(argv[1], ticks);
        return 0;
    }
    if (argc == 2 && text_to_real(argv[1], &across_km) && across_km > 0 && across_km < 400)
        return measure_arena(across_km * 1000) ? 0 : 1;
    fputs("usage: air-bench ARENA_KM | SAVE TICKS\n", stderr);
    return 2;
}
