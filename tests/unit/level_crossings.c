#include "world/level_crossings.h"
#include "sim/travel/walking.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/railways.h"
#include "world/land.h"
#include "world/roads.h"

/* A ladder of streets, which the line along y = 0 crosses in the open, askew, just beside a
 * junction and through the middle of one. */
static World *crossed_streets(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,-200;0,200;600,200;600,-200;0,-200");
    must_command(world, "build_road points=100,-200;260,200");
    must_command(world, "build_road points=400,-200;400,200 kind=primary");
    must_command(world, "build_road points=400,14;480,94;480,200");
    must_command(world, "build_road points=520,-200;520,-80;600,0");
    must_command(world, "lay_track points=-1500,0;2000,0");
    return world;
}

static bool is_closed_near(const World *world, Point at)
{
    FOR_ROWS (row, &world->level_crossing) {
        if (world->level_crossing.state[row] == BARRIER_CLOSED &&
            fabs(world->level_crossing.x_m[row] - at.x) < 25)
            return true;
    }
    return false;
}

static void start_train(World *world, bool east)
{
    Point ends[] = {{-1400, 0}, {1900, 0}, {-1400, 0}};
    cr_assert(train_start(world, TRAIN_MAIN_LINE, (Points){ends + !east, 2}, 0, ""));
}

/* Over the rails of either track, or within a metre of them. */
static bool is_on_rails(Point front, Point back)
{
    return least(front.y, back.y) < 3.75 && most(front.y, back.y) > -3.75;
}

static void assert_closed_under_trains(const World *world)
{
    FOR_ROWS (train, &world->train) {
        FOR_ROWS (row, &world->level_crossing) {
            double ahead_m =
                (world->level_crossing.x_m[row] - world->train.x_m[train]) *
                (table_route(&world->train.rows, world->train.route[train]).items[0] > 0 ? 1 : -1);
            if (ahead_m < 3 && ahead_m > -103)
                cr_assert_eq(world->level_crossing.state[row], BARRIER_CLOSED);
        }
    }
}

Test(level_crossings, they_come_and_go_with_roads_and_tracks_on_the_ground)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,-200;0,200");
    assert_summary(world, "with 1 level crossing", "lay_track points=-500,0;500,0");
    must_command(world, "lay_track points=-500,12;500,12 single=yes");
    must_command(world, "lay_track points=-500,100;500,100 level=bridge");
    cr_assert_eq(world->level_crossing.rows.count, 1, "two lines side by side share one");
    must_command(world, "build_road points=200,-200;200,200");
    must_command(world, "build_road points=300,-200;300,200 tunnel=yes");
    cr_assert_eq(world->level_crossing.rows.count, 2);
    must_command(world, "remove_track at=0,0");
    must_command(world, "remove_track at=0,12");
    cr_assert_eq(world->level_crossing.rows.count, 0);
    world_free(world);
}

Test(level_crossings, no_car_is_on_a_closed_one_and_no_train_on_any_other)
{
    for (int seed = 1; seed <= (getenv("BOROUGH_LONG_TESTS") ? 60 : 2); seed++) {
        Luck luck = luck_for(seed, "crossings", 0, 0);
        World *world = crossed_streets();
        cr_assert_eq(world->level_crossing.rows.count, 4);
        Sim *sim = sim_new(1);
        Working working = {0};
        int waiting = 0;
        for (int tick = 0; tick < 1500 || world->train.rows.count || world->vehicle.rows.count;
             tick++) {
            cr_assert_lt(tick, 6000, "seed %d: something is stuck", seed);
            if (tick < 1500 && luck_below(&luck, 5) == 0) {
                Id from = world->node.rows.id[random_row(&world->node.rows, &luck)];
                Id to = world->node.rows.id[random_row(&world->node.rows, &luck)];
                const char *kind = enum_vehicle_kind.values[luck_below(&luck, 4)];
                Outcome outcome;
                try_command(world, &outcome, "add_trips trips=1 %u %u %s", from, to, kind);
            }
            if (tick < 1500 && tick % 250 == 0)
                start_train(world, luck_below(&luck, 2));
            sim_tick(sim, world);
            trains_serve(world, &working);
            assert_closed_under_trains(world);
            FOR_ROWS (row, &world->vehicle) {
                Pose front = vehicle_pose(world, row, 0);
                if (world->vehicle.motion[row] == MOTION_PARKED || !is_closed_near(world, front.at))
                    continue;
                if (is_on_rails(front.at,
                                point_step(front.at, front.heading, -world->vehicle.length_m[row])))
                    cr_assert_fail("seed %d, tick %d: a vehicle is at %g,%g", seed, tick,
                                   front.at.x, front.at.y);
                waiting += fabs(front.at.y) < 20 && world->vehicle.speed_m_per_s[row] == 0;
            }
        }
        cr_assert_eq(working.finished, 6);
        cr_assert_gt(waiting, 100);
        assert_sound(world);
        sim_free(sim);
        world_free(world);
    }
}

Test(level_crossings, walkers_wait_at_the_barrier_and_then_go_on)
{
    World *world = town(200, 1, NULL);
    double x = 20000;
    FOR_ROWS (area, &world->area)
        area_remove(world, area);
    must_command(world, "build_road points=%g,-100;%g,100", x, x);
    must_command(world, "lay_track points=%g,0;%g,0", x - 1500, x + 1500);
    cr_assert(train_start(world, TRAIN_MAIN_LINE,
                          (Points){(Point[]){{x - 1400, 0}, {x + 1400, 0}}, 2}, 0, ""));
    enum {
        WALKERS = 30
    };
    Router router = {0};
    WalkPlan plan = {0};
    int64_t planned[WALKERS];
    for (Row person = 0; person < WALKERS; person++) {
        double side = person % 2 ? 1 : -1;
        cr_assert(walking_find_onward(&router, world, (Point){x + 4, side * (12 + 3 * person)},
                                      (Point){x + 4, -side * 100}, &plan));
        walking_begin(world, person, world->person.home[person], &plan);
        planned[person] = world->person.until_tick[person];
    }
    Sim *sim = sim_new(1);
    Working working = {0};
    int delayed = 0, closed_ticks = 0;
    for (int tick = 0; tick < 150; tick++) {
        world = tick == 90 ? saved_and_loaded(world) : world;
        sim_tick(sim, world);
        trains_serve(world, &working);
        closed_ticks += is_closed_near(world, (Point){x, 0});
        for (Row person = 0; is_closed_near(world, (Point){x, 0}) && person < WALKERS; person++)
            cr_assert_gt(fabs(person_point(world, person).y), 3.75, "walker %u at tick %d", person,
                         tick);
    }
    for (Row person = 0; person < WALKERS; person++) {
        delayed += world->person.until_tick[person] > planned[person];
        cr_assert_lt(world->person.until_tick[person], planned[person] + 150);
    }
    cr_assert(closed_ticks > 10 && delayed > 5 && delayed < WALKERS, "%d ticks, %d delayed",
              closed_ticks, delayed);
    assert_sound(world);
    vec_free(&plan.route.legs);
    router_free(&router);
    sim_free(sim);
    world_free(world);
}
