#include "sim/disease/contacts.h"
#include "sim/travel/walking.h"
#include "world/plans.h"
#include "world/riders.h"
#include "world/travellers.h"

static Venue venue_of_visit(const World *world, Row person)
{
    if (plan_host(world, person) != NO_ROW)
        return VENUE_HOME;
    switch (world->person.errand[person]) {
    case ERRAND_NONE: /* They are only at the door. */
        return VENUE_NONE;
    case ERRAND_SHOPPING:
        return VENUE_SHOP;
    case ERRAND_CLINIC:
    case ERRAND_WARD:
        return VENUE_CLINIC;
    case ERRAND_CLASS:
        return VENUE_SCHOOL;
    default:
        return VENUE_OUTING;
    }
}

Venue venue_of(const World *world, Row person)
{
    static const Venue venues[ACTIVITIES] = {
        [ACTIVITY_AT_HOME] = VENUE_HOME,   [ACTIVITY_WALKING] = VENUE_STREET,
        [ACTIVITY_AT_WORK] = VENUE_WORK,   [ACTIVITY_AT_SCHOOL] = VENUE_SCHOOL,
        [ACTIVITY_WAITING] = VENUE_STREET, [ACTIVITY_RIDING] = VENUE_BUS,
    };
    Activity activity = world->person.activity[person_leader(world, person)];
    if (world->rules->contact.boarding)
        return VENUE_SCHOOL;
    if (activity != ACTIVITY_AT_HOME && is_indoors(world, person) &&
        world->building.kind[row_of(world, building, world->person.place[person])] ==
            BUILDING_GATEWAY)
        return VENUE_NONE;
    return activity == ACTIVITY_VISITING ? venue_of_visit(world, person) : venues[activity];
}

double venue_weight(const World *world, Venue venue)
{
    const ContactRules *rules = &world->rules->contact;
    const double weights[VENUES] = {
        [VENUE_HOME] = rules->home,     [VENUE_CLASS] = rules->school,
        [VENUE_SCHOOL] = rules->school, [VENUE_WORK] = rules->work,
        [VENUE_SHOP] = rules->shop,     [VENUE_OUTING] = rules->outing,
        [VENUE_CLINIC] = rules->clinic, [VENUE_BUS] = rules->bus,
        [VENUE_STREET] = rules->street,
    };
    return weights[venue];
}

/* Staff, pupils, customers and patients in one building are all one circle. */
static uint64_t circle_key(const World *world, Meeting meeting)
{
    const PersonTable *person = &world->person;
    Id place = world->rules->contact.boarding ? 0 : person->place[meeting.person];
    switch (meeting.venue) {
    case VENUE_HOME: {
        Row host = plan_host(world, meeting.person);
        return map_key(VENUE_HOME, person->household[host == NO_ROW ? meeting.person : host]);
    }
    case VENUE_BUS:
        return map_key(VENUE_BUS, world->rider.run[rider_of(world, meeting.person)]);
    case VENUE_CLASS:
        return map_key((uint32_t)person->age[meeting.person] << 8 | VENUE_CLASS, place);
    default:
        return map_key(VENUE_WORK, place);
    }
}

void contacts_expect(Contacts *contacts, Meeting meeting)
{
    if (meeting.venue == VENUE_STREET) {
        contacts->outdoors = true;
        return;
    }
    uint64_t key = circle_key(contacts->world, meeting);
    if (map_get(&contacts->positions, key))
        return;
    vec_push(&contacts->circles, (Rows){0});
    map_set(&contacts->positions, key, (uint32_t)contacts->circles.count);
}

/* NULL if nobody has asked for it. */
static Rows *circle_at(const Contacts *contacts, Meeting meeting)
{
    uint32_t position = map_get(&contacts->positions, circle_key(contacts->world, meeting));
    return position ? &contacts->circles.items[position - 1] : NULL;
}

static void join(Contacts *contacts, Meeting meeting)
{
    Rows *circle = circle_at(contacts, meeting);
    if (circle)
        vec_push(circle, meeting.person);
}

void contacts_gather(Contacts *contacts)
{
    const World *world = contacts->world;
    FOR_ROWS (person, &world->person) {
        Venue venue = venue_of(world, person);
        if (venue == VENUE_STREET && contacts->outdoors)
            grid_insert(&contacts->street, world->person.rows.id[person],
                        box_around(person_point(world, person), 0));
        if (venue != VENUE_STREET && venue != VENUE_NONE)
            join(contacts, (Meeting){person, venue});
        if (venue == VENUE_SCHOOL)
            join(contacts, (Meeting){person, VENUE_CLASS});
    }
}

static const Rows *within_reach(Contacts *contacts, Row person)
{
    const World *world = contacts->world;
    double reach_m = world->rules->contact.reach_m;
    Point here = person_point(world, person);
    grid_find(&contacts->street, box_around(here, reach_m), &contacts->found);
    contacts->near.count = 0;
    FOR_EACH (id, &contacts->found) {
        Row other = row_of(world, person, *id);
        if (point_distance(here, person_point(world, other)) <= reach_m)
            vec_push(&contacts->near, other);
    }
    return &contacts->near;
}

Members contacts_at(Contacts *contacts, Meeting meeting)
{
    const Rows *rows = meeting.venue == VENUE_STREET ? within_reach(contacts, meeting.person)
                                                     : circle_at(contacts, meeting);
    assert(rows);
    return (Members){rows->items, rows->count};
}

void contacts_free(Contacts *contacts)
{
    FOR_EACH (circle, &contacts->circles)
        vec_free(circle);
    vec_free(&contacts->circles);
    map_free(&contacts->positions);
    grid_free(&contacts->street);
    vec_free(&contacts->found);
    vec_free(&contacts->near);
}
