#include "sim/life/pairing.h"
#include "sim/economy/savings.h"
#include "sim/life/house_hunting.h"
#include "sim/people/biography.h"
#include "sim/people/person.h"

#define LEAVING_HOME_PER_YEAR 0.2

enum {
    PAIRING_UNTIL_YEARS = 60,
    PAIRING_GAP_YEARS = 8,
    LEAVING_HOME_FROM_YEARS = 22,
};

typedef struct {
    World *world;
    Slice slice;
    Vacancies *homes;
    Census households;
    Row counted; /* The households that the census knows. */
} Round;

static bool is_child_of(const PersonTable *person, Row child, Row parent)
{
    return person->mother[child] == person->rows.id[parent] ||
           person->father[child] == person->rows.id[parent];
}

static bool are_kin(const PersonTable *person, Row a, Row b)
{
    return is_child_of(person, a, b) || is_child_of(person, b, a) ||
           (person->mother[a] && person->mother[a] == person->mother[b]) ||
           (person->father[a] && person->father[a] == person->father[b]);
}

static bool lives_with_parent(const World *world, Row row)
{
    const PersonTable *person = &world->person;
    Row mother = find_of(world, person, person->mother[row]),
        father = find_of(world, person, person->father[row]);
    return (mother != NO_ROW && person->household[mother] == person->household[row]) ||
           (father != NO_ROW && person->household[father] == person->household[row]);
}

/* A new household at a home with room or, with none, where the first of them lives now. */
static Row set_up_house(Round *round, Members founders)
{
    World *world = round->world;
    Row home = person_home(world, founders.items[0]);
    Luck luck = person_luck(world, founders.items[0], "household");
    uint64_t key = luck_bits(&luck);
    Seeker seeker = seeker_of(world, founders);
    Vacancy *found = homes_view(world, round->homes, &seeker, &luck);
    if (found)
        vacancies_fill(round->homes, found, seeker.party);
    return household_add(world, found ? found->row : home, key);
}

/* The household of one who owns a home with room for another, or NO_ROW. */
static Row own_house(Round *round, Row person)
{
    const World *world = round->world;
    Row household = person_household(world, person), home = person_home(world, person);
    if (world->household.owned[household] < 0.5 || lives_with_parent(world, person))
        return NO_ROW;
    Vacancy *nearest = vacancies_nearest(round->homes, building_point(world, home), 1);
    if (!nearest || nearest->row != home)
        return NO_ROW;
    vacancies_fill(round->homes, nearest, 1);
    return household;
}

static void move_with_children(Round *round, Row parent, Row household)
{
    World *world = round->world;
    Row old = person_household(world, parent);
    Members members = old < round->counted ? census_members(&round->households, old) : (Members){0};
    FOR_EACH (member, &members) {
        if (person_household(world, *member) == old &&
            is_child_of(&world->person, *member, parent) &&
            world->person.age[*member] < world->rules->work.from_years)
            household_join(world, *member, household);
    }
    household_join(world, parent, household);
}

static void pair(Round *round, Row woman, Row man)
{
    World *world = round->world;
    const Row couple[] = {woman, man};
    Row household = own_house(round, woman);
    household = household == NO_ROW ? own_house(round, man) : household;
    household = household == NO_ROW ? set_up_house(round, (Members){couple, 2}) : household;
    for (size_t i = 0; i < 2; i++) {
        world->person.partner[couple[i]] = world->person.rows.id[couple[1 - i]];
        biography_note_with(world, couple[i], LIFE_PAIRED, couple[1 - i]);
        if (person_household(world, couple[i]) != household)
            move_with_children(round, couple[i], household);
    }
}

static void pair_singles(Round *round)
{
    const World *world = round->world;
    const PersonTable *person = &world->person;
    /* Each sex by age. A woman who is looking may meet any single man. */
    Heap single[SEXES] = {0};
    FOR_SLICE (row, person, round->slice) {
        if (!person->partner[row] && person->age[row] >= world->rules->work.from_years &&
            person->age[row] < PAIRING_UNTIL_YEARS &&
            (person->sex[row] == SEX_MALE ||
             befalls(world, row, "pairing", per_day(world, world->rules->life.pairing_per_year)))) {
            Luck luck = person_luck(world, row, "meeting");
            heap_push(&single[person->sex[row]],
                      map_key(person->age[row], (uint32_t)luck_bits(&luck)), row);
        }
    }
    while (single[SEX_FEMALE].count && single[SEX_MALE].count) {
        Row woman = single[SEX_FEMALE].items[0].value, man = single[SEX_MALE].items[0].value;
        int older_by = person->age[man] - person->age[woman];
        bool unsuited = older_by < -PAIRING_GAP_YEARS / 2 || are_kin(person, woman, man);
        if (unsuited || older_by <= PAIRING_GAP_YEARS)
            heap_pop(&single[SEX_MALE]);
        if (!unsuited)
            heap_pop(&single[SEX_FEMALE]);
        if (!unsuited && older_by <= PAIRING_GAP_YEARS)
            pair(round, woman, man);
    }
    vec_free(&single[SEX_FEMALE]);
    vec_free(&single[SEX_MALE]);
}

static void move_out(Round *round)
{
    World *world = round->world;
    PersonTable *person = &world->person;
    FOR_SLICE (row, person, round->slice) {
        Row partner = find_of(world, person, person->partner[row]);
        if (partner != NO_ROW && person->sex[row] == SEX_MALE &&
            person->age[row] < PAIRING_UNTIL_YEARS &&
            befalls(world, row, "parting", per_day(world, world->rules->life.parting_per_year))) {
            int64_t savings = savings_cents(world, row);
            person->savings_cents[row] = savings / 2;
            person->savings_cents[partner] = savings - savings / 2;
            person->partner[row] = person->partner[partner] = 0;
            biography_note_with(world, row, LIFE_PARTED, partner);
            biography_note_with(world, partner, LIFE_PARTED, row);
            household_join(world, row, set_up_house(round, (Members){&row, 1}));
        } else if (partner == NO_ROW && person->age[row] >= LEAVING_HOME_FROM_YEARS &&
                   has_job(world, row) && round->homes->free && lives_with_parent(world, row) &&
                   befalls(world, row, "leaving home", per_day(world, LEAVING_HOME_PER_YEAR))) {
            move_with_children(round, row, set_up_house(round, (Members){&row, 1}));
        }
    }
}

void pairing_pass(World *world, Slice slice)
{
    Vacancies homes = vacant_homes(world, NO_ROW);
    Round round = {world, slice, &homes, census_of_households(world, WHOLE),
                   world->household.rows.end};
    pair_singles(&round);
    move_out(&round);
    census_free(&round.households);
    vacancies_free(&homes);
    households_tidy(world);
}
