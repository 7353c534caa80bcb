/* The turn of the day. */
#include "sim/midnight.h"
#include "sim/disease/outbreak.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/freight.h"
#include "sim/economy/hiring.h"
#include "sim/economy/planning.h"
#include "sim/economy/shopping.h"
#include "sim/economy/treasury.h"
#include "sim/land/development.h"
#include "sim/land/value.h"
#include "sim/people/errands.h"
#include "sim/people/happiness.h"
#include "sim/people/life.h"
#include "sim/people/migration.h"
#include "sim/people/pairing.h"
#include "sim/people/schedule.h"
#include "sim/people/schools.h"
#include "sim/seasons.h"
#include "sim/systems.h"
#include "world/hash.h"

static void count_people(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    const PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        Row company = find_of(world, company, person->company[row]);
        daily->employed[day] += company != NO_ROW;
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
    daily->infected[day] = outbreaks_ill(world);
    daily->population[day] = person->rows.count;
    daily->households[day] = world->household.rows.count;
    daily->companies[day] = world->company.rows.count - world->school.rows.count;
    daily->happiness[day] /= most(person->rows.count, 1);
    daily->skill[day] /= most(daily->employed[day], 1);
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
    daily->wage_cents[day] = has_money(world) ? today->wage_cents[0] : 0;
    daily->output_cents[day] = today->output_cents[0];
    daily->money_cents[day] = today->money_cents[0];
    daily->outside_cents[day] = today->outside_cents[0];
    daily->lorries[day] = today->lorries[0];
    today->output_cents[0] = 0;
    today->outside_cents[0] = today->lorries[0] = 0;
}

/* As of the last midnight. */
static double unemployment(const World *world)
{
    double jobless = 0, workers = 0;
    FOR_ROWS (row, &world->district) {
        jobless += world->district.unemployed[row];
        workers += world->district.unemployed[row] + world->district.employed[row];
    }
    return workers > 0 ? jobless / workers : world->rules->economy.usual_unemployment;
}

static void pass_lives(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    Map estates = {0};
    life_keep_health(world);
    daily->deaths[day] = life_age_and_die(world, &estates);
    double room = housing_room(world);
    daily->births[day] = life_give_birth(world, room);

    Vacancies homes = vacant_homes(world, NO_ROW);
    pairing_pass(world, &homes);
    daily->departures[day] = migration_move_and_leave(world, &homes);
    daily->arrivals[day] = migration_arrive(world, &homes, room, unemployment(world));
    life_clear_vehicles(world);
    households_tidy(world, &estates);
    vacancies_free(&homes);
    map_free(&estates);
}

void town_staff(World *world)
{
    schools_plan(world);
    hiring_fill(world);
    schools_enrol(world);
}

void town_begin_day(World *world)
{
    errands_plan(world);
    schedule_plan_day(world);
    happiness_update(world);
}

static void end_day(World *world, Row day)
{
    DailyTable *daily = &world->daily;
    treasuries_close_day(world);
    Census households = census_of_households(world);
    shopping_close_day(world, &households);
    census_free(&households);
    daily->price_index[day] = goods_close_day(world);
    wages_adjust(world, unemployment(world));
    pass_lives(world, day);
    daily->closed[day] = enterprise_close(world);
    companies_plan(world);
    daily->opened[day] = enterprise_found(world);
    hiring_let_go(world);
    town_staff(world);

    land_want_homes(world);
    land_age(world);
    if (world->person.rows.count)
        land_appraise(world);
    close_traffic_counts(world, day);
    close_accounts(world, day);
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
    end_day(world, day);

    world->world.day[0]++;
    world->world.day_tick[0] = 0;
    if (world->rules->clock.day_ticks)
        world->world.day_ticks[0] = (uint32_t)world->rules->clock.day_ticks;
    outbreaks_turn_day(world);
    freight_order(world);
    town_begin_day(world);
    season_turn(world);
    count_people(world, day);
    daily->hash[day] = table_store_text(&daily->rows, world_hash(world).hex);
}
