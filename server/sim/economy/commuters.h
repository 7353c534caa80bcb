/* server/sim/economy/commuters.h
 *
 * Work across the map's edge. Companies fill a share of their jobs from outside, and the country
 * around has jobs for residents in turn. Both are paid at the town's going wage.
 */
#pragma once
#include "sim/slice.h"
#include "world/beyond.h"

/* Shares the hands that a company wants between its staff and commuters, each of whom is to do
 * `effort` in a day. Commuters take no job that a resident holds. */
void company_want_hands(World *world, Row row, uint32_t hands, double effort);
/* In a new town: some of each company's staff work beyond instead, and commuters do their work. */
void commuters_begin(World *world);

/* The jobs beyond that are free; negative if residents hold more than there are. */
double jobs_beyond_free(const World *world);
/* Gives one to someone who has no job, if they can drive there. */
bool job_beyond_take(World *world, Row person);
/* Some retire or are laid off, and those whose gateway is shut go by another. */
void jobs_beyond_review(World *world, Slice slice);
/* For a whole shift. */
double job_beyond_pay_cents(const World *world, Row person);
