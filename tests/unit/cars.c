/* Who has a car, and that each is in one place with a licensed driver. */
#include "world/cars.h"
#include "sim/life/car_ownership.h"
#include "sim/life/households.h"
#include "sim/life/life.h"
#include "sim/travel/driving.h"
#include "tests/unit/fixtures.h"
#include "world/check.h"

static double cars_each(const World *world)
{
    return (double)world->car.rows.count / world->person.rows.count;
}

static double cars_with(const char *settings)
{
    World *world = town(500, 1, settings);
    double each = cars_each(world);
    world_free(world);
    return each;
}

/* Runs the morning until someone is at the wheel, and returns them. */
static Row first_driver(World *world)
{
    for (int ticks = 0; ticks < 4000; ticks += 5) {
        run_ticks(world, 5);
        FOR_ROWS (car, &world->car) {
            if (car_is_moving(world, car))
                return row_of(world, person, world->car.driver[car]);
        }
    }
    cr_assert_fail("nobody drove");
    return NO_ROW;
}

static void assert_fault(const World *world, const char *words)
{
    Error error;
    cr_assert_not(world_check(world, &error));
    cr_assert(strstr(error.text, words), "%s", error.text);
}

Test(cars, a_small_town_has_many_and_a_walkable_one_few_with_or_without_money)
{
    double usual = cars_with(NULL);
    cr_assert(usual > 0.5 && usual < 0.72, "%g", usual);
    cr_assert_gt(cars_with("economy.money=off"), 0.5);
    cr_assert_lt(cars_with("cars.walkable_people=150"), usual / 2);
}

Test(cars, the_richer_have_more)
{
    World *world = town(500, 1, "cars.walkable_people=500");
    double mean = 0, cars[2] = {0}, drivers[2] = {0};
    Census households = census_of_households(world, WHOLE);
    FOR_ROWS (row, &world->household)
        mean += car_value(world, row, census_members(&households, row), 0).means /
                world->household.rows.count;
    FOR_ROWS (row, &world->household) {
        Members members = census_members(&households, row);
        bool rich = car_value(world, row, members, 0).means > mean;
        cars[rich] += household_cars(world, row);
        FOR_EACH (member, &members)
            drivers[rich] += may_drive(world, *member);
    }
    cr_assert_gt(cars[1] / drivers[1], cars[0] / drivers[0] + 0.2);
    census_free(&households);
    world_free(world);
}

static int64_t paid_outside(const World *world)
{
    return -world->flow.outside_cents[MONEY_CARS];
}

Test(cars, are_sold_when_they_are_not_worth_keeping_and_bought_when_they_are)
{
    World *world = town(500, 1, NULL);
    double usual = cars_each(world);
    must_command(world, "set_rule rule=cars.cost_per_day value=5");
    for (int year = 0; year < 3; year++)
        vehicles_review(world, WHOLE);
    cr_assert_lt(cars_each(world), 0.02);
    int64_t after_selling = paid_outside(world);
    cr_assert_lt(after_selling, 0);
    must_command(world, "set_rule rule=cars.cost_per_day value=0.07");
    for (int year = 0; year < 3; year++)
        vehicles_review(world, WHOLE);
    cr_assert_gt(cars_each(world), 0.75 * usual);
    cr_assert_gt(paid_outside(world), after_selling);
    world_settle(world);
    assert_sound(world);
    world_free(world);
}

Test(cars, one_that_is_out_is_not_at_hand_at_home)
{
    World *world = town(500, 1, NULL);
    Row driver = first_driver(world), household = person_household(world, driver);
    while (car_at_home(world, household) != NO_ROW)
        car_remove(world, car_at_home(world, household));
    FOR_ROWS (row, &world->person) {
        if (world->person.age[row] < 18 ||
            (row != driver && person_household(world, row) == household &&
             car_out_with(world, row) == NO_ROW))
            cr_assert_not(driving_has(world, row, VEHICLE_CAR));
    }
    world_free(world);
}

Test(cars, the_check_finds_a_child_at_the_wheel_and_a_car_in_two_places)
{
    World *world = town(500, 1, NULL);
    Row driver = first_driver(world), car = car_out_with(world, driver);
    assert_sound(world);
    uint8_t age = world->person.age[driver];
    world->person.age[driver] = 9;
    Error error;
    cr_assert_not(world_check_cars(world, &error));
    cr_assert(strstr(error.text, "a child at the wheel"), "%s", error.text);
    world->person.age[driver] = age;
    car_set(world, car, CAR_PARKED, car_parking(world, car));
    assert_fault(world, "in two places");
    world->car.driver[car] = 0;
    assert_fault(world, "somewhere else too");
    world_free(world);
}

Test(cars, stay_with_a_driver_who_changes_household_and_go_home_from_one_who_dies)
{
    World *world = town(500, 1, NULL);
    Row driver = first_driver(world), car = car_out_with(world, driver);
    Row other = person_household(world, driver) == 0;
    household_join(world, driver, other);
    cr_assert_eq(car_out_with(world, driver), car);
    life_end(world, driver, FATE_DIED);
    life_clear_vehicles(world);
    households_tidy(world);
    cr_assert_eq(world->car.household[car], world->household.rows.id[other]);
    cr_assert(world->car.driver[car] == 0 && world->car.state[car] == CAR_PARKED);
    Error error;
    cr_assert(world_check_cars(world, &error), "%s", error.text);
    world_free(world);
}
