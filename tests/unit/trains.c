#include "sim/rail/trains.h"
#include "sim/rail/signals.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/railways.h"
#include "world/hash.h"

static Point body_point(const World *world, Row train, double behind_m)
{
    const TrainPath *path = train_path(world, train);
    double along_m = world->train.offset_m[train] - behind_m;
    Pose pose = train_path_pose(path, along_m);
    return point_step(pose.at, point_right(pose.heading),
                      path->points.items[train_path_point(path, along_m)].side_m);
}

/* On the ground, whatever the blocks say, between points so far apart along each. */
static double gap_m(const World *world, Row a, Row b, int step_m)
{
    PointList body = {0};
    for (int behind_m = 0; behind_m <= train_path(world, b)->rules.length_m; behind_m += step_m)
        vec_push(&body, body_point(world, b, behind_m));
    double least_m = INFINITY;
    for (int behind_m = 0; behind_m <= train_path(world, a)->rules.length_m; behind_m += step_m) {
        Point own = body_point(world, a, behind_m);
        FOR_EACH (other, &body)
            least_m = least(least_m, point_distance(own, *other));
    }
    vec_free(&body);
    return least_m;
}

static void assert_apart(World *world, int seed)
{
    signals_occupy(world);
    FOR_ROWS (a, &world->train) {
        for (Row b = table_next(&world->train.rows, 0); b < a;
             b = table_next(&world->train.rows, b + 1)) {
            if (train_is_on_track(world, a) && train_is_on_track(world, b) &&
                point_distance(train_point(world, a), train_point(world, b)) < 250 &&
                gap_m(world, a, b, 10) < 12 && gap_m(world, a, b, 1) < 1.5)
                cr_assert_fail("seed %d, tick %lld: trains %u and %u touch", seed,
                               (long long)world_tick(world), world->train.rows.id[a],
                               world->train.rows.id[b]);
        }
    }
}

/* Returns how many ticks it took. */
static int run_out(World *world, Working *working)
{
    int ticks = 0;
    for (; world->train.rows.count; ticks++) {
        cr_assert_lt(ticks, 20000, "the trains are stuck");
        trains_tick(world, working);
        assert_apart(world, 0);
    }
    return ticks;
}

Test(trains, one_alone_takes_as_long_as_was_planned_and_keeps_to_its_limits)
{
    World *world = bare_land();
    must_command(world, "lay_track points=0,0;3000,0;3000,2000 kind=metro");
    Point stops[] = {{200, 10}, {1500, -20}, {3000, 1800}};
    RailPlan plan;
    cr_assert(train_plan(world, TRAIN_METRO, (Points){stops, 3}, &plan, &(Error){""}));
    cr_assert_float_eq(plan.hops.items[0].metres, 1300, 1);
    /* 1,300 m at 80 km/h, and 20 s lost in starting and stopping at 1.1 m/s2. */
    cr_assert_float_eq(plan.hops.items[0].seconds, 1300 / 22.2 + 22.2 / 1.1, 2);

    Working working = {0};
    Row train =
        table_row(&world->train.rows, train_start(world, TRAIN_METRO, (Points){stops, 3}, 0, ""));
    int ticks = 0;
    for (double speed = 0; world->train.rows.count; ticks++) {
        double now = world->train.speed_m_per_s[train];
        cr_assert_leq(fabs(now - speed), 1.1 * TICK_S + 0.3);
        cr_assert_leq(now,
                      point_distance(train_point(world, train), (Point){3000, 0}) < 5 ? 13 : 22.3);
        speed = now;
        trains_tick(world, &working);
    }
    cr_assert_eq(working.calls, 3);
    cr_assert_float_eq(ticks * TICK_S, plan.hops.items[0].seconds + plan.hops.items[1].seconds, 3);
    rail_plan_free(&plan);
    world_free(world);
}

Test(trains, a_way_that_cannot_be_run_names_its_stop)
{
    World *world = bare_land();
    must_command(world, "lay_track points=0,0;1000,0");
    must_command(world, "lay_track points=0,500;1000,500");
    RailPlan plan;
    Error error;
    cr_assert_not(
        train_plan(world, TRAIN_TRAM, (Points){(Point[]){{0, 0}, {500, 250}}, 2}, &plan, &error));
    cr_assert_str_eq(error.text, "stop 2 is over 80 m from any track");
    cr_assert_not(train_plan(world, TRAIN_TRAM,
                             (Points){(Point[]){{0, 0}, {900, 0}, {900, 500}}, 3}, &plan, &error));
    cr_assert_str_eq(error.text, "no track leads from stop 2 to stop 3");
    world_free(world);
}

static int shuttle_ticks(bool with_loop)
{
    World *world = bare_land();
    must_command(world, "lay_track points=0,0;4000,0 single=yes");
    if (with_loop)
        must_command(world, "build_station at=2000,0");
    for (int i = 0; i < 6; i++) {
        Point stops[] = {{i % 2 * 4000, 0}, {2000, 0}, {(1 - i % 2) * 4000, 0}};
        cr_assert(train_start(world, TRAIN_MAIN_LINE, (Points){stops, 3}, 0, ""));
    }
    Working working = {0};
    int ticks = run_out(world, &working);
    cr_assert_eq(working.finished, 6);
    world_free(world);
    return ticks;
}

Test(trains, on_single_track_they_take_turns_and_pass_at_a_station)
{
    cr_assert_lt(shuttle_ticks(true), 0.75 * shuttle_ticks(false));
}

Test(trains, on_double_track_one_follows_another_at_a_safe_distance)
{
    World *world = bare_land();
    must_command(world, "lay_track points=0,0;3000,0");
    train_start(world, TRAIN_TRAM, (Points){(Point[]){{600, 0}, {3000, 0}}, 2}, 0, "");
    train_start(world, TRAIN_MAIN_LINE, (Points){(Point[]){{0, 0}, {3000, 0}}, 2}, 0, "");
    Working working = {0};
    double least_m = INFINITY;
    for (trains_tick(world, &working); world->train.rows.count == 2; trains_tick(world, &working))
        least_m = least(least_m, gap_m(world, 0, 1, 10));
    cr_assert(least_m >= world->rules->rail.safe_gap_m && least_m < 400, "%g m", least_m);
    world_free(world);
}

static Point lattice_point(Luck *luck)
{
    uint32_t x = luck_below(luck, 4), y = luck_below(luck, 3);
    return (Point){400.0 * x, 400.0 * y};
}

/* With rings, dead ends, flat junctions and single lines. Some of it is refused. */
static void lay_at_random(World *world, Luck *luck)
{
    Point from = lattice_point(luck), to = lattice_point(luck);
    bool single = luck_below(luck, 2);
    Outcome outcome;
    if (try_command(world, &outcome, "lay_track points=%g,%g;%g,%g;%g,%g single=%d", from.x, from.y,
                    to.x, from.y, to.x, to.y, single))
        try_command(world, &outcome, "build_station at=%g,%g",
                    from.x + (to.x < from.x ? -200 : 200), from.y);
}

/* The same one, wherever removed rows lie. */
static Point point_on_track(const World *world, Luck *luck)
{
    Row track = table_next(&world->track.rows, 0);
    for (uint32_t skipped = luck_below(luck, world->track.rows.count); skipped > 0; skipped--)
        track = table_next(&world->track.rows, track + 1);
    return segment_at(track_segment(world, track), 0.5);
}

static void start_at_random(World *world, Luck *luck)
{
    Point stops[5];
    size_t count = 2 + luck_below(luck, 4);
    for (size_t i = 0; i < count; i++)
        stops[i] = point_on_track(world, luck);
    train_start(world, luck_below(luck, TRAIN_KINDS), (Points){stops, count}, 0, "");
}

Test(trains, on_any_network_they_never_overlap_and_all_get_through)
{
    int finished = 0, held = 0;
    for (int seed = 1; seed <= (getenv("BOROUGH_LONG_TESTS") ? 300 : 5); seed++) {
        Luck luck = luck_for(seed, "network", 0, 0);
        World *world = bare_land();
        while (world->track.rows.count < 25)
            lay_at_random(world, &luck);
        Working working = {.dwell_ticks = 10};
        for (int tick = 0; tick < 400 || world->train.rows.count; tick++) {
            cr_assert_lt(tick, 40000, "seed %d: the trains are stuck", seed);
            if (tick < 400 && tick % 25 == 0)
                start_at_random(world, &luck);
            trains_tick(world, &working);
            if (tick % 4 == 0)
                assert_apart(world, seed);
            FOR_ROWS (row, &world->train)
                held += world->train.blocker[row] && train_is_on_track(world, row);
        }
        cr_assert_eq(working.stranded, 0);
        finished += working.finished;
        world_free(world);
    }
    cr_assert(finished > 30 && held > 500, "%d finished, and were held %d ticks", finished, held);
}

Test(trains, track_may_come_and_go_under_them_and_a_save_changes_nothing)
{
    int stranded = 0, finished = 0;
    for (int seed = 1; seed <= (getenv("BOROUGH_LONG_TESTS") ? 100 : 2); seed++) {
        StateHash hashes[2];
        for (int reloads = 0; reloads <= 1; reloads++) {
            Luck luck = luck_for(seed, "works", 0, 0);
            World *world = bare_land();
            while (world->track.rows.count < 25)
                lay_at_random(world, &luck);
            Working working = {0};
            for (int tick = 1; tick < 600 || world->train.rows.count; tick++) {
                cr_assert_lt(tick, 40000, "seed %d: the trains are stuck", seed);
                if (tick < 600 && tick % 40 == 1)
                    start_at_random(world, &luck);
                trains_tick(world, &working);
                if (tick >= 600 || tick % 50)
                    continue;
                Point at = point_on_track(world, &luck);
                Outcome outcome;
                if (tick % 150 == 0)
                    lay_at_random(world, &luck);
                else if (tick % 150 == 50)
                    must_command(world, "remove_track at=%g,%g whole=no", at.x, at.y);
                else
                    try_command(world, &outcome, "undo");
                assert_sound(world);
                assert_apart(world, seed);
                world = reloads ? saved_and_loaded(world) : world;
            }
            hashes[reloads] = world_hash(world);
            stranded += working.stranded;
            finished += working.finished;
            world_free(world);
        }
        cr_assert_str_eq(hashes[0].hex, hashes[1].hex, "seed %d", seed);
    }
    cr_assert(stranded > 0 && finished > 0, "%d stranded, %d finished", stranded, finished);
}
