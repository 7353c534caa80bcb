#include "sim/people/acquaintances.h"

enum {
    /* Friends' ids are within 2 to some such power of each other. */
    NEAREST_BITS = 4,
    FURTHEST_BITS = 13,
};

static void add(Acquaintances *found, const World *world, Row person, Row other)
{
    if (other == NO_ROW || world->person.household[other] == world->person.household[person])
        return;
    FOR_EACH (known, found) {
        if (*known == other)
            return;
    }
    found->items[found->count++] = other;
}

static void add_parents(Acquaintances *found, const World *world, Row person, Id of)
{
    Row child = find_of(world, person, of);
    if (child == NO_ROW)
        return;
    add(found, world, person, find_of(world, person, world->person.mother[child]));
    add(found, world, person, find_of(world, person, world->person.father[child]));
}

Acquaintances person_kin(const World *world, Row person)
{
    const PersonTable *table = &world->person;
    Acquaintances kin = {0};
    add_parents(&kin, world, person, table->rows.id[person]);
    add_parents(&kin, world, person, table->partner[person]);
    add_parents(&kin, world, person, table->mother[person]);
    add_parents(&kin, world, person, table->father[person]);
    return kin;
}

static bool are_of_an_age(int first, int second)
{
    return abs(first - second) <= 1 + (first + second) / 8;
}

Acquaintances person_friends(const World *world, Row person)
{
    Acquaintances friends = {0};
    Luck patterns = luck_for(world_seed(world), "friendship", 0, 0);
    for (uint32_t i = 0; i < FRIENDS_MAX; i++) {
        uint32_t bits = NEAREST_BITS + i % (FURTHEST_BITS - NEAREST_BITS + 1);
        Row other = find_of(world, person,
                            world->person.rows.id[person] ^ luck_below(&patterns, 1u << bits));
        if (other != NO_ROW && are_of_an_age(world->person.age[person], world->person.age[other]))
            add(&friends, world, person, other);
    }
    return friends;
}
