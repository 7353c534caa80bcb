/* Properties of generated towns, over several seeds and sizes. */
#include "found/found.h"
#include "found/needs.h"
#include "sim/life/schedule.h"
#include "sim/people/person.h"
#include "world/check.h"
#include "world/hash.h"
#include "world/land.h"
#include "world/roads.h"
#include <criterion/criterion.h>
#include <stdlib.h>

TestSuite(generated_town, .timeout = 120);

static World *generate(uint32_t population, int64_t seed, const char *const *settings)
{
    RuleBook rules = {0};
    Error error;
    rulebook_read_defaults(&rules);
    for (; settings && *settings; settings++)
        cr_assert(rulebook_assign(&rules, *settings, &error), "%s", error.text);
    World *world = found_town(&(Founding){.population = population, .seed = seed, .rules = &rules},
                              NULL, &error);
    rulebook_free(&rules);
    cr_assert(world, "seed %d: %s", (int)seed, error.text);
    world_settle(world);
    cr_assert(world_check(world, &error), "seed %d: %s", (int)seed, error.text);
    return world;
}

/* Criterion reports every assertion to its runner, which is too slow for one per row. */
#define REQUIRE(world, condition, id)                                                              \
    if (!(condition))                                                                              \
    cr_assert_fail("seed %d, id %u: %s", (int)world_seed(world), id, #condition)

static bool share_a_node(const LinkTable *link, Row a, Row b)
{
    return link->from_node[a] == link->from_node[b] || link->from_node[a] == link->to_node[b] ||
           link->to_node[a] == link->from_node[b] || link->to_node[a] == link->to_node[b];
}

static void check_roads(World *world)
{
    cr_assert_eq(world->graph.pieces.count, 1);
    cr_assert_lt(point_distance(box_centre(world->graph.bounds), (Point){0, 0}), 0.02);
    IdList near = {0};
    size_t bridges_over_water = 0;
    FOR_ROWS (link, &world->link) {
        Id id = world->link.rows.id[link];
        Segment segment = link_segment(world, link);
        bool wet = land_water_on(world, segment);
        bridges_over_water += wet;
        REQUIRE(world, !wet || world->link.bridge[link], id);
        REQUIRE(world, !world->link.oneway[link] && world->link.name[link].size > 0, id);
        REQUIRE(world, world->link.length_m[link] > 12, id);
        grid_find(&world->link_grid, box_grow(segment_box(segment), 10), &near);
        FOR_EACH (other_id, &near) {
            Row other = table_row(&world->link.rows, *other_id);
            REQUIRE(world,
                    share_a_node(&world->link, link, other) ||
                        segments_distance(segment, link_segment(world, other)) > 10,
                    id);
        }
    }
    REQUIRE(world, bridges_over_water > 0 || world->person.rows.count < 2000, 0);
    vec_free(&near);
}

static void check_junctions(const World *world)
{
    size_t with_arms[5] = {0};
    FOR_ROWS (node, &world->node) {
        Arms arms = graph_arms(&world->graph, node);
        REQUIRE(world, arms.count < COUNT_OF(with_arms), world->node.rows.id[node]);
        with_arms[arms.count]++;
        Point headings[4];
        for (size_t i = 0; i < arms.count; i++) {
            headings[i] = segment_direction(
                (Segment){node_point(world, node), node_point(world, arms.items[i].far_node)});
            for (size_t j = 0; j < i; j++)
                REQUIRE(world, point_dot(headings[i], headings[j]) < 0.77, /* Over 40 degrees. */
                        world->node.rows.id[node]);
        }
    }
    REQUIRE(world, world->person.rows.count < 2000 || with_arms[3] > with_arms[4], 0);
}

static void check_land(const World *world)
{
    size_t ports = 0;
    Box town = EMPTY_BOX;
    FOR_ROWS (row, &world->building) {
        Point at = building_point(world, row);
        if (world->building.kind[row] != BUILDING_FARM)
            town = box_join(town, box_around(at, 0));
        if (world->building.kind[row] != BUILDING_PORT)
            continue;
        Box quay = box_around(at, 35);
        Point corners[] = {quay.min, {quay.max.x, quay.min.y}, quay.max, {quay.min.x, quay.max.y}};
        bool by_water = false;
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            by_water |= land_water_on(world, ring_edge((Points){corners, 4}, i)) != 0;
        REQUIRE(world, by_water, world->building.rows.id[row]);
        ports++;
    }
    REQUIRE(world, ports == 1, 0);

    bool near[AREA_KINDS] = {0}, far[AREA_KINDS] = {0};
    FOR_ROWS (area, &world->area) {
        Points outline = area_outline(world, area);
        REQUIRE(world, outline.count < 400, world->area.rows.id[area]);
        near[world->area.kind[area]] |= boxes_touch(ring_box(outline), box_grow(town, 900));
        far[world->area.kind[area]] |= !boxes_touch(ring_box(outline), box_grow(town, 1500));
    }
    REQUIRE(world, near[AREA_FIELD] && near[AREA_FOREST] && near[AREA_WATER], 0);
    REQUIRE(world, (far[AREA_FIELD] || far[AREA_FOREST]) && far[AREA_WATER], 0);
}

static void check_clearance(const World *world, Row building, IdList *near)
{
    Id id = world->building.rows.id[building];
    Points walls = building_footprint(world, building);
    grid_find(&world->building_grid, ring_box(walls), near);
    FOR_EACH (other, near) {
        Row row = table_row(&world->building.rows, *other);
        REQUIRE(world, row == building || !rings_overlap(walls, building_footprint(world, row)),
                id);
    }
    grid_find(&world->link_grid, box_grow(ring_box(walls), LINK_REACH_M), near);
    FOR_EACH (other, near) {
        Row link = table_row(&world->link.rows, *other);
        REQUIRE(world,
                ring_distance(walls, link_segment(world, link)) >=
                    world->link.right_of_way_m[link] / 2,
                id);
    }
    grid_find(&world->area_grid, ring_box(walls), near);
    FOR_EACH (other, near) {
        Row area = table_row(&world->area.rows, *other);
        bool kept_clear =
            world->area.kind[area] == AREA_WATER || world->area.kind[area] == AREA_PARK;
        REQUIRE(world, !kept_clear || !rings_overlap(walls, area_outline(world, area)), id);
    }
}

static void check_buildings(World *world)
{
    BuildingNeeds has = {0}, needs = needs_of(world, world->person.rows.count);
    IdList near = {0};
    FOR_ROWS (row, &world->building) {
        check_clearance(world, row, &near);
        REQUIRE(world, building_is_reachable(world, row), world->building.rows.id[row]);
        int kind = building_is_home(world, row) ? BUILDING_HOUSE : world->building.kind[row];
        has.places[kind] += building_places(world, row);
        has.buildings[kind]++;
    }
    vec_free(&near);
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        cr_assert_geq(has.places[kind], needs.places[kind]);
        cr_assert_geq(has.buildings[kind], needs.buildings[kind]);
    }
    cr_assert_eq(world->building.rows.count == 1, world->person.rows.count == 0, "the port");
}

/* BOROUGH_TOWNS asks for more seeds than there is time for on every run. */
Test(generated_town, has_sound_roads_a_port_a_countryside_and_buildings_that_fit)
{
    static const uint32_t populations[] = {0, 1, 40, 200, 300, 1200, 2500, 5000, 12000};
    const char *asked = getenv("BOROUGH_TOWNS");
    int64_t towns = COUNT_OF(populations);
    cr_assert(!asked || text_to_int(asked, &towns));
    for (int64_t seed = 1; seed <= towns; seed++) {
        uint32_t population = populations[(size_t)(seed - 1) % COUNT_OF(populations)];
        World *world = generate(population, seed, NULL);
        cr_assert_eq(world->person.rows.count, population);
        check_roads(world);
        check_junctions(world);
        check_land(world);
        check_buildings(world);
        world_free(world);
    }
}

Test(generated_town, buildings_too_large_for_a_block_still_find_room)
{
    World *world =
        generate(3000, 1,
                 (const char *[]){"building.industry.width_m=200", "building.industry.depth_m=200",
                                  "building.shop.depth_m=120", "road.street.lanes=4", NULL});
    check_buildings(world);
    world_free(world);
}

static double mean_remoteness_m(const World *world, BuildingKind kind)
{
    Point middle = {0, 0};
    FOR_ROWS (row, &world->building)
        middle = point_add(middle, building_point(world, row));
    middle = point_scale(middle, 1.0 / world->building.rows.count);
    double sum_m = 0, count = 0;
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == kind) {
            sum_m += point_distance(building_point(world, row), middle);
            count++;
        }
    }
    return sum_m / count;
}

Test(generated_town, offices_and_apartments_are_central_and_farms_outermost)
{
    World *world = generate(10000, 7, NULL);
    double houses_m = mean_remoteness_m(world, BUILDING_HOUSE);
    cr_assert_lt(mean_remoteness_m(world, BUILDING_OFFICE), houses_m);
    cr_assert_lt(mean_remoteness_m(world, BUILDING_APARTMENTS), houses_m);
    cr_assert_gt(mean_remoteness_m(world, BUILDING_INDUSTRY), houses_m);
    cr_assert_gt(mean_remoteness_m(world, BUILDING_FARM),
                 mean_remoteness_m(world, BUILDING_INDUSTRY));
    world_free(world);
}

/* Of those who have such a place to go to, the share who live further than this from it. */
static double share_beyond(const World *world, bool pupils, double reach_m)
{
    double all = 0, beyond = 0;
    FOR_ROWS (row, &world->person) {
        Id place = person_duty(world, row).building;
        /* Students go as far as the few trade schools and universities are. */
        if (!place || !world->person.company[row] != pupils ||
            (pupils && world->person.age[row] >= 18))
            continue;
        all++;
        beyond += point_distance(building_point(world, person_home(world, row)),
                                 building_point(world, row_of(world, building, place))) > reach_m;
    }
    return beyond / all;
}

Test(generated_town, a_city_has_schools_and_jobs_near_its_homes)
{
    World *world = generate(200000, 1, (const char *[]){"clock.day_ticks=172800", NULL});
    check_buildings(world);
    cr_assert_lt(share_beyond(world, true, 1000), 0.06);
    /* Workers pass nearer jobs for one in their own trade. */
    cr_assert_lt(share_beyond(world, false, 2000), 0.14);
    world_free(world);
}

Test(generated_town, the_seed_alone_decides_the_plan)
{
    World *first = generate(200, 5, NULL), *again = generate(200, 5, NULL);
    World *other = generate(200, 6, NULL);
    StateHash first_hash = world_hash(first), second_hash = world_hash(again);
    cr_assert_str_eq(first_hash.hex, second_hash.hex);
    cr_assert_neq(table_hash(&first->node.rows), table_hash(&other->node.rows));
    world_free(first);
    world_free(again);
    world_free(other);
}
