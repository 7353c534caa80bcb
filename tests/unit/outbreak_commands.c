/* What players do about an outbreak. */
#include "sim/disease/wards.h"
#include "sim/seasons.h"
#include "tests/unit/fixtures.h"
#include "world/disease.h"

#define ONE_DISTRICT "clock.day_ticks=1440 clock.days_per_year=365 district.count=1 "

static uint32_t count_doing(const World *world, Activity activity)
{
    uint32_t count = 0;
    FOR_ROWS (person, &world->person)
        count += world->person.activity[person] == activity;
    return count;
}

static void run_to_hour(World *world, uint32_t day, uint32_t hour)
{
    run_ticks(world, (int64_t)(day * 1440 + hour * 60) - 360 - world_tick(world));
}

Test(outbreak_commands, closures_are_paid_for_empty_their_buildings_and_end)
{
    World *world = town(400, 1, ONE_DISTRICT "economy.money=yes");
    run_to_hour(world, 0, 13);
    uint32_t working = count_doing(world, ACTIVITY_AT_WORK);
    cr_assert_gt(count_doing(world, ACTIVITY_AT_SCHOOL), 0);
    int64_t before = world->district.treasury_cents[0];
    assert_summary(world, "to the end of day 1, for $", "close_schools days=1");
    cr_assert_lt(world->district.treasury_cents[0], before);
    assert_refused(world, "already ordered", "close_schools days=1");
    must_command(world, "close_workplaces days=1");
    run_ticks(world, 1);
    cr_assert_eq(count_doing(world, ACTIVITY_AT_SCHOOL), 0);
    uint32_t vital = count_doing(world, ACTIVITY_AT_WORK);
    cr_assert(vital > 0 && vital < working);
    run_to_hour(world, 1, 13);
    cr_assert_eq(count_doing(world, ACTIVITY_AT_SCHOOL), 0);
    assert_sound(world);
    run_to_hour(world, 2, 13);
    cr_assert_gt(count_doing(world, ACTIVITY_AT_SCHOOL), 0);
    assert_refused(world, "nothing in", "reopen");
    must_command(world, "close_building building=%u", world->school.building[0]);
    must_command(world, "reopen_building building=%u", world->school.building[0]);
    cr_assert_eq(world->shutdown.rows.count, 0);
    world_free(world);
}

Test(outbreak_commands, those_in_quarantine_stay_in_and_are_fed)
{
    World *world = town(300, 1, ONE_DISTRICT "disease.flu.severe_by_decade=0");
    assert_refused(world, "no stricken home", "quarantine");
    must_command(world, "start_outbreak cases=10");
    must_command(world, "quarantine days=5");
    size_t seen = 0;
    while (world_day(world) < 5) {
        run_ticks(world, 60);
        FOR_ROWS (person, &world->person) {
            if (shutdown_of(world, world->person.home[person]) == NO_ROW)
                continue;
            cr_assert_eq(world->person.place[person], world->person.home[person]);
            cr_assert_not(world->person.hungry[person]);
            seen++;
        }
    }
    cr_assert_gt(seen, 1000);
    FOR_ROWS (row, &world->infection)
        cr_assert_leq(world->infection.venue[row], VENUE_HOME);
    world_free(world);
}

Test(outbreak_commands, a_vaccine_protects_and_the_host_stops_and_starts_afresh)
{
    World *world = town(300, 1,
                        ONE_DISTRICT "disease.flu.transmission_per_day=8 "
                                     "disease.flu.vaccine_protection=1 disease.flu.vaccine_days=0 "
                                     "disease.flu.mutation_chance=0 disease.flu.immunity_days=0 "
                                     "disease.pox.transmission_per_day=1");
    assert_refused(world, "the rules have flu, pox", "start_outbreak disease=plague");
    assert_refused(world, "needs infectious_days", "start_outbreak disease=pox");
    assert_refused(world, "has no vaccine", "vaccinate disease=pox");
    assert_refused(world, "only 300 residents", "start_outbreak cases=301");
    assert_refused(world, "nobody has flu", "stop_outbreak");
    must_command(world, "start_outbreak cases=20");
    assert_summary(world, "for $", "vaccinate from_years=40");
    assert_refused(world, "needs a dose", "vaccinate from_years=40");
    run_days(world, 2);
    cr_assert_gt(world->infection.rows.count, 50);
    FOR_ROWS (row, &world->infection)
        cr_assert(row < 20 || world->infection.age[row] <= 40);
    must_command(world, "stop_outbreak forget=yes");
    cr_assert_eq(world->illness.rows.count + world->immunity.rows.count, 0);
    cr_assert_eq(world->disease.ill[0] + world->disease.immune[0], 0);
    world_free(world);
}

Test(outbreak_commands, people_are_carried_from_whatever_they_are_doing)
{
    World *world = town(900, 2,
                        ONE_DISTRICT "travel.car_overhead_s=60 "
                                     "disease.flu.bedridden_share=0");
    must_command(world, "start_outbreak cases=500");
    bool taken_from[ACTIVITIES] = {0};
    Luck luck = {1};
    Outcome outcome;
    for (int turn = 0; turn < 300; turn++) {
        run_ticks(world, 5);
        Row person = random_row(&world->person.rows, &luck);
        Id id = world->person.rows.id[person];
        Activity was = world->person.activity[person];
        bool home = turn % 3;
        must_command(world, "pick_up person=%u", id);
        if (!try_command(world, &outcome, "carry to=%s", home ? "home" : "clinic")) {
            cr_assert(strstr(outcome.error.text, "not ill") ||
                          strstr(outcome.error.text, "free bed"),
                      "%s", outcome.error.text);
            continue;
        }
        person = row_of(world, person, id);
        taken_from[was] = true;
        cr_assert_eq(world->person.activity[person], home ? ACTIVITY_AT_HOME : ACTIVITY_VISITING);
        cr_assert_eq(carry_held_by(world, HOST_NAME), NO_ROW);
        Row place = row_of(world, building, world->person.place[person]);
        cr_assert_leq(ward_patients(world, place), ward_beds(world, place));
        if (turn % 20 == 1)
            assert_sound(world);
    }
    cr_assert(taken_from[ACTIVITY_DRIVING] && taken_from[ACTIVITY_WALKING] &&
              taken_from[ACTIVITY_AT_WORK]);
    cr_assert_gt(world->disease.in_clinic[0], 0);
    assert_sound(world);
    world_free(world);
}

Test(outbreak_commands, a_season_is_lost_to_an_outbreak_unless_it_is_fought)
{
    double scores[2];
    for (int fought = 0; fought < 2; fought++) {
        World *world = town(
            300, 1, ONE_DISTRICT "disease.flu.transmission_per_day=9 relief.fights_outbreaks=no");
        must_command(world, "start_season crisis=outbreak days=7");
        if (fought)
            must_command(world, "vaccinate");
        run_days(world, 1);
        cr_assert_geq(world->disease.ill[0], 6);
        while (season_running(world) != NO_ROW)
            run_days(world, 1);
        cr_assert_eq(world->standing.outcome[0], fought ? SEASON_FINISHED : SEASON_LOST);
        scores[fought] = world->standing.score[0];
        world_free(world);
    }
    cr_assert_gt(scores[1], scores[0]);
}
