#include "sim/economy/companies.h"
#include "sim/people/person.h"
#include "sim/people/schedule.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walking.h"
#include "view/card.h"
#include "world/land.h"
#include "world/roads.h"

static const char *way_of_riding(const World *world, Row person, Row vehicle)
{
    if (world->person.activity[person] == ACTIVITY_RIDING)
        return "Riding a bus";
    if (world->vehicle.kind[vehicle] == VEHICLE_BICYCLE)
        return "Cycling";
    return world->person.age[person] < world->rules->work.from_years ? "Being driven" : "Driving";
}

static void describe_doing(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    const char *whither = person->place[row] == person->home[row] ? "home"
                          : person->school[row]                   ? "to school"
                                                                  : "to work";
    Row vehicle = person_vehicle(world, row), ride = ride_of(world, row);
    if (vehicle != NO_ROW) {
        card_line(card, "Now", "%s %s, %.0f km/h", way_of_riding(world, row, vehicle), whither,
                  world->vehicle.speed_m_per_s[vehicle] * 3.6);
        card_link(card, "Vehicle", SUBJECT_VEHICLE, world->vehicle.rows.id[vehicle]);
    } else if (ride != NO_ROW) {
        card_line(card, "Now", "%s a bus %s",
                  person->activity[row] == ACTIVITY_WAITING ? "Waiting for" : "Walking to catch",
                  whither);
        Row stop = table_row(&world->bus_stop.rows, world->ride.from_stop[ride]);
        card_link(card, "Line", SUBJECT_BUS_LINE, world->bus_stop.line[stop]);
    } else if (person->activity[row] == ACTIVITY_WALKING) {
        card_line(card, "Now", "Walking %s", whither);
    } else {
        card_line(card, "Now", "At %s",
                  person->activity[row] == ACTIVITY_AT_HOME   ? "home"
                  : person->activity[row] == ACTIVITY_AT_WORK ? "work"
                                                              : "school");
    }
}

static void describe_occupation(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    card_link(card, "Works at", SUBJECT_COMPANY, person->company[row]);
    card_link(card, "Attends", SUBJECT_SCHOOL, person->school[row]);

    Duty duty = schedule_duty(world, row);
    if (duty.building)
        card_line(card, "Hours", "%02u:%02u to %02u:%02u", duty.start_min / 60, duty.start_min % 60,
                  duty.end_min / 60 % 24, duty.end_min % 60);
    else if (is_of_school_age(world, row))
        card_line(card, "Occupation", "Has no school place");
    else if (person->age[row] >= world->rules->work.from_years)
        card_line(card, "Occupation",
                  is_of_working_age(world, row) ? "Looking for work" : "Retired");

    if (person->company[row]) {
        const ProcessRules *process =
            company_process(world, table_row(&world->company.rows, person->company[row]));
        card_line(card, "Efficiency", "%.0f%%", 100 * person_efficiency(world, row, process));
    }
}

static void describe_skills(Card card, Row row)
{
    const uint8_t *levels = card.world->person.skill[row];
    Heap best_first = {0};
    for (uint32_t skill = 0; skill < SKILLS; skill++)
        heap_push(&best_first, UINT8_MAX - levels[skill], skill);
    card_heading(card, "Skills");
    while (best_first.count) {
        uint32_t skill = heap_pop(&best_first).value;
        const char *name = card.world->rules->skills.names.items[skill];
        card_write(card, (CardRow){.label = name, .level = levels[skill]}, "%d", levels[skill]);
    }
    vec_free(&best_first);
}

void describe_person(Card card, Row row)
{
    const PersonTable *person = &card.world->person;
    card_line(card, "Age", "%d, %s", person->age[row], enum_sex.values[person->sex[row]]);
    describe_doing(card, row);
    card_link(card, "Home", SUBJECT_BUILDING, person->home[row]);
    describe_occupation(card, row);
    card_link(card, "Partner", SUBJECT_PERSON, person->partner[row]);
    card_link(card, "Mother", SUBJECT_PERSON, (Id)person->mother[row]);
    card_link(card, "Father", SUBJECT_PERSON, (Id)person->father[row]);
    card_write(card, (CardRow){.label = "Health", .level = person->health[row]}, "%d%s",
               person->health[row], person->hungry[row] ? ", hungry" : "");
    describe_skills(card, row);
}
