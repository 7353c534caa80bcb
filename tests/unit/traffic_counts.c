/* What is counted on each link, against where vehicles are seen to go. */
#include "sim/measures.h"
#include "sim/travel/isochrone.h"
#include "sim/travel/matrix.h"
#include "sim/travel/road_users.h"
#include "tests/unit/line_fixtures.h"
#include "tests/unit/streets.h"
#include "world/hash.h"
#include "world/roads.h"

/* An hour is 600 ticks. */
static World *empty_day(void)
{
    World *world = bare_land();
    world->world.day_ticks[0] = 14400;
    world->world.day_tick[0] = 6 * 600;
    return world;
}

/* Streets 100 m apart, each block in two links. */
static World *grid(void)
{
    World *world = empty_day();
    LinkPlan plan = link_plan(world, ROAD_STREET, 1, 1);
    Id ids[9][9] = {0};
    for (int y = 0; y < 9; y++) {
        for (int x = 0; x < 9; x++) {
            if (x % 2 && y % 2)
                continue;
            node_add(world, (Point){50.0 * x, 50.0 * y});
            ids[y][x] = world->node.rows.next_id - 1;
            if (x && y % 2 == 0)
                link_add(world, ids[y][x - 1], ids[y][x], &plan);
            if (y && x % 2 == 0)
                link_add(world, ids[y - 1][x], ids[y][x], &plan);
        }
    }
    world_settle(world);
    return world;
}

static Leg leg_between(const World *world, Point from, Point to)
{
    Arms arms = graph_arms(&world->graph, row_of(world, node, node_at(world, from.x, from.y)));
    FOR_EACH (arm, &arms) {
        if (world->node.rows.id[arm->far_node] == node_at(world, to.x, to.y))
            return arm->leg;
    }
    cr_assert_fail("no such link");
    return 0;
}

static uint64_t hour_key(Leg leg, uint32_t day, uint8_t hour)
{
    return map_key((uint32_t)leg, day * DAY_HOURS + hour);
}

/* Returns how many passages there are. */
static uint32_t assert_counts_match_drives(const World *world)
{
    Map driven = {0};
    uint32_t total = 0, counted = 0;
    FOR_ROWS (row, &world->drive) {
        Route route = table_route(&world->drive.rows, world->drive.route[row]);
        FOR_EACH (leg, &route) {
            uint64_t key = hour_key(*leg, world->drive.day[row], world->drive.hour[row]);
            map_set(&driven, key, map_get(&driven, key) + 1);
            total++;
        }
    }
    const LinkCountTable *count = &world->link_count;
    FOR_ROWS (row, count) {
        Leg leg = (count->direction[row] == DIRECTION_FORWARD ? 1 : -1) * (Leg)count->link[row];
        cr_assert_eq(map_get(&driven, hour_key(leg, count->day[row], count->hour[row])),
                     count->vehicles[row]);
        counted += count->vehicles[row];
    }
    FOR_ROWS (row, &world->link_traffic)
        counted += world->link_traffic.vehicles[row];
    cr_assert_eq(counted, total);
    map_free(&driven);
    return total;
}

Test(traffic_counts, each_car_counts_once_on_each_link_across_midnight_and_a_save)
{
    World *worlds[] = {grid(), grid()};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        worlds[i]->world.day_tick[0] = 14400 - 100;
        send_trips(worlds[i], 20, 8, VEHICLE_CAR, (Point){0, 200}, (Point){400, 200});
        send_trips(worlds[i], 5, 8, VEHICLE_BICYCLE, (Point){400, 200}, (Point){0, 200});
        run_ticks(worlds[i], 130);
        worlds[i] = i ? saved_and_loaded(worlds[i]) : worlds[i];
        run_ticks(worlds[i], 570);
    }
    World *world = worlds[0];
    cr_assert_str_eq(world_hash(world).hex, world_hash(worlds[1]).hex);
    cr_assert_eq(assert_counts_match_drives(world), 20 * 8);
    for (int x = 0; x < 400; x += 50) {
        Leg leg = leg_between(world, (Point){x, 200}, (Point){x + 50, 200});
        const int32_t *hours = leg_hours(world, leg);
        cr_assert(hours[23] > 0 && hours[0] > 0 && hours[23] + hours[0] == 20);
        cr_assert_eq(leg_volume(world, -leg), 0, "bicycles are no motor vehicles");
    }
    FOR_ROWS (row, &world->link_count)
        cr_assert(world->link_count.mean_speed_kmh[row] > 15 &&
                  world->link_count.mean_speed_kmh[row] < 1.15 * world->link.speed_limit_kmh[0]);
    cr_assert_eq(world->journey.rows.count, 25);
    cr_assert(world->journey.day[0] == 0 && world->journey.depart_s[0] >= 86400 - 100 * 6);
    cr_assert(world->journey.day[24] == 1 || world->journey.mode[24] == MODE_BICYCLE);
    world_free(worlds[0]);
    world_free(worlds[1]);
}

Test(traffic_counts, a_detour_is_counted_where_it_goes)
{
    World *world = grid();
    Leg first = leg_between(world, (Point){0, 200}, (Point){50, 200});
    Leg cut = leg_between(world, (Point){300, 200}, (Point){350, 200});
    send_trips(world, 4, 6, VEHICLE_CAR, (Point){0, 200}, (Point){400, 200});
    run_ticks(world, 26);
    cr_assert_eq(world->vehicle.rows.count, 4);
    must_command(world, "demolish_road area=310,190;390,210");
    run_ticks(world, 574);
    cr_assert_eq(leg_volume(world, first), 4);
    cr_assert_eq(leg_volume(world, cut), 0);
    cr_assert_eq(leg_volume(world, leg_between(world, (Point){400, 250}, (Point){400, 200})) +
                     leg_volume(world, leg_between(world, (Point){400, 150}, (Point){400, 200})),
                 4);
    cr_assert_eq(assert_counts_match_drives(world), 4 * 12, "600 m each");

    double *percents = memory_new(world->link.rows.end, sizeof *percents);
    road_users_spread(world, leg_link(first), percents);
    cr_assert_float_eq(percents[row_of(world, link, leg_link(first))], 100, 1e-6);
    double sum = 0;
    FOR_ROWS (row, &world->link)
        sum += percents[row];
    cr_assert_float_eq(sum, 1200, 1e-6, "also what they drove after the edit");
    free(percents);
    world_free(world);
}

Test(traffic_counts, a_link_within_a_merged_junction_is_counted)
{
    World *world = empty_day();
    LinkPlan plan = link_plan(world, ROAD_STREET, 1, 1);
    const Point points[] = {{0, 0}, {100, 0}, {110, 0}, {200, 0}, {100, 100}, {110, -100}};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        node_add(world, points[i]);
    const Id ends[][2] = {{1, 2}, {2, 3}, {3, 4}, {2, 5}, {3, 6}};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        link_add(world, ends[i][0], ends[i][1], &plan);
    world_settle(world);
    cr_assert_eq(world->node.junction[1], world->node.junction[2]);
    send_trips(world, 3, 10, VEHICLE_CAR, points[5], points[4]);
    send_trips(world, 2, 10, VEHICLE_LORRY, points[0], points[4]);
    run_ticks(world, 600);
    cr_assert_eq(leg_volume(world, -2), 3);
    cr_assert_eq(leg_volume(world, 2), 0);
    cr_assert_eq(leg_volume(world, 4), 5);
    world_free(world);
}

Test(traffic_counts, agree_with_the_drives_and_the_journeys_of_a_town_that_is_being_changed)
{
    World *world = town(600, 1, NULL);
    Luck luck = luck_for(1, "counts", 0, 0);
    for (int step = 0; step < 12; step++) {
        run_ticks(world, 150);
        random_edit(world, &luck);
        assert_counts_match_drives(world);
    }
    cr_assert_gt(assert_counts_match_drives(world), 100);
    uint32_t summed = 0;
    FOR_ROWS (row, &world->journey_today)
        summed += world->journey_today.journeys[row];
    cr_assert(summed > 100 && summed == world->journey.rows.count);
    assert_sound(world);
    world_free(world);
}

Test(traffic_counts, a_game_forgets_old_days_and_a_study_does_not)
{
    for (int whole = 0; whole <= 1; whole++) {
        World *world = grid();
        must_command(world, "set_rule rule=history.whole value=%s", whole ? "yes" : "no");
        must_command(world, "set_rule rule=history.travel_days value=1");
        must_command(world, "set_rule rule=clock.day_ticks value=480");
        world->world.day_tick[0] = 14000;
        send_trips(world, 1, 1, VEHICLE_CAR, (Point){0, 200}, (Point){400, 200});
        run_days(world, 1);
        cr_assert_eq(world->journey.rows.count, 1);
        cr_assert_eq(world->link_traffic.rows.count, 8);
        run_days(world, 1);
        cr_assert_eq(world->journey.rows.count, whole);
        cr_assert_eq(assert_counts_match_drives(world), whole ? 8 : 0);
        cr_assert_eq(world->link_traffic.rows.count, 0);
        cr_assert_eq(world->journey_day.rows.count, 1);
        world_free(world);
    }
}

Test(traffic_counts, an_isochrone_has_the_times_of_a_matrix)
{
    World *world = grid();
    const struct {
        Mode mode;
        Profile profile;
        double limit_s;
    } cases[] = {{MODE_WALK, PROFILE_FOOT, 200}, {MODE_CAR, profile_of(VEHICLE_CAR, 0), 40}};
    PointList places = {0};
    vec_push(&places, (Point){120, 105});
    FOR_ROWS (row, &world->link)
        vec_push(&places, segment_at(link_segment(world, row), 0.5));
    PathSums *sums = memory_new(places.count, sizeof *sums);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Matrix *matrix = matrix_new(world, cases[i].profile, points_of(&places), &(Error){""});
        PathTree tree = {0};
        matrix_row(matrix, &tree, 0, sums);
        double *link_s = isochrone(world, cases[i].mode, places.items[0], cases[i].limit_s);
        uint32_t reached = 0;
        FOR_ROWS (row, &world->link) {
            reached += !isnan(link_s[row]);
            if (isnan(link_s[row]))
                cr_assert_gt(sums[row + 1].seconds, cases[i].limit_s - 2);
            else
                cr_assert_float_eq(link_s[row], sums[row + 1].seconds, 2, "case %zu: %g, not %g", i,
                                   link_s[row], sums[row + 1].seconds);
        }
        cr_assert(reached > 5 && reached < world->link.rows.count, "%u", reached);
        free(link_s);
        tree_free(&tree);
        matrix_free(matrix);
    }
    free(sums);
    vec_free(&places);
    world_free(world);
}

Test(traffic_counts, transit_reaches_the_streets_round_a_stop_if_the_bus_can_be_caught)
{
    World *world = true_clock_land();
    LinkPlan plan = link_plan(world, ROAD_STREET, 1, 1);
    for (Id i = 0; i <= 40; i++) {
        node_add(world, (Point){100.0 * i, 0});
        if (i)
            link_add(world, i, i + 1, &plan);
    }
    world_settle(world);
    depart_at(world,
              drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, STOPS({350, -4}, {3750, -4})), 120);
    double *near = isochrone(world, MODE_TRANSIT, (Point){300, 0}, 900);
    double *late = isochrone(world, MODE_TRANSIT, (Point){0, 0}, 900);
    cr_assert(near[36] > 300 && near[35] > near[36], "they walk on from the stop");
    cr_assert(isnan(near[20]), "it does not stop on the way");
    cr_assert(isnan(late[36]) && !isnan(late[5]), "it has gone when they get there");
    free(near);
    free(late);
    world_free(world);
}

Test(traffic_counts, slower_walkers_reach_fewer_jobs)
{
    World *world = town(600, 1, NULL);
    const Measure *measure = measure_named("job_reach", &(Error){""});
    double sums[2] = {0};
    for (int slow = 0; slow <= 1; slow++) {
        world->rules->travel.walk_m_per_s /= slow ? 15 : 1;
        world->network.stale = true;
        world_settle(world);
        double *percents = measure_take(measure, world, (Focus){0});
        FOR_ROWS (row, &world->building) {
            cr_assert_eq(!!isnan(percents[row]), !world->building.residents[row]);
            sums[slow] +=
                world->building.residents[row] ? percents[row] * world->building.residents[row] : 0;
        }
        free(percents);
    }
    cr_assert_gt(sums[0] / world->person.rows.count, 80);
    cr_assert_lt(sums[1], sums[0] / 2);
    world_free(world);
}
