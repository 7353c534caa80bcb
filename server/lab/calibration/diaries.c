#include "lab/calibration/diaries.h"
#include "world/society.h"

enum {
    HOUSEHOLDS_SAMPLED = 1500
};

void diaries_add(Diaries *diaries, const World *world)
{
    const JourneyTable *journey = &world->journey;
    double sampled = HOUSEHOLDS_SAMPLED / most(world->household.rows.count, 1);
    FOR_ROWS (row, journey) {
        Row person = find_of(world, person, journey->person[row]);
        Id household = person == NO_ROW ? 0 : (Id)world->person.household[person];
        if (!household || !luck_chance(&(Luck){household}, sampled))
            continue;
        vec_push(diaries,
                 (DiaryEntry){(Id)journey->person[row], household, (Id)journey->origin[row],
                              (Id)journey->destination[row], journey->depart_s[row],
                              journey->duration_s[row], journey->distance_m[row],
                              journey->beyond_m[row], journey->purpose[row], journey->mode[row],
                              journey->age[row], .tour = NO_TOUR, .outing = journey->purpose[row]});
    }
}

/* Those who go together stand in a row, with the driver or else the eldest first. */
static int by_party(const void *first, const void *second)
{
    const DiaryEntry *a = first, *b = second;
    const int64_t orders[][2] = {{a->household, b->household},
                                 {a->depart_s, b->depart_s},
                                 {a->origin, b->origin},
                                 {a->destination, b->destination},
                                 {b->mode == MODE_CAR, a->mode == MODE_CAR},
                                 {b->age, a->age},
                                 {a->person, b->person}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(orders) && orders[i][0] == orders[i][1])
        i++;
    return COMPARE(orders[i][0], orders[i][1]);
}

static bool goes_with(const DiaryEntry *entry, const DiaryEntry *other)
{
    return entry->household == other->household && entry->depart_s == other->depart_s &&
           entry->origin == other->origin && entry->destination == other->destination &&
           entry->mode != MODE_CAR;
}

/* The entry's person's next, or NULL. */
static DiaryEntry *next_of(const Diaries *diaries, DiaryEntry *entry)
{
    for (DiaryEntry *next = entry + 1;
         next < diaries->items + diaries->count && next->household == entry->household; next++) {
        if (next->person == entry->person)
            return next;
    }
    return NULL;
}

/* False if it does not end at home, or some place is gone. */
static bool list_stops(const Diaries *diaries, DiaryEntry *first, const World *world, Tour *tour)
{
    tour->stops[tour->stop_count++] = (TourStop){.place = first->origin};
    for (DiaryEntry *entry = first, *next; entry && tour->stop_count < COUNT_OF(tour->stops);
         entry = next) {
        if (find_of(world, building, entry->destination) == NO_ROW)
            return false;
        next = next_of(diaries, entry);
        double stay_s = next ? (double)next->depart_s - entry->depart_s - entry->duration_s : 0;
        double beyond_m = entry->beyond_m - tour->stops[tour->stop_count - 1].beyond_m;
        bool home = entry->destination == first->origin;
        tour->stops[tour->stop_count++] = (TourStop){entry->destination, (float)most(beyond_m, 0),
                                                     home ? 0 : (uint16_t)most(stay_s / 60, 0)};
        if (home)
            return true;
    }
    return false;
}

static void add_tour(DiaryTours *tours, const Diaries *diaries, DiaryEntry *first,
                     const World *world)
{
    Row person = find_of(world, person, first->person);
    if (person == NO_ROW || first->origin != world->person.home[person] ||
        first->mode == MODE_PASSENGER)
        return;
    DiaryTour found = {.tour = {person, .tick = tick_today(world, first->depart_s / 60.0)}};
    if (!list_stops(diaries, first, world, &found.tour))
        return;
    for (const DiaryEntry *other = first + 1;
         other < diaries->items + diaries->count && other->follows &&
         found.tour.companion_count < COMPANIONS_MAX;
         other++) {
        Row companion = find_of(world, person, other->person);
        if (companion != NO_ROW)
            found.companions[found.tour.companion_count++] = (Companion){companion, other->purpose};
    }
    for (size_t i = 1; i < found.tour.stop_count; i++, first = next_of(diaries, first))
        first->tour = tours->count;
    vec_push(tours, found);
}

static PartyKind party_of(const DiaryEntry *entry, const World *world)
{
    if (entry->follows && may_be_joined(entry->outing))
        return PARTY_JOINED;
    if (entry->age < world->rules->escorts.alone_from_years ||
        entry->age >= world->rules->work.from_years)
        return PARTY_SETTLED;
    return entry->follows ? PARTY_ESCORTED : PARTY_UNESCORTED;
}

DiaryTours diaries_find_tours(Diaries *diaries, const World *world)
{
    DiaryTours tours = {0};
    vec_sort(diaries, by_party);
    for (size_t i = 1; i < diaries->count; i++)
        diaries->items[i].follows = goes_with(&diaries->items[i], &diaries->items[i - 1]);
    FOR_EACH (entry, diaries) {
        if (entry->follows)
            entry->tour = entry[-1].tour;
        else
            add_tour(&tours, diaries, entry, world);
        entry->party = party_of(entry, world);
        DiaryEntry *next = next_of(diaries, entry);
        if (next && next->purpose == PURPOSE_HOME)
            next->outing = entry->purpose;
    }
    return tours;
}
