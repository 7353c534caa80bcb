#include "sim/people/life.h"
#include "base/maths.h"
#include "sim/people/homes.h"
#include "sim/people/vacancies.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walking.h"
#include "world/land.h"
#include <string.h>

enum {
    PAIRING_UNTIL_YEARS = 60,
    PAIRING_GAP_YEARS = 8,
};

/* How many times likelier death is at no health than at full health. */
#define FRAILTY 4.0
/* The share of free places at which a town feels roomy. */
#define ROOMY 0.2

static bool befalls(const World *world, Row person, const char *purpose, double chance_per_year)
{
    Luck luck = person_luck(world, person, purpose);
    return luck_chance(&luck, chance_per_year / world->rules->clock.days_per_year);
}

void life_eat(World *world, double fed)
{
    const LifeRules *rules = &world->rules->life;
    PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        Luck luck = person_luck(world, row, "food");
        person->hungry[row] = !luck_chance(&luck, fed);
        int change = person->hungry[row] ? -rules->hunger_cost_per_day : rules->recovery_per_day;
        person->health[row] = (uint8_t)clamp(person->health[row] + change, 0, UINT8_MAX);
    }
}

double life_death_chance_per_year(const LifeRules *rules, int age)
{
    return rules->death_base_per_year +
           rules->death_aging_per_year * maths_exp(rules->death_growth_per_year * age);
}

static void die(World *world, Row row)
{
    PersonTable *person = &world->person;
    DepartedTable *departed = &world->departed;
    Row record = table_add(&departed->rows);
    departed->person[record] = person->rows.id[row];
    departed->name[record] =
        table_store_text(&departed->rows, table_text(&person->rows, person->name[row]));
    departed->sex[record] = person->sex[row];
    departed->age[record] = person->age[row];
    departed->day[record] = world_day(world);
    memcpy(departed->genome[record], person->genome[row], sizeof *person->genome);
    departed->mother[record] = person->mother[row];
    departed->father[record] = person->father[row];

    walking_end(world, row);
    passenger_forget(world, row);
    if (person->partner[row])
        person->partner[table_row(&person->rows, person->partner[row])] = 0;
    table_remove(&person->rows, row);
}

uint32_t life_age_and_die(World *world)
{
    PersonTable *person = &world->person;
    uint32_t year = (uint32_t)world->rules->clock.days_per_year, living = person->rows.count;
    double chances[UINT8_MAX + 1];
    for (int age = 0; age <= UINT8_MAX; age++)
        chances[age] = life_death_chance_per_year(&world->rules->life, age);

    FOR_ROWS (row, person) {
        double frailty = 1 + (FRAILTY - 1) * (UINT8_MAX - person->health[row]) / UINT8_MAX;
        if (befalls(world, row, "death", chances[person->age[row]] * frailty))
            die(world, row);
        else if (world_day(world) % year == person->birthday[row] % year &&
                 person->age[row] < UINT8_MAX)
            person->age[row]++;
    }
    FOR_ROWS (row, &world->vehicle) {
        Id driver = world->vehicle.person[row];
        if (driver && table_find(&person->rows, driver) == NO_ROW)
            vehicle_remove(world, row);
    }
    return living - person->rows.count;
}

static bool are_kin(const PersonTable *person, Row a, Row b)
{
    return (person->mother[a] && person->mother[a] == person->mother[b]) ||
           (person->father[a] && person->father[a] == person->father[b]);
}

static void pair(World *world, Row woman, Row man, Vacancies *homes, Map *moved_to)
{
    PersonTable *person = &world->person;
    Id home = vacancies_take(homes, world, person->home[woman]);
    if (!home)
        home = person->home[woman];
    const Row couple[] = {woman, man};
    for (size_t i = 0; i < 2; i++) {
        Row row = couple[i];
        person->partner[row] = person->rows.id[couple[1 - i]];
        map_set(moved_to, map_key(person->rows.id[row], person->home[row]), home);
        homes_move(world, row, home);
    }
}

static void take_children_along(World *world, const Map *moved_to)
{
    const PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        if (person->age[row] >= world->rules->work.from_years)
            continue;
        Id home = map_get(moved_to, map_key((Id)person->mother[row], person->home[row]));
        if (!home)
            home = map_get(moved_to, map_key((Id)person->father[row], person->home[row]));
        if (home)
            homes_move(world, row, home);
    }
}

void life_pair(World *world)
{
    const PersonTable *person = &world->person;
    /* Each sex by age. A woman who is looking may meet any single man. */
    Heap single[SEXES] = {0};
    FOR_ROWS (row, person) {
        if (!person->partner[row] && person->age[row] >= world->rules->work.from_years &&
            person->age[row] < PAIRING_UNTIL_YEARS &&
            (person->sex[row] == SEX_MALE ||
             befalls(world, row, "pairing", world->rules->life.pairing_per_year))) {
            Luck luck = person_luck(world, row, "meeting");
            heap_push(&single[person->sex[row]],
                      map_key(person->age[row], (uint32_t)luck_bits(&luck)), row);
        }
    }

    Vacancies homes = vacant_homes(world, 2, 0);
    Map moved_to = {0};
    while (single[SEX_FEMALE].count && single[SEX_MALE].count) {
        Row woman = single[SEX_FEMALE].items[0].value, man = single[SEX_MALE].items[0].value;
        int older_by = person->age[man] - person->age[woman];
        bool unsuited = older_by < -PAIRING_GAP_YEARS / 2 || are_kin(person, woman, man);
        if (unsuited || older_by <= PAIRING_GAP_YEARS)
            heap_pop(&single[SEX_MALE]);
        if (!unsuited)
            heap_pop(&single[SEX_FEMALE]);
        if (!unsuited && older_by <= PAIRING_GAP_YEARS)
            pair(world, woman, man, &homes, &moved_to);
    }
    take_children_along(world, &moved_to);
    map_free(&moved_to);
    vacancies_free(&homes);
    vec_free(&single[SEX_FEMALE]);
    vec_free(&single[SEX_MALE]);
}

static double birth_chance_per_year(const World *world)
{
    double places = 0;
    FOR_ROWS (row, &world->building) {
        if (building_is_home(world, row) && building_is_reachable(world, row))
            places += building_places(world, row);
    }
    const LifeRules *rules = &world->rules->life;
    double room = clamp((1 - world->person.rows.count / most(places, 1)) / ROOMY, 0, 1);
    return rules->births_crowded_per_year +
           room * (rules->births_roomy_per_year - rules->births_crowded_per_year);
}

uint32_t life_give_birth(World *world)
{
    const PersonTable *person = &world->person;
    const LifeRules *rules = &world->rules->life;
    uint32_t living = person->rows.count;
    double chance = birth_chance_per_year(world);
    FOR_ROWS (row, person) {
        if (person->sex[row] == SEX_FEMALE && person->partner[row] &&
            person->age[row] >= rules->fertile_from_years &&
            person->age[row] <= rules->fertile_to_years && befalls(world, row, "birth", chance))
            person_add_child(world, row, table_row(&person->rows, person->partner[row]));
    }
    return person->rows.count - living;
}
