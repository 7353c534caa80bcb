/* server/sim/life/car_ownership.h
 *
 * Who has a licence, a car and a bicycle. A household keeps each car that is worth more to it than
 * it costs, and its cars go with its members when they move, part or die.
 */
#pragma once
#include "sim/people/census.h"

/* What one car comes to in a day, in cents. */
typedef struct {
    double worth, cost;
    double parking; /* The part of the cost that is the fee, the search and the walk at home. */
    double means;   /* Its adults' income, as a multiple of the usual. */
} CarValue;

/* Of their first car, with `position` 0, and so on. It is worth nothing with no driver for it. */
CarValue car_value(const World *world, Row household, Members members, uint32_t position);

/* Newcomers, who are the persons from `first` on, come with what they would keep here. Their cars
 * are where they are. */
void vehicles_bring(World *world, Row household, Row first);
/* So does everyone in a new town, or in one that is being upgraded. */
void vehicles_found(World *world);
/* Cars that were left elsewhere are fetched, permits are paid for, and some think again. */
void vehicles_review(World *world, Slice slice);

/* Before a person changes household. They take the car that they have out, or a spare one. */
void cars_follow(World *world, Row person, Row household);
/* After a household has moved. */
void cars_park_at_home(World *world, Row household);
/* Before a person dies or leaves. The last of a household takes its cars away, or they are sold. */
void cars_forget_driver(World *world, Row person, Fate fate);
