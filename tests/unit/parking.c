/* Parking's room and fees, and what stewards do about them. */
#include "sim/travel/parking.h"
#include "sim/economy/money.h"
#include "tests/unit/fixtures.h"
#include "view/cards/card.h"
#include "world/hash.h"
#include "world/roads.h"

/* It lasts until the next call. */
static const char *card(const World *world, Subject subject, Id id)
{
    static Text text;
    text.count = 0;
    cr_assert(card_describe((Card){.world = world, .text = &text}, subject, id));
    return text.items;
}

#define assert_on_card(world, subject, id, words)                                                  \
    cr_assert(strstr(card(world, subject, id), words), "%s", card(world, subject, id))

/* A shop with two places of its own, on 70 m of street, between two streets without parking. */
static World *high_street(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=-35,0;35,0 name=Market");
    must_command(world, "build_road points=35,0;400,0 kind=primary name=Ring");
    must_command(world, "build_building at=0,20 kind=shop");
    world->building.parking_places[0] = 2;
    return world;
}

static ParkingKind next_place(World *world)
{
    Id car = parking_take(world, 0, 0);
    return world->car.parking[row_of(world, car, car)];
}

Test(parking, fills_own_land_then_the_kerb_then_a_car_park_further_off)
{
    World *world = high_street();
    assert_summary(world, "a car park with 4 places", "build_car_park at=200,20 places=4");
    static const int room[PARKING_KINDS] = {2, 10, 4};
    for (ParkingKind kind = 0; kind < PARKING_KINDS; kind++) {
        for (int i = 0; i < room[kind]; i++)
            cr_assert_eq(next_place(world), kind);
        if (kind == PARKING_KERB)
            assert_on_card(world, SUBJECT_BUILDING, 1, "Drivers must park 200 m away");
    }
    cr_assert(parking_find(world, 0, 0).overfull);
    assert_on_card(world, SUBJECT_BUILDING, 1, "has room for 2 cars, and is full");
    assert_on_card(world, SUBJECT_CAR_PARK, 1, "4 of 4 places taken");
    parking_free(world, 5);
    cr_assert_eq(next_place(world), PARKING_KERB);
    world_free(world);
}

Test(parking, a_long_stay_is_worth_a_walk_to_a_cheaper_place)
{
    World *world = high_street();
    must_command(world, "build_car_park at=200,20");
    assert_summary(world, "parking at $1 an hour along 70 m of Market",
                   "set_parking_fee street=Market fee=1");
    cr_assert_eq(parking_find(world, 0, 30).parking.kind, PARKING_OWN_LAND);
    cr_assert_eq(parking_find(world, 0, 30).cents, 50);
    cr_assert_eq(parking_find(world, 0, 480).parking.kind, PARKING_CAR_PARK);
    assert_on_card(world, SUBJECT_BUILDING, 1, "used set_parking_fee");
    must_command(world, "set_district_parking fee=2.5");
    cr_assert_eq(parking_find(world, 0, 480).cents, 800);
    assert_on_card(world, SUBJECT_CAR_PARK, 1, "$2.50 an hour, as in its district");
    must_command(world, "set_car_park car_park=1 fee=0.1");
    cr_assert_eq(parking_find(world, 0, 480).cents, 80);
    world_free(world);
}

static uint32_t fee_of(const World *world, ParkingKind kind)
{
    return parking_fee(world, (Parking){kind, 1}).cents;
}

Test(parking, each_deed_is_undone)
{
    World *world = high_street();
    must_command(world, "build_car_park at=200,20 name=Yard");
    assert_refused(world, "car park 1 is in the way", "build_building at=200,20");
    must_command(world, "set_district_parking fee=1");
    must_command(world, "set_parking_fee street=Market fee=2");
    must_command(world, "set_car_park car_park=1 fee=3");
    assert_summary(world, "takes away 10 places", "set_kerb_parking street=Market allowed=no");
    assert_summary(world, "Yard, with 0 of its 40 places", "remove_car_park car_park=1");
    cr_assert_eq(world->area.rows.count + world->car_park.rows.count, 0);
    world = saved_and_loaded(world);

    must_command(world, "undo");
    cr_assert(land_is(world, car_park_point(world, row_of(world, car_park, 1)), AREA_CAR_PARK));
    cr_assert_eq(parking_places(world, (Parking){PARKING_KERB, 1}), 0);
    must_command(world, "undo");
    cr_assert_eq(parking_places(world, (Parking){PARKING_KERB, 1}), 10);
    cr_assert_eq(fee_of(world, PARKING_CAR_PARK), 300);
    must_command(world, "undo");
    cr_assert_eq(fee_of(world, PARKING_CAR_PARK), 100);
    cr_assert_eq(fee_of(world, PARKING_KERB), 200);
    must_command(world, "undo");
    cr_assert_eq(fee_of(world, PARKING_KERB), 100);
    must_command(world, "undo");
    cr_assert_eq(fee_of(world, PARKING_KERB), 0);
    must_command(world, "undo");
    cr_assert_eq(world->area.rows.count + world->car_park.rows.count, 0);
    assert_sound(world);
    world_free(world);
}

Test(parking, has_no_fees_without_money)
{
    World *world = town(500, 1, "economy.money=off");
    assert_refused(world, "without money", "set_district_parking district=1 fee=1");
    assert_refused(world, "without money", "set_parking_fee link=1 fee=1");
    world_free(world);
}

static int64_t fees_today(const World *world)
{
    int64_t cents = 0;
    FOR_ROWS (row, &world->district)
        cents += world->flow.today_cents[flow_row(row, MONEY_PARKING)];
    return cents;
}

Test(parking, a_fee_fills_the_treasury_and_fewer_drive)
{
    int64_t drives[2];
    for (int dear = 0; dear < 2; dear++) {
        World *world = town(500, 1, NULL);
        FOR_ROWS (row, &world->district)
            must_command(world, "set_district_parking district=%u fee=%g", row + 1, dear * 0.6);
        run_ticks(world, 7000);
        drives[dear] = world->world.trips[0] - world->world.cycled[0];
        cr_assert_eq(fees_today(world) > 0, dear);
        assert_sound(world);
        world_free(world);
    }
    cr_assert_lt(drives[1], drives[0] * 4 / 5, "%lld of %lld", (long long)drives[1],
                 (long long)drives[0]);
}

Test(parking, where_it_is_scarce_drivers_walk_to_their_cars_and_go_on_from_a_full_place)
{
    static const char scarce[] = "parking.per_worker=0 parking.per_resident=0 choice.car=4 "
                                 "parking.shop_m2_per_place=100000 parking.kerb_m_per_place=14";
    World *world = town(500, 1, scarce), *twin = town(500, 1, scarce);
    bool seen[CAR_STATES] = {0};
    for (int step = 0; step < 150; step++) {
        run_ticks(world, 20);
        FOR_ROWS (car, &world->car)
            seen[world->car.state[car]] = true;
        if (step % 15 == 0)
            world = saved_and_loaded(world);
    }
    cr_assert(seen[CAR_AWAITED] && seen[CAR_PARKING]);
    FOR_ROWS (link, &world->link)
        cr_assert_leq(parking_taken(world, (Parking){PARKING_KERB, world->link.rows.id[link]}),
                      kerb_places(world, link));
    assert_sound(world);
    run_ticks(twin, 3000);
    cr_assert_str_eq(world_hash(world).hex, world_hash(twin).hex);
    world_free(world);
    world_free(twin);
}
