#include "tests/unit/streets.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/trips.h"
#include "world/roads.h"

Id node_at(const World *world, double x, double y)
{
    Id found = 0;
    FOR_ROWS (row, &world->node)
        found = point_distance(node_point(world, row), (Point){x, y}) < 1 ? world->node.rows.id[row]
                                                                          : found;
    cr_assert(found, "no node at %g,%g", x, y);
    return found;
}

void send_trips(World *world, int count, int every_ticks, VehicleKind kind, Point from, Point to)
{
    for (int64_t i = 0; i < count; i++)
        trips_add(world, i * every_ticks, kind, node_at(world, from.x, from.y),
                  node_at(world, to.x, to.y));
}

int64_t run_until_empty(World *world, int64_t most_ticks)
{
    Sim *sim = sim_new(1);
    int64_t ticks = 0;
    for (; world->vehicle.rows.count + world->trip.rows.count > 0; ticks++) {
        cr_assert_lt(ticks, most_ticks, "%u are still on the road", world->vehicle.rows.count);
        sim_tick(sim, world);
        assert_sound(world);
    }
    sim_free(sim);
    return ticks;
}

Row stand_car(World *world, const Leg *keys, size_t count, float offset_m)
{
    lanes_occupy(world);
    const Road *last = &world->network.roads.items[network_road(world, keys[count - 1])];
    Itinerary way = {{(Leg *)keys, count, count}, offset_m, last->length_m, 0, 0};
    Errand errand = {.to_node = world->node.rows.id[world->network.junctions.items[last->to].node]};
    Row car = vehicle_add(world, VEHICLE_CAR, errand, &way);
    cr_assert(vehicle_slip_in(world, car, 0, 0));
    return car;
}
