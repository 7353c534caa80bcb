/* server/sim/economy/property.h
 *
 * Who owns buildings. Persons hold titles to shares of them, and the district has the rest, as it
 * pays for whatever is built. A household takes up its members' share of its home: what they own of
 * that they live in, and whatever else they own is let.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/people/census.h"

/* The households and titles of a slice of the buildings, as they stand at one moment. */
typedef struct {
    Census households, titles; /* By building. */
    double *own;               /* By household: the share of its home that its members hold. */
} Tenures;

Tenures tenures_take(const World *world, Slice slice);
void tenures_free(Tenures *tenures);
/* How much of a title's share its owner does not live in. */
double tenures_let_share(const Tenures *tenures, const World *world, Row title);
/* The share of a building that is its district's. */
double tenures_public_share(const Tenures *tenures, const World *world, Row building);

/* The share of a home that so many of its residents take up. */
static inline double home_share(const World *world, Row home, uint32_t residents)
{
    return residents / most(building_places(world, home), world->building.residents[home]);
}

static inline double household_share(const World *world, Row household)
{
    return home_share(world, household_home(world, household), world->household.members[household]);
}

/* The entrepreneur who has bought all of a building, which then has no titles; or NO_ROW. */
static inline Row building_landlord(const World *world, Row building)
{
    return find_of(world, entrepreneur, world->building.landlord[building]);
}

static inline Row title_owner(const World *world, Row title)
{
    return row_of(world, person, world->title.owner[title]);
}

static inline bool title_is_owners_home(const World *world, Row title)
{
    return world->person.home[title_owner(world, title)] == world->title.building[title];
}

/* With no mortgage. Nothing is paid. */
Row title_add(World *world, Row building, Row owner, double share);
/* Moves a part of a title, from 0 to 1, and of its mortgage into a new one. */
Row title_split(World *world, Row whole, double part);
/* Gives up a title for its value. That pays off the mortgage, and the rest is saved. If it is too
 * little, the owner pays what they can and the bank loses the rest. */
void title_sell(World *world, Row title, Account buyer);
/* The district buys whatever must be sold at once. */
void title_sell_to_district(World *world, Row title);

/* Values each title at its building's price, and joins those of one owner in one building. One to
 * a demolished building is bought by the district once that is too late to undo, as is a very small
 * one. One to an abandoned building lapses. */
void titles_close_day(World *world, Slice slice);
/* Sets entrepreneur.buildings_cents. */
void landlords_appraise(World *world);
/* What the owners of a building would be paid if it were demolished. */
int64_t property_compensation_cents(const World *world, Row building);
/* Its owners lose their shares as if sold for nothing, and what is rebuilt is the district's.
 * Returns what the building was worth. */
int64_t property_burn(World *world, Row building);
