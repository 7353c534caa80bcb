#include "sim/economy/property.h"
#include "sim/economy/bank.h"
#include "sim/economy/savings.h"
#include "sim/economy/treasury.h"

/* Of the rent of a place: a title worth less is too small to keep, as heirs would split it for
 * ever. */
#define LEAST_YEARS_OF_RENT 4.0

Tenures tenures_take(const World *world, Slice slice)
{
    const Table *buildings = &world->building.rows;
    Tenures tenures = {census_of(&world->household.rows, world->household.home, buildings, slice),
                       census_of(&world->title.rows, world->title.building, buildings, slice),
                       memory_new(world->household.rows.end, sizeof *tenures.own)};
    FOR_SLICE (building, &world->building, slice) {
        Members titles = census_members(&tenures.titles, building);
        FOR_EACH (title, &titles) {
            if (title_is_owners_home(world, *title))
                tenures.own[person_household(world, title_owner(world, *title))] +=
                    world->title.share[*title];
        }
    }
    return tenures;
}

void tenures_free(Tenures *tenures)
{
    census_free(&tenures->households);
    census_free(&tenures->titles);
    free(tenures->own);
}

double tenures_let_share(const Tenures *tenures, const World *world, Row title)
{
    if (!title_is_owners_home(world, title))
        return world->title.share[title];
    Row household = person_household(world, title_owner(world, title));
    return world->title.share[title] *
           most(1 - household_share(world, household) / most(tenures->own[household], CRUMB), 0);
}

double tenures_public_share(const Tenures *tenures, const World *world, Row building)
{
    Members titles = census_members(&tenures->titles, building);
    double share = !world->building.landlord[building];
    FOR_EACH (title, &titles)
        share -= world->title.share[*title];
    return most(share, 0);
}

Row title_add(World *world, Row building, Row owner, double share)
{
    TitleTable *title = &world->title;
    Row row = table_add(&title->rows);
    title->building[row] = world->building.rows.id[building];
    title->district[row] = world->building.district[building];
    title->owner[row] = world->person.rows.id[owner];
    title->share[row] = share;
    title->value_cents[row] = whole_cents(share * world->building.price_cents[building]);
    return row;
}

Row title_split(World *world, Row whole, double part)
{
    TitleTable *title = &world->title;
    Row row = table_add(&title->rows);
    title->building[row] = title->building[whole];
    title->district[row] = title->district[whole];
    title->owner[row] = title->owner[whole];
    title->gone_days[row] = title->gone_days[whole];
    title->share[whole] -= title->share[row] = part * title->share[whole];
    title->value_cents[whole] -= title->value_cents[row] =
        (int64_t)(part * (double)title->value_cents[whole]);
    title->mortgage_cents[whole] -= title->mortgage_cents[row] =
        (int64_t)(part * (double)title->mortgage_cents[whole]);
    return row;
}

void title_sell(World *world, Row title, Account buyer)
{
    Row owner = title_owner(world, title);
    Account purse = PURSE(person_household(world, owner));
    int64_t *debt = &world->title.mortgage_cents[title];
    int64_t price = pay(world, buyer, purse, world->title.value_cents[title], MONEY_PROPERTY);
    savings_deposit(world, owner, price > *debt ? price - *debt : 0);
    bank_repay(world, purse, debt, price);
    savings_draw(world, owner, BANK, *debt, MONEY_LOANS);
    table_remove(&world->title.rows, title);
}

void title_sell_to_district(World *world, Row title)
{
    world->district.property_cents[district_row(world->title.district[title])] -=
        world->title.value_cents[title];
    title_sell(world, title, BANK);
}

static void title_lapse(World *world, Row title)
{
    world->title.value_cents[title] = 0;
    title_sell(world, title, BANK);
}

static void title_join(World *world, Row row, Row other)
{
    TitleTable *title = &world->title;
    title->share[row] = least(title->share[row] + title->share[other], 1);
    cents_add(&title->value_cents[row], title->value_cents[other]);
    cents_add(&title->mortgage_cents[row], title->mortgage_cents[other]);
    table_remove(&title->rows, other);
}

void titles_close_day(World *world, Slice slice)
{
    TitleTable *title = &world->title;
    double least_cents = per_year(world, LEAST_YEARS_OF_RENT * world->world.rent_cents[0]);
    Map firsts = {0};
    FOR_ROWS (row, title) {
        if (!slice_has(slice, title->building[row]))
            continue;
        Row building = find_of(world, building, title->building[row]);
        if (building == NO_ROW) {
            if (++title->gone_days[row] >= DEED_OPEN_DAYS)
                title_sell_to_district(world, row);
            continue;
        }
        if (!building_is_open(world, building)) {
            title_lapse(world, row);
            continue;
        }
        title->gone_days[row] = 0;
        title->district[row] = world->building.district[building];
        title->value_cents[row] =
            whole_cents(title->share[row] * world->building.price_cents[building]);
        uint64_t key = map_key(title->building[row], title->owner[row]);
        Id first = map_get(&firsts, key);
        if (first)
            title_join(world, row_of(world, title, first), row);
        else if ((double)title->value_cents[row] < least_cents && !title_is_owners_home(world, row))
            title_sell_to_district(world, row);
        else
            map_set(&firsts, key, title->rows.id[row]);
    }
    map_free(&firsts);
}

void landlords_appraise(World *world)
{
    int64_t *cents = world->entrepreneur.buildings_cents;
    FOR_ROWS (row, &world->entrepreneur)
        cents[row] = 0;
    FOR_ROWS (row, &world->building) {
        Row landlord = building_landlord(world, row);
        if (landlord != NO_ROW)
            cents_add(&cents[landlord], whole_cents(world->building.price_cents[row]));
    }
}

int64_t property_compensation_cents(const World *world, Row building)
{
    int64_t cents = 0;
    FOR_ROWS (title, &world->title) {
        if (world->title.building[title] == world->building.rows.id[building])
            cents_add(&cents, world->title.value_cents[title]);
    }
    return cents;
}

int64_t property_burn(World *world, Row building)
{
    FOR_ROWS (title, &world->title) {
        if (world->title.building[title] == world->building.rows.id[building])
            title_lapse(world, title);
    }
    int64_t cents = whole_cents(world->building.price_cents[building]);
    world->building.rent_cents[building] = world->building.price_cents[building] = 0;
    world->building.landlord[building] = 0;
    return cents;
}
