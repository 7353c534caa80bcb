#include "sim/air/deliveries.h"
#include "sim/air/register.h"
#include "tests/unit/fixtures.h"
#include "world/air_buildings.h"
#include "world/land.h"

static Id block(World *world, double x, double y, uint8_t floors)
{
    Point corners[4];
    rectangle((Point){x, y}, (Point){1, 0}, 20, 20, corners);
    Row row = building_add(world, BUILDING_OFFICE, (Points){corners, COUNT_OF(corners)}, floors);
    Id id = world->building.rows.id[row];
    world_settle(world);
    return id;
}

static void assert_clear_of_buildings(const World *world)
{
    IdList ids = {0};
    FOR_ROWS (agent, &world->agent) {
        Vector at = agent_position(world, agent);
        Point below = vector_ground(at);
        grid_find(&world->building_grid, box_around(below, 5), &ids);
        FOR_EACH (id, &ids) {
            Row row = table_row(&world->building.rows, *id);
            Vector gap = {ring_distance(building_footprint(world, row), (Segment){below, below}), 0,
                          most(at.z - building_height_m(world, row), 0)};
            if (world->agent.pilot[agent] == PILOT_TOWN && vector_length(gap) < 3 - 1e-6)
                cr_assert_fail("%g m from building %u", vector_length(gap), *id);
        }
    }
    vec_free(&ids);
}

/* Until every delivery has ended. Returns the greatest height. */
static double fly_out(World *world)
{
    Sim *sim = sim_new(1);
    double top_m = 0;
    for (int tick = 0; world->delivery.rows.count; tick++) {
        cr_assert_lt(tick, 3000);
        sim_tick(sim, world);
        assert_clear_of_buildings(world);
        FOR_ROWS (row, &world->agent)
            top_m = most(top_m, agent_position(world, row).z);
    }
    sim_free(sim);
    assert_sound(world);
    return top_m;
}

static size_t count_events(const World *world, AirEventKind kind)
{
    size_t count = 0;
    FOR_ROWS (row, &world->air_event)
        count += world->air_event.kind[row] == kind;
    return count;
}

static DeliveryEnd last_outcome(const World *world)
{
    return world->delivered.outcome[world->delivered.rows.end - 1];
}

Test(air, a_drone_climbs_over_a_tower_even_a_new_one)
{
    World *world = bare_land();
    Id shop = block(world, 0, 0, 2), home = block(world, 900, 0, 1);
    block(world, 400, 20, 40);
    cr_assert(delivery_send(world, shop, home, 77));
    cr_assert_float_eq(fly_out(world), 40, 0.01, "the tower is beside its way");
    cr_assert(last_outcome(world) == DELIVERY_DELIVERED && world->delivered.parcel[0] == 77);

    delivery_send(world, shop, home, 0);
    run_ticks(world, 40);
    block(world, 600, 12, 30);
    double top_m = fly_out(world);
    cr_assert(top_m >= 93 && top_m < 100 && last_outcome(world) == DELIVERY_DELIVERED);
    cr_assert_eq(world->agent.rows.count, 0);
    world_free(world);
}

Test(air, drones_steer_away_when_warned)
{
    World *world = bare_land();
    Id west = block(world, 0, 0, 2), east = block(world, 900, 0, 2);
    /* Keeping right would take the eastbound one into this. */
    for (int x = 360; x <= 520; x += 20)
        block(world, x, -16, 30);
    must_command(world, "fly name=balloon x=200 z=40");
    delivery_send(world, west, east, 0);
    delivery_send(world, east, west, 0);
    fly_out(world);
    cr_assert_geq(count_events(world, AIR_WARNING), 2);
    cr_assert_eq(count_events(world, AIR_NEAR_MISS) + count_events(world, AIR_COLLISION), 0);
    FOR_ROWS (row, &world->delivered)
        cr_assert_eq(world->delivered.outcome[row], DELIVERY_DELIVERED);

    must_command(world, "fly name=squatter x=900 z=20");
    delivery_send(world, west, east, 0);
    fly_out(world);
    cr_assert(last_outcome(world) == DELIVERY_RETURNED && !count_events(world, AIR_COLLISION));
    world_free(world);
}

Test(air, a_delivery_survives_the_demolition_of_either_end)
{
    const DeliveryEnd outcomes[] = {DELIVERY_DELIVERED, DELIVERY_DELIVERED, DELIVERY_RETURNED,
                                    DELIVERY_ABANDONED};
    for (int gone = 0; gone < 4; gone++) {
        World *world = bare_land();
        Id ends[] = {block(world, 0, 0, 2), block(world, 500, 0, 2)};
        delivery_send(world, ends[0], ends[1], 0);
        run_ticks(world, 30);
        for (int end = 0; end < 2; end++) {
            if (gone >> end & 1)
                must_command(world, "demolish_building building=%u", ends[end]);
        }
        assert_sound(world);
        fly_out(world);
        cr_assert(world->delivered.rows.count == 1 && last_outcome(world) == outcomes[gone]);
        cr_assert_eq(delivery_send(world, ends[0], ends[1], 0) != 0, gone == 0);
        world_free(world);
    }
}

Test(air, shops_send_parcels_to_homes_by_day)
{
    World *world = town(1000, 3, "drones.deliveries_per_person_day=0.5");
    run_ticks(world, 590);
    cr_assert_eq(world->delivery.rows.next_id, 1, "it is not yet 07:00");
    Sim *sim = sim_new(1);
    for (int tick = 0; tick < 2000; tick++) {
        sim_tick(sim, world);
        assert_clear_of_buildings(world);
    }
    sim_free(sim);
    const DeliveredTable *delivered = &world->delivered;
    cr_assert(delivered->rows.count > 70 && delivered->rows.count < 160, "%u",
              delivered->rows.count);
    FOR_ROWS (row, delivered) {
        Row from = table_row(&world->building.rows, (Id)delivered->from_building[row]);
        Row to = table_row(&world->building.rows, (Id)delivered->to_building[row]);
        cr_assert(world->building.kind[from] == BUILDING_SHOP ||
                  world->building.kind[from] == BUILDING_CLINIC);
        cr_assert(building_is_home(world, to) && delivered->outcome[row] == DELIVERY_DELIVERED);
    }
    cr_assert_eq(count_events(world, AIR_COLLISION), 0);
    assert_sound(world);
    world_free(world);
}
