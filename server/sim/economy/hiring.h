/* server/sim/economy/hiring.h
 *
 * Jobs go first to the most skilled of those who are looking, each of whom takes the best that they
 * qualify for, by the pay and the way there. People look, and companies lay off, at rates by the
 * year; only schools do not wait, and food chains while a food is short.
 */
#pragma once
#include "sim/economy/companies.h"
#include "sim/slice.h"

/* Retires the old, and lays off the least skilled where there are too many. */
void hiring_let_go(World *world, Slice slice);
/* Fills what vacancies it can, and records why each seeker who is left has none. In a town's first
 * tick, all the jobless look. */
void hiring_fill(World *world, Slice slice);
/* What the way there takes off a job's worth, in going wages. */
double job_travel_cost(const World *world, Row person, Row company);
/* What another job must be worth, after that, for them to leave this one. */
double job_worth_to_move(const World *world, Row person, Row company);
