/* A person's day, on their card. */
#include "sim/life/plans/following.h"
#include "sim/life/plans/leisure.h"
#include "sim/people/acquaintances.h"
#include "view/cards/card.h"
#include "world/disease.h"
#include <stdio.h>

typedef struct {
    const char *whither, *doing;
} Wording;

static Wording word_leisure(const World *world, Row stop)
{
    Row place = find_of(world, building, world->plan_stop.place[stop]);
    if (place == NO_ROW || world->building.kind[place] == BUILDING_GATEWAY ||
        (world->building.company[place] && world->building.kind[place] != BUILDING_SCHOOL &&
         world->building.kind[place] != BUILDING_UNIVERSITY))
        return (Wording){"on an outing", "On an outing"};
    return building_stands_for_park(world, place) ? (Wording){"to the park", "In the park"}
                                                  : (Wording){"to sport", "Playing sport"};
}

static Wording word_stop(const World *world, Row stop)
{
    static const Wording by_purpose[PURPOSE_HEALTH + 1] = {
        [PURPOSE_HOME] = {"home", "Just arrived"},
        [PURPOSE_WORK] = {"to work", "Just arrived"},
        [PURPOSE_SCHOOL] = {"to school", "Just arrived"},
        [PURPOSE_ESCORT] = {"to take or fetch someone", "Taking or fetching someone"},
        [PURPOSE_SHOPPING] = {"to the shops", "Shopping"},
        [PURPOSE_ERRAND] = {"on an errand", "On an errand"},
        [PURPOSE_MEAL] = {"out for a meal", "Having a meal"},
        [PURPOSE_VISIT] = {"on a visit", "Visiting"},
        [PURPOSE_HEALTH] = {"to the clinic", "At the clinic"},
    };
    if (stop == NO_ROW)
        return by_purpose[PURPOSE_HOME];
    Row person = plan_person(world, stop);
    Purpose purpose = world->plan_stop.purpose[stop];
    if (has_pressing_errand(world, person) &&
        world->plan_stop.place[stop] == world->person.errand_place[person])
        return has_bed(world, person)
                   ? (Wording){"to a clinic's bed", "In a clinic's bed"}
                   : (Wording){"in search of company", "Mingling with the healthy"};
    if (stop_errand(world, stop) == ERRAND_CLASS)
        return is_young_child(world, person)
                   ? (Wording){"to the nursery", "At the nursery"}
                   : (Wording){"to evening classes", "At evening classes"};
    return purpose == PURPOSE_LEISURE ? word_leisure(world, stop) : by_purpose[purpose];
}

const char *person_whither(const World *world, Row person)
{
    bool homeward = world->person.place[person] == world->person.home[person];
    return word_stop(world, homeward ? NO_ROW : plan_current(world, person)).whither;
}

void describe_visit(Card card, Row person)
{
    const World *world = card.world;
    Row stop = plan_current(world, person), host = plan_host(world, person);
    bool beyond = stop != NO_ROW && world->plan_stop.beyond_m[stop];
    card_line(card, "Now", "%s%s", word_stop(world, stop).doing, beyond ? ", out of town" : "");
    card_link(card, beyond ? "By way of" : "At", SUBJECT_BUILDING, world->person.place[person]);
    if (host != NO_ROW)
        card_link(card, "Guest of", SUBJECT_PERSON, world->person.rows.id[host]);
}

static void describe_stop(Card card, Row stop)
{
    const World *world = card.world;
    const PlanStopTable *table = &world->plan_stop;
    Row place = find_of(world, building, table->place[stop]), leader = plan_leader(world, stop);
    Row host = find_of(world, person, table->host[stop]);
    char label[16] = "Next";
    if (table->leave_min[stop] > world_minute(world))
        snprintf(label, sizeof label, "At %02d:%02d", table->leave_min[stop] / 60 % 24,
                 table->leave_min[stop] % 60);
    CardRow line = {.label = label};
    char *name = NULL;
    if (host != NO_ROW) {
        name = subject_name(world, SUBJECT_PERSON, host);
        card_lead_to(card, &line, SUBJECT_PERSON, table->host[stop]);
    } else if (place != NO_ROW) {
        Row company = find_of(world, company, world->building.company[place]);
        bool is_park =
            table->purpose[stop] == PURPOSE_LEISURE && building_stands_for_park(world, place);
        if (company != NO_ROW)
            name = subject_name(world, SUBJECT_COMPANY, company);
        else if (!table->beyond_m[stop] && !is_park)
            name = subject_name(world, SUBJECT_BUILDING, place);
        card_lead_to(card, &line, SUBJECT_BUILDING, table->place[stop]);
    }
    card_write(card, line, "Goes %s%s%s%s%s%s", word_stop(world, stop).whither,
               table->beyond_m[stop] ? ", out of town" : "", name ? ": " : "", name ? name : "",
               leader == NO_ROW ? "" : ", with ",
               leader == NO_ROW ? "" : text_of(world, person, name, leader));
    free(name);
}

void describe_plan(Card card, Row person)
{
    FOR_UPCOMING (stop, card.world, person)
        describe_stop(card, stop);
}

void describe_friends(Card card, Row person)
{
    Acquaintances friends = person_friends(card.world, person);
    if (friends.count && !is_young_child(card.world, person)) {
        card_heading(card, "Friends");
        FOR_EACH (friend, &friends)
            card_person_aged(card, *friend);
    }
}
