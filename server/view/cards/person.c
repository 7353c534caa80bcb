#include "game/petitions.h"
#include "sim/economy/books.h"
#include "sim/economy/economy.h"
#include "sim/life/happiness.h"
#include "sim/life/schedule.h"
#include "sim/people/schools.h"
#include "sim/travel/walking.h"
#include "view/cards/card.h"
#include "view/cards/records.h"
#include "world/riders.h"
#include "world/roads.h"
#include "world/travellers.h"

#define WAY_STEP_M 12.0

enum {
    WAY_POINTS_MAX = 400
};

static const char *way_of_riding(const World *world, Row person, Row vehicle)
{
    if (world->vehicle.kind[vehicle] == VEHICLE_BICYCLE)
        return "Cycling";
    return world->person.activity[person] == ACTIVITY_PASSENGER ? "Being driven" : "Driving";
}

static void describe_doing(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    const char *whither = person_whither(world, row);
    Row vehicle = person_vehicle(world, row), rider = rider_of(world, row);
    if (rider != NO_ROW) {
        static const char *const stages[RIDER_STAGES] = {"About to leave for", "Cycling to",
                                                         "Walking to", "Waiting for", "On"};
        Row line = call_line(world, row_of(world, course_stop, world->rider.from_call[rider]));
        card_line(card, "Now", "%s a %s %s", stages[world->rider.stage[rider]],
                  enum_transit_mode.values[world->line.mode[line]], whither);
        card_link(card, "Line", SUBJECT_BUS_LINE, world->line.rows.id[line]);
        if (vehicle != NO_ROW)
            card_link(card, "Vehicle", SUBJECT_VEHICLE, world->vehicle.rows.id[vehicle]);
    } else if (vehicle != NO_ROW) {
        card_line(card, "Now", "%s %s, %.0f km/h", way_of_riding(world, row, vehicle), whither,
                  world->vehicle.speed_m_per_s[vehicle] * 3.6);
        card_link(card, "Vehicle", SUBJECT_VEHICLE, world->vehicle.rows.id[vehicle]);
    } else if (person->activity[row] == ACTIVITY_WALKING ||
               person->activity[row] == ACTIVITY_PASSENGER) {
        card_line(card, "Now", "Walking %s", whither);
    } else if (person->activity[row] == ACTIVITY_VISITING) {
        describe_visit(card, row);
    } else {
        card_line(card, "Now", "At %s",
                  person->activity[row] == ACTIVITY_AT_HOME   ? "home"
                  : person->activity[row] == ACTIVITY_AT_WORK ? "work"
                                                              : "school");
    }
    if (person_leader(world, row) != row)
        card_link(card, "With", SUBJECT_PERSON, person->rows.id[person_leader(world, row)]);
}

static void describe_occupation(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    card_link(card, "Works at", SUBJECT_COMPANY, person->company[row]);
    if (person->gateway[row])
        describe_job_beyond(card, row);
    card_link(card, "Attends", SUBJECT_SCHOOL, person->school[row]);

    Duty duty = person_duty(world, row);
    if (duty.building)
        card_line(card, "Hours", "%02u:%02u to %02u:%02u%s", duty.start_min / 60,
                  duty.start_min % 60, duty.end_min / 60 % 24, duty.end_min % 60,
                  has_day_off(world, row) ? ", but not today" : "");
    else if (school_level_sought(world, row) < LEVEL_COLLEGE)
        card_line(card, "Occupation", "Has no school place");
    else if (is_adult(world, row) && !has_job(world, row))
        card_line(card, "Occupation",
                  is_of_working_age(world, row) ? "Looking for work" : "Retired");

    describe_learning(card, row);
    if (person->company[row]) {
        Row company = row_of(world, company, person->company[row]);
        const ProcessRules *process = company_process(world, company);
        card_line(card, "Efficiency", "%.0f%%", 100 * person_efficiency(world, row, process));
        if (economy_of(world)->has_accounts)
            card_line(card, "Pay", "%s a shift",
                      sum_text(worker_pay_cents(world, row, company)).text);
    }
}

/* What an adult has, and what share of the town's adults have less. */
static void describe_standing(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    double level = person_best_level(world, row);
    uint64_t adults = 1, earn_less = 0, own_less = 0, know_less = 0;
    FOR_ROWS (other, person) {
        if (other == row || !is_adult(world, other))
            continue;
        adults++;
        earn_less += person->income_cents[other] < person->income_cents[row];
        own_less += person->wealth_cents[other] < person->wealth_cents[row];
        know_less += person_best_level(world, other) < level;
    }
    card_heading(card, "Standing");
    card_line(card, "Best level", "%.0f, above %d%% of adults", level,
              (int)(100 * know_less / adults));
    if (economy_of(world)->has_accounts) {
        card_line(card, "Income", "%s a year, above %d%%",
                  sum_text((double)person->income_cents[row]).text,
                  (int)(100 * earn_less / adults));
        card_line(card, "Wealth", "%s, above %d%%",
                  sum_text((double)person->wealth_cents[row]).text, (int)(100 * own_less / adults));
    }
    FOR_ROWS (company, &world->company) {
        if (world->company.owner[company] == person->rows.id[row] &&
            !world->company.parent[company])
            card_link(card, "Owns", SUBJECT_COMPANY, world->company.rows.id[company]);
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

/* Measured from the start of its road, so that the line changes only from one road to the next. */
static void describe_way(Card card, Row row)
{
    const World *world = card.world;
    Row vehicle = person_vehicle(world, row),
        walk = find_of(world, walk, map_get(&world->walk_ids, world->person.rows.id[row]));
    PointList way = {0};
    Route route = vehicle == NO_ROW ? (Route){0} : vehicle_route(world, vehicle);
    for (size_t leg = vehicle == NO_ROW ? 0 : world->vehicle.leg[vehicle];
         leg < route.count && way.count < WAY_POINTS_MAX; leg++) {
        const Road *road = &world->network.roads.items[network_road(world, route.items[leg])];
        double length_m = leg + 1 < route.count
                              ? road->length_m
                              : least(world->vehicle.end_m[vehicle], road->length_m);
        int steps = (int)least(length_m / WAY_STEP_M, 40) + 1;
        for (int step = 0; step <= steps; step++)
            vec_push(&way, road_pose(world, road, length_m * step / steps, 0).at);
    }
    Points points = walk == NO_ROW ? points_of(&way) : walk_path(world, walk);
    if (points.count)
        card_write(card, (CardRow){.label = "Way", .at = points, .part = PART_WAY}, "%s",
                   "Shown on the map");
    vec_free(&way);
}

static void describe_feelings(Card card, Row row)
{
    Feelings feelings = feelings_of(card.world, row);
    Heap strongest = {0};
    int sum = CONTENT_HAPPINESS;
    for (Concern concern = 0; concern < CONCERNS; concern++) {
        sum += feelings.points[concern];
        if (feelings.points[concern])
            heap_push(&strongest, (uint64_t)(1000 - abs(feelings.points[concern])), concern);
    }
    sum = (int)clamp(sum, 0, UINT8_MAX);
    card_heading(card, "Feelings");
    card_write(card, (CardRow){.label = "Happiness", .level = sum ? sum : 1}, "%d", sum);
    while (strongest.count) {
        Concern concern = heap_pop(&strongest).value;
        bool mild = !(feelings.grievances & concern_flag(concern));
        card_line(card,
                  concern == CONCERN_HIGH_TAX && mild
                      ? "Tax"
                      : (concern == CONCERN_LONG_COMMUTE && mild ? "The way to work or school"
                                                                 : concern_title(concern)),
                  "%+d", feelings.points[concern]);
    }
    vec_free(&strongest);
}

void describe_person(Card card, Row row)
{
    const World *world = card.world;
    const PersonTable *person = &world->person;
    Row household = person_household(world, row);
    card_line(card, "Age", "%d, %s", person->age[row], enum_sex.values[person->sex[row]]);
    card_line(card, "Looks", "%s hair, %s eyes, %d cm%s", enum_hair.values[person->hair[row]],
              enum_eyes.values[person->eyes[row]], person->height_cm[row],
              person->age[row] < 18 ? " when grown" : "");
    describe_doing(card, row);
    describe_plan(card, row);
    describe_way(card, row);
    card_link(card, "Home", SUBJECT_BUILDING, person->home[row]);
    describe_occupation(card, row);
    card_write(card, (CardRow){.label = "Health", .level = person->health[row]}, "%d%s%s",
               person->health[row], person->hungry[row] ? ", hungry" : "",
               person->ill[row] ? ", ill" : "");
    describe_health(card, row);
    card_line(card, "Household", "%u, with food for %.1f days%s",
              world->household.members[household],
              world->household.pantry[household] / world->household.members[household],
              price_text(world, " and ", (double)world->household.cash_cents[household]).text);
    if (is_adult(world, row))
        describe_standing(card, row);
    describe_vehicles(card, row);
    describe_holdings(card, row);
    describe_feelings(card, row);
    describe_diary(card, person->rows.id[row]);
    describe_family(card, row);
    describe_friends(card, row);
    describe_skills(card, row);
    describe_life(card, person->rows.id[row]);
}
