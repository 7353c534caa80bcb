#include "sim/life/estates.h"
#include "common/text.h"
#include "sim/economy/property.h"
#include "sim/life/house_hunting.h"
#include "sim/people/biography.h"

void estates_open(Estates *estates, const World *world, Row row, Fate fate)
{
    const PersonTable *person = &world->person;
    vec_push(estates,
             (Estate){person->rows.id[row], person->partner[row], person_household(world, row),
                      fate, text_format("%s", text_of(world, person, name, row)),
                      .cents = person->savings_cents[row]});
}

/* `numbers` has each estate's position from 1, by its person. */
static Estate *estate_of(const Estates *estates, const Map *numbers, Id person)
{
    uint32_t number = person ? map_get(numbers, person) : 0;
    return number ? &estates->items[number - 1] : NULL;
}

static void find_heirs(const Estates *estates, const Map *numbers, const World *world)
{
    FOR_ROWS (row, &world->person) {
        const Id parents[] = {world->person.mother[row], world->person.father[row]};
        for (size_t i = 0; i < COUNT_OF(parents); i++) {
            Estate *estate = estate_of(estates, numbers, parents[i]);
            if (estate && estate->fate == FATE_DIED)
                vec_push(&estate->heirs, row);
        }
    }
    FOR_EACH (estate, estates) {
        Row partner = find_of(world, person, estate->partner);
        if (partner != NO_ROW && estate->fate == FATE_DIED) {
            estate->heirs.count = 0;
            vec_push(&estate->heirs, partner);
        }
    }
}

static void pass_title(World *world, Estate *estate, Row row)
{
    TitleTable *title = &world->title;
    if (!estate->heirs.count) {
        world->district.property_cents[district_row(title->district[row])] -=
            title->value_cents[row];
        estate->cents += title->value_cents[row] - title->mortgage_cents[row];
        table_remove(&title->rows, row);
        return;
    }
    for (size_t left = estate->heirs.count; left > 0; left--) {
        Row part = left > 1 ? title_split(world, row, 1 / (double)left) : row;
        title->owner[part] = world->person.rows.id[estate->heirs.items[left - 1]];
    }
}

/* An estate that owes more than it has is the bank's loss. */
static void pass_money(World *world, const Estate *estate)
{
    Row household = estate->household;
    int64_t savings = estate->cents > 0 ? estate->cents : 0,
            cash = world->household.members[household] ? 0 : world->household.cash_cents[household];
    cash = cash > 0 ? cash : 0;
    if (estate->fate == FATE_EMIGRATED) {
        pay(world, BANK, OUTSIDE, savings, MONEY_EMIGRANTS);
        pay(world, PURSE(household), OUTSIDE, cash, MONEY_EMIGRANTS);
    } else if (!estate->heirs.count) {
        world->district
            .property_cents[building_district(world, household_home(world, household))] += savings;
    }
    for (int64_t left = (int64_t)estate->heirs.count; left > 0; left--) {
        Row heir = estate->heirs.items[left - 1];
        if (savings + cash > 0 && world->person.rows.id[heir] != estate->partner)
            biography_note(world, heir, LIFE_INHERITED, estate->person, estate->name);
        cents_add(&world->person.savings_cents[heir], savings / left);
        savings -= savings / left;
        cash -= pay(world, PURSE(household), PURSE(person_household(world, heir)), cash / left,
                    MONEY_FAMILY);
    }
}

/* A home that a death leaves empty is offered to the children first. */
static void keep_homes_in_families(const Estates *estates, World *world)
{
    Census households = {0};
    FOR_EACH (estate, estates) {
        if (world->household.members[estate->household])
            continue;
        FOR_EACH (heir, &estate->heirs) {
            Row household = person_household(world, *heir),
                home = household_home(world, estate->household);
            if (!household_would_take(world, household, home))
                continue;
            if (!households.first)
                households = census_of_households(world, WHOLE);
            household_move(world, household, census_members(&households, household), home);
            break;
        }
    }
    census_free(&households);
}

void estates_settle(Estates *estates, World *world)
{
    if (!estates->count)
        return;
    Map numbers = {0};
    for (size_t i = 0; i < estates->count; i++)
        map_set(&numbers, estates->items[i].person, (uint32_t)i + 1);
    find_heirs(estates, &numbers, world);
    FOR_ROWS (title, &world->title) {
        Estate *estate = estate_of(estates, &numbers, world->title.owner[title]);
        if (estate)
            pass_title(world, estate, title);
    }
    keep_homes_in_families(estates, world);
    FOR_EACH (estate, estates) {
        pass_money(world, estate);
        free(estate->name);
        vec_free(&estate->heirs);
    }
    vec_free(estates);
    map_free(&numbers);
}
