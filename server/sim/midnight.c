/* The turn of the day. */
#include "sim/economy/companies.h"
#include "sim/economy/goods.h"
#include "sim/people/life.h"
#include "sim/people/schedule.h"
#include "sim/people/schools.h"
#include "sim/systems.h"
#include "world/hash.h"

static void count_people(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    const PersonTable *person = &world->person;
    daily->population[day] = person->rows.count;
    FOR_ROWS (row, person) {
        daily->employed[day] += person->company[row] != 0;
        daily->unemployed[day] += !person->company[row] && is_of_working_age(world, row);
        daily->pupils[day] += person->school[row] != 0;
        daily->hungry[day] += person->hungry[row];
    }
}

static void close_traffic_counts(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    WorldTable *today = &world->world;
    daily->trips[day] = today->trips[0];
    daily->cycled[day] = today->cycled[0];
    daily->rides[day] = today->rides[0];
    daily->walks[day] = today->walks[0];
    daily->unroutable[day] = today->unroutable[0];
    daily->gridlocks[day] = today->gridlocks[0];
    if (today->arrived[0])
        daily->mean_travel_s[day] = (double)today->travel_ticks[0] * TICK_S / today->arrived[0];
    today->trips[0] = today->walks[0] = today->unroutable[0] = today->gridlocks[0] = 0;
    today->arrived[0] = today->cycled[0] = today->rides[0] = 0;
    today->travel_ticks[0] = 0;
}

void midnight_pass(Sim *sim, World *world)
{
    (void)sim;
    if (world->world.day_tick[0] < world->world.day_ticks[0])
        return;
    DailyTable *daily = &world->daily;
    Row day = table_add(&daily->rows);
    daily->day[day] = world_day(world);
    daily->tick[day] = world_tick(world);
    daily->price_index[day] = 1;

    life_eat(world, goods_consume(world));
    daily->deaths[day] = life_age_and_die(world);
    life_pair(world);
    daily->births[day] = life_give_birth(world);
    schools_enrol(world);
    companies_staff(world);
    goods_deliver(world);
    count_people(world, day);
    close_traffic_counts(world, day);

    world->world.day[0]++;
    world->world.day_tick[0] = 0;
    if (world->rules->clock.day_ticks)
        world->world.day_ticks[0] = (uint32_t)world->rules->clock.day_ticks;
    schedule_plan_day(world);
    daily->hash[day] = table_store_text(&daily->rows, world_hash(world).hex);
}
