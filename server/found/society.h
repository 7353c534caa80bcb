/* server/found/society.h
 *
 * What a town has beside its people on its first morning: districts, a port, schools, companies
 * and money, as if it had been at work for years.
 */
#pragma once
#include "base/luck.h"
#include "base/progress.h"
#include "found/import/localities.h"
#include "found/tracts.h"
#include "sim/economy/labour.h"

/* Each takes a world whose graph is built; the first, one whose people have moved in, if it has
 * any. */
void districts_found(World *world);
void districts_name(World *world, const Localities *localities);
void port_found(World *world);
/* A step of that, on a settled world. Returns whether there are any. */
bool gateways_found(World *world);
/* For a town on a map that was founded with only a port. */
void gateways_upgrade(World *world);
/* The first step of economy_found. They have their students, but no teachers or children yet. */
void schools_found(World *world, bool by_census);
/* The second. Each has its owner, and knows what staff it wants. */
void companies_found(World *world, const LabourPlan *plan, Tracts *tracts, Luck *luck);
/* Calls that, and fills the jobs and the schools. Returns the work that there is for each trade. */
LabourPlan staff_found(World *world, Tracts *tracts, Luck *luck);
/* Takes a settled world with its people and its districts. `tracts` is NULL without a census. */
void economy_found(World *world, Tracts *tracts, Progress *progress);
