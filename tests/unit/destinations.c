/* The choice of a place by its draw and the time to reach it. */
#include "sim/people/destinations.h"
#include "fixtures.h"
#include "sim/people/skims.h"

enum {
    DRAWS = 4000,
    BANDS = 3,
};

static size_t band_of(double minutes)
{
    return minutes < 3 ? 0 : minutes < 4.5 ? 1 : 2;
}

Test(destinations, are_drawn_as_a_gravity_model_has_it)
{
    World *world = town(500, 1, "clock.day_ticks=172800");
    Luck luck = luck_for(1, "test", 0, 0);
    for (int round = 0; round < 3; round++) {
        Row from = random_row(&world->building.rows, &luck);
        Destinations places = {0};
        double expected[BANDS] = {0}, drawn[BANDS] = {0}, all = 0;
        size_t *bands = memory_new(world->building.rows.end, sizeof *bands);
        FOR_ROWS (row, &world->building) {
            Destination place = {row, row % 50 ? 0 : 2000, .draw = luck_between(&luck, 1, 10)};
            double minutes = expected_minutes(
                world,
                skim_distance_m(world, building_point(world, from), building_point(world, row)),
                place.beyond_m);
            destinations_offer(&places, world, place);
            bands[row] = band_of(minutes);
            expected[bands[row]] += place.draw * draw_left(minutes, 3);
            all += place.draw * draw_left(minutes, 3);
        }
        for (int i = 0; i < DRAWS; i++)
            drawn[bands[destinations_choose(&places, world, from, 3, &luck)->building]]++;
        for (size_t band = 0; band < BANDS; band++)
            cr_assert_float_eq(drawn[band] / DRAWS, expected[band] / all, 0.1, "%.2f for %.2f",
                               drawn[band] / DRAWS, expected[band] / all);
        free(bands);
        destinations_free(&places);
    }
    world_free(world);
}

Test(destinations, a_place_seems_nearer_once_a_road_leads_straight_to_it)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;0,2000;2000,2000;2000,0");
    Point west = {-20, 20}, east = {2020, 20};
    Row houses[] = {mapped_house(world, west.x, west.y), mapped_house(world, east.x, east.y)};
    double seems_m[2];
    for (int built = 0; built < 2; built++) {
        if (built)
            must_command(world, "build_road points=0,0;2000,0");
        world->building.residents[houses[0]] = world->building.residents[houses[1]] = 1;
        skims_survey(world);
        seems_m[built] = skim_distance_m(world, west, east);
        cr_assert_eq(seems_m[built], skim_distance_m(world, east, west));
    }
    cr_assert_gt(seems_m[0], 2.5 * seems_m[1]);
    world_free(world);
}
