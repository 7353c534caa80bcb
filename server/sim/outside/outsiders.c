#include "sim/outside/outsiders.h"
#include "sim/economy/visitors.h"
#include "sim/economy/work.h"
#include "sim/traffic/incidents.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/parking.h"
#include "world/beyond.h"

/* Through traffic weighs the way across the map against a straight one at this speed. */
#define WAY_ROUND_M_PER_S (30 / 3.6)

static void wait_until(World *world, Row row, int64_t tick)
{
    OutsiderTable *outsider = &world->outsider;
    outsider->driving[row] = false;
    outsider->depart_tick[row] = tick > world_tick(world) ? tick : world_tick(world) + 1;
    heap_push(&world->outsiders_due, (uint64_t)outsider->depart_tick[row], outsider->rows.id[row]);
}

Row outsider_add(World *world, Purpose purpose, Row gateway, Row place, int64_t tick)
{
    OutsiderTable *outsider = &world->outsider;
    Row row = table_add(&outsider->rows);
    outsider->purpose[row] = (uint8_t)purpose;
    outsider->kind[row] = VEHICLE_CAR;
    outsider->gateway[row] = world->gateway.building[gateway];
    outsider->place[row] = world->building.rows.id[place];
    wait_until(world, row, tick);
    return row;
}

typedef struct {
    Row outsider, from, to; /* A building may be gone. */
    Itinerary way;
} Departure;

typedef struct {
    const World *world;
    Router *routers;
    VEC(Departure) departures;
} Batch;

static Row company_visited(const World *world, Row row)
{
    Row place = find_of(world, building, world->outsider.place[row]);
    return place == NO_ROW ? NO_ROW : find_of(world, company, world->building.company[place]);
}

static double shift_ticks(const World *world)
{
    return most(ticks_in(world, world->rules->work.shift_minutes), 1);
}

/* Whoever's own gateway has been shut takes another. */
static void turn_home(World *world, Row row)
{
    OutsiderTable *outsider = &world->outsider;
    Row company = company_visited(world, row);
    if (outsider->purpose[row] == PURPOSE_WORK && company != NO_ROW)
        work_by_commuter(world, company, least(outsider->stay_ticks[row] / shift_ticks(world), 1));
    outsider->purpose[row] = PURPOSE_HOME;
    parking_free(world, outsider->parking[row]);
    outsider->parking[row] = 0;
    Row own = find_of(world, building, outsider->gateway[row]),
        place = find_of(world, building, outsider->place[row]);
    if (place == NO_ROW || (own != NO_ROW && building_is_served(world, own)))
        return;
    Luck luck = luck_today(world, "way home", outsider->rows.id[row]);
    Row other = gateway_draw(world, place, &luck);
    if (other != NO_ROW)
        outsider->gateway[row] = world->gateway.building[other];
}

static Departure departure_of(World *world, Row row)
{
    if (world->outsider.in_town[row])
        turn_home(world, row);
    return (Departure){.outsider = row,
                       .from = find_of(world, building, outsider_origin(world, row)),
                       .to = find_of(world, building, outsider_destination(world, row))};
}

static bool is_put_off(const World *world, Purpose purpose, Row gateway_building)
{
    Row gateway = gateway_of(world, gateway_building);
    return !gateway_is_open(world, gateway) ||
           (purpose != PURPOSE_WORK &&
            gateway_queue(world, gateway) >= (uint32_t)world->rules->outside.longest_queue);
}

static void find_way(Router *router, const World *world, Departure *departure)
{
    const OutsiderTable *outsider = &world->outsider;
    Purpose purpose = outsider->purpose[departure->outsider];
    if (departure->from == NO_ROW || departure->to == NO_ROW ||
        (purpose != PURPOSE_HOME && is_put_off(world, purpose, departure->from)))
        return;
    Driver driver = {outsider->kind[departure->outsider], outsider->rows.id[departure->outsider],
                     0};
    if (purpose == PURPOSE_THROUGH) {
        double straight_m = point_distance(building_point(world, departure->from),
                                           building_point(world, departure->to));
        driver.limit_ms =
            (uint64_t)(1000 * (straight_m / WAY_ROUND_M_PER_S + world->rules->through.detour_s)) +
            1;
    }
    Place from = place_of_door(world, departure->from, LEAVING),
          to = place_of_door(world, departure->to, ARRIVING);
    if (!router_drive_as(router, world, driver, &from, &to, &departure->way))
        departure->way.legs.count = 0;
}

static void find_ways(void *context, size_t begin, size_t end, int worker)
{
    Batch *batch = context;
    for (size_t i = begin; i < end; i++)
        find_way(&batch->routers[worker], batch->world, &batch->departures.items[i]);
}

static void count_at(World *world, uint32_t *column, Row building)
{
    Row gateway = building == NO_ROW ? NO_ROW : gateway_of(world, building);
    if (gateway != NO_ROW)
        column[gateway]++;
}

static void set_out(World *world, const Departure *departure, Tally *tally)
{
    OutsiderTable *outsider = &world->outsider;
    Row row = departure->outsider;
    if (!departure->way.legs.count) {
        if (outsider->in_town[row] && departure->from != NO_ROW) {
            incident_unreachable(world, building_point(world, departure->from));
            tally->unroutable++;
        }
        count_at(world, world->gateway.turned_away, departure->from);
        table_remove(&outsider->rows, row);
        return;
    }
    outsider->driving[row] = true;
    vehicle_add(world, outsider->kind[row], (Errand){.outsider = outsider->rows.id[row]},
                &departure->way);
    count_at(world,
             outsider->purpose[row] == PURPOSE_THROUGH ? world->gateway.passing
             : outsider->purpose[row] == PURPOSE_WORK  ? world->gateway.commuters
                                                       : world->gateway.visitors,
             departure->from);
    world->world.trips[0]++;
    tally->trips++;
}

void outsiders_set_out(Traffic *traffic, World *world, Tally *tally)
{
    Batch batch = {world, traffic->routers, {0}};
    Heap *due = &world->outsiders_due;
    while (due->count && due->items[0].key <= (uint64_t)world_tick(world)) {
        Departure departure = departure_of(world, row_of(world, outsider, heap_pop(due).value));
        vec_push(&batch.departures, departure);
    }
    if (!batch.departures.count)
        return;
    router_run(world, traffic->pool, batch.departures.count, find_ways, &batch);
    FOR_EACH (departure, &batch.departures) {
        set_out(world, departure, tally);
        vec_free(&departure->way.legs);
    }
    vec_free(&batch.departures);
}

/* Commuters stay until their company closes, and a little longer. */
static uint32_t ticks_at_work(const World *world, Row row)
{
    Row company = company_visited(world, row);
    if (company == NO_ROW)
        return 0;
    double ends = (double)tick_today(world, world->company.opens_min[company]) + shift_ticks(world);
    return (uint32_t)clamp(ends - (double)world_tick(world) + world->outsider.stay_ticks[row], 0,
                           world->world.day_ticks[0]);
}

/* Returns its driver. */
static Row leave_road(World *world, Row vehicle)
{
    Row row = row_of(world, outsider, world->vehicle.outsider[vehicle]);
    vehicle_remove(world, vehicle);
    return row;
}

void outsider_arrive(World *world, Row vehicle)
{
    OutsiderTable *outsider = &world->outsider;
    Row row = leave_road(world, vehicle), place = find_of(world, building, outsider->place[row]);
    Purpose purpose = outsider->purpose[row];
    if (purpose == PURPOSE_HOME || purpose == PURPOSE_THROUGH || place == NO_ROW) {
        table_remove(&outsider->rows, row);
        return;
    }
    if (purpose == PURPOSE_WORK)
        outsider->stay_ticks[row] = ticks_at_work(world, row);
    if (outsider->good[row])
        visitor_buy(world, place, outsider->good[row] - 1, outsider->amount[row]);
    outsider->in_town[row] = true;
    outsider->parking[row] =
        parking_take(world, place, (uint32_t)(outsider->stay_ticks[row] / ticks_in(world, 1)));
    wait_until(world, row, world_tick(world) + outsider->stay_ticks[row]);
}

void outsider_give_up(World *world, Row vehicle)
{
    table_remove(&world->outsider.rows, leave_road(world, vehicle));
}
