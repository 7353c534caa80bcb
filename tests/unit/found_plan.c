/* Properties of generated towns, over several seeds and sizes. */
#include "found/found.h"
#include "found/inhabitants.h"
#include "world/check.h"
#include "world/hash.h"
#include "world/land.h"
#include "world/roads.h"
#include <criterion/criterion.h>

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

static void for_many_towns(void (*check)(World *world))
{
    static const uint32_t populations[] = {0, 1, 40, 300, 300, 1200, 2500, 5000, 12000};
    for (size_t i = 0; i < COUNT_OF(populations); i++) {
        World *world = generate(populations[i], (int64_t)i + 1, NULL);
        cr_assert_eq(world->person.rows.count, populations[i]);
        check(world);
        world_free(world);
    }
}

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
        grid_find(&world->link_grid, box_grow(segment_box(segment), 10), &near);
        FOR_EACH (other_id, &near) {
            Row other = table_row(&world->link.rows, *other_id);
            REQUIRE(world,
                    share_a_node(&world->link, link, other) ||
                        segments_distance(segment, link_segment(world, other)) > 10,
                    id);
        }
    }
    cr_assert_gt(bridges_over_water, 0);
    vec_free(&near);
}

Test(generated_town, roads_are_one_centred_piece_that_meets_only_at_nodes_and_bridges_its_water)
{
    for_many_towns(check_roads);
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
    BuildingNeeds has = {0}, needs = inhabitants_needs(world, world->person.rows.count);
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
    cr_assert_eq(world->building.rows.count == 0, world->person.rows.count == 0);
}

Test(generated_town, buildings_meet_the_needs_and_overlap_nothing)
{
    for_many_towns(check_buildings);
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
