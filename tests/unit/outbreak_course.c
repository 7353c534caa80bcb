/* How long an illness lasts, and what treats it. */
#include "sim/disease/outbreak.h"
#include "sim/disease/spread.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"

/* Only the disease moves, so everyone stays where they were put. */
static void pass_in_stillness(World *world, int ticks)
{
    for (WorldTable *clock = &world->world; ticks > 0; ticks--) {
        clock->tick[0]++;
        clock->day_tick[0]++;
        disease_advance(world);
        if (clock->day_tick[0] == clock->day_ticks[0]) {
            clock->day[0]++;
            clock->day_tick[0] = 0;
            outbreaks_turn_day(world);
        }
    }
}

Test(outbreak_course, mean_times_are_the_rules_whatever_the_clock)
{
    const int days_ticks[] = {24, 1000};
    for (size_t i = 0; i < COUNT_OF(days_ticks); i++) {
        char *settings = text_format("clock.day_ticks=%d disease.flu.transmission_per_day=0 "
                                     "disease.flu.severe_by_decade=0 disease.flu.immunity_days=5",
                                     days_ticks[i]);
        World *world = town(1000, 4, settings);
        free(settings);
        must_command(world, "start_outbreak cases=1000");
        double ill_days = 0;
        while (world->disease.raging[0]) {
            ill_days += world->disease.ill[0] / 8.0;
            pass_in_stillness(world, days_ticks[i] / 8);
        }
        cr_assert_float_eq(ill_days / 1000, 3, 0.25);
        cr_assert(world->disease.immune[0] > 20 && world->disease.immune[0] < 400, "it wanes");
        world_free(world);
    }
}

Test(outbreak_course, a_school_with_its_pupils_kept_in_mixes_like_a_boarding_school)
{
    const char *rules = "clock.day_ticks=96 contact.school=1 contact.class_share=0 "
                        "disease.flu.transmission_per_day=1.66 disease.flu.incubation_days=0 "
                        "disease.flu.infectious_days=2.2 disease.flu.steps=1 "
                        "disease.flu.bedridden_share=0 disease.flu.severe_by_decade=0 "
                        "disease.flu.mutation_chance=0";
    World *school = town(763, 1, rules), *boarding = town(763, 1, rules);
    must_command(boarding, "set_rule rule=contact.boarding value=yes");
    FOR_ROWS (person, &school->person) {
        school->person.activity[person] = ACTIVITY_AT_SCHOOL;
        school->person.place[person] = school->school.building[0];
    }
    World *both[] = {school, boarding};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        must_command(both[i], "start_outbreak cases=5");
        pass_in_stillness(both[i], 96 * 7);
    }
    cr_assert_gt(school->disease.cases[0], 500);
    cr_assert_eq(table_hash(&school->epidemic.rows), table_hash(&boarding->epidemic.rows));
    world_free(school);
    world_free(boarding);
}

Test(outbreak_course, a_clinics_drone_brings_medicine_to_a_severe_case_with_no_bed)
{
    World *world = town(900, 2,
                        "clock.day_ticks=9600 drones.clinic_share=1 outbreak.beds_per_worker=0 "
                        "disease.flu.transmission_per_day=0 disease.flu.severe_by_decade=1 "
                        "disease.flu.days_to_bed=0 disease.flu.steps=50");
    must_command(world, "start_outbreak cases=200");
    run_ticks(world, 2400);
    Map reached = {0};
    FOR_ROWS (row, &world->delivered)
        map_set(&reached, (uint64_t)world->delivered.parcel[row], 1);
    int treated = 0;
    FOR_ROWS (row, &world->illness) {
        cr_assert_eq(world->illness.treated[row], map_get(&reached, world->illness.person[row]));
        treated += world->illness.treated[row];
    }
    cr_assert_gt(treated, 5);
    map_free(&reached);
    world_free(world);
}
