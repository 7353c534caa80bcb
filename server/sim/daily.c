#include "sim/daily.h"
#include "sim/economy/planning.h"
#include "sim/life/happiness.h"

static void count_people(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    const PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        Row company = find_of(world, company, person->company[row]);
        daily->employed[day] += has_job(world, row);
        daily->working_beyond[day] += person->gateway[row] != 0;
        daily->unemployed[day] += is_jobless(world, row);
        daily->pupils[day] += person->school[row] != 0;
        daily->hungry[day] += person->hungry[row];
        daily->ill[day] += person->ill[row];
        daily->short_of_goods[day] +=
            (person->grievances[row] & concern_flag(CONCERN_EMPTY_SHELVES)) != 0;
        daily->happiness[day] += person->happiness[row];
        daily->skill[day] +=
            company == NO_ROW ? 0 : person_level(world, row, company_process(world, company));
    }
    daily->population[day] = person->rows.count;
    daily->households[day] = world->household.rows.count;
    daily->companies[day] = world->company.rows.count - world->school.rows.count;
    daily->happiness[day] /= most(person->rows.count, 1);
    daily->skill[day] /= most(daily->employed[day] - daily->working_beyond[day], 1);
    FOR_ROWS (row, &world->company)
        daily->commuters[day] += world->company.commuters[row];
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

static void close_accounts(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    WorldTable *today = &world->world;
    ledger_turn(world);
    prices_record(world, day);
    daily->output_cents[day] = today->output_cents[0];
    daily->money_cents[day] = today->money_cents[0];
    daily->outside_cents[day] = today->outside_cents[0];
    daily->lorries[day] = today->lorries[0];
    today->output_cents[0] = 0;
    today->outside_cents[0] = today->lorries[0] = 0;
}

static void close_changes(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    WorldTable *today = &world->world;
    daily->births[day] = today->births[0];
    daily->deaths[day] = today->deaths[0];
    daily->arrivals[day] = today->arrivals[0];
    daily->departures[day] = today->departures[0];
    daily->opened[day] = today->opened[0];
    daily->closed[day] = today->closed[0];
    today->births[0] = today->deaths[0] = today->arrivals[0] = today->departures[0] = 0;
    today->opened[0] = today->closed[0] = 0;
}

void daily_record(World *world)
{
    Row day = table_add(&world->daily.rows);
    world->daily.day[day] = world_day(world);
    world->daily.tick[day] = world_tick(world);
    count_people(world, day);
    close_changes(world, day);
    close_traffic_counts(world, day);
    close_accounts(world, day);
}
