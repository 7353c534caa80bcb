/* server/sim/economy/treasury.h
 *
 * A district's purse: what works cost, and what it pays out each day.
 */
#pragma once
#include "sim/economy/money.h"
#include "sim/slice.h"

enum {
    /* A deed can be undone on its own day and the next. */
    DEED_OPEN_DAYS = 2
};

/* What it takes to build something. */
typedef struct {
    double materials, labour_days;
} Cost;

static inline Cost cost_scaled(Cost cost, double factor)
{
    return (Cost){cost.materials * factor, cost.labour_days * factor};
}

static inline Cost cost_sum(Cost a, Cost b)
{
    return (Cost){a.materials + b.materials, a.labour_days + b.labour_days};
}

/* Whether districts keep up buildings of this kind. */
static inline bool kind_is_public(BuildingKind kind)
{
    return kind == BUILDING_SCHOOL || kind == BUILDING_CLINIC || kind == BUILDING_PARK;
}

Cost road_cost(const World *world, double length_m, double width_m, bool bridge);
Cost car_park_cost(const World *world, uint32_t places);
Cost track_cost(const World *world, TrackLevel level, TrackWay way, double length_m);
Cost street_rails_cost(const World *world, Row link);
Cost station_cost(const World *world, TrackLevel level);
/* Its walls and roof, */
Cost shell_cost(const World *world, BuildingKind kind, double floor_m2);
/* and with its fitting out. */
Cost building_cost(const World *world, BuildingKind kind, double floor_m2);
/* At the going wage, and the outside's price for materials. */
int64_t cost_cents(const World *world, Cost cost);
/* All in shifts, which keep their meaning as wages rise. */
double cost_labour_days(const World *world, Cost cost);
/* What it takes of a district to pay out for food or aid that is worth this much. */
Cost outlay_cost(const World *world, double cents);

/* What a district likes to hold, and the least that any does. */
double least_reserve_cents(const World *world);
double treasury_reserve_cents(const World *world, Row district);
/* Whether it is so far overdrawn that it has stopped its services. */
bool treasury_is_empty(const World *world, Row district);
/* The taxed income of the whole town in a day, lately. */
double treasuries_income_cents(const World *world);
/* Of the usual support, what it pays just now. */
double treasury_support_share(const World *world, Row district);

/* What a day's food costs, and what an adult is paid for each day's food that they are due. */
typedef struct {
    double ration_cents, adult_cents;
} SupportRates;

SupportRates treasury_support_rates(const World *world);
/* What a person is due today. */
int64_t treasury_support_cents(const World *world, Row person_row, SupportRates rates);
/* To children, pensioners and the jobless. */
void treasuries_pay_support(World *world, Slice slice);
/* Pays upkeep, interest and builders, and with no steward gives back what it does not need. */
void treasuries_close_day(World *world);
