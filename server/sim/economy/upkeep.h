/* server/sim/economy/upkeep.h
 *
 * A district keeps up its roads, schools, clinics, parks and buses. As far as it does not, they run
 * down together, serve less well, and cost more to repair than was saved.
 */
#pragma once
#include "sim/economy/treasury.h"

/* From this wear on, residents petition. */
#define RUN_DOWN_WEAR 0.2

/* Sets each district's upkeep_materials, upkeep_labour_days and works_labour_days. */
void upkeep_survey(World *world);
/* What a day's upkeep takes in full, and as much of that as the district pays today. */
Cost upkeep_needed(const World *world, Row district);
Cost upkeep_budgeted(const World *world, Row district);
/* At midnight, once it has met this share of what it had budgeted. */
void upkeep_note_paid(World *world, Row district, double share);
/* To undo all its wear. */
Cost repair_cost(const World *world, Row district);
void district_set_wear(World *world, Row district, double wear);
/* For the map: from 0 to 3. */
int wear_level(const World *world, Row district);

/* The share of its use that wear has left a building. */
static inline double building_condition(const World *world, Row building)
{
    return kind_is_public(building_use(world, building))
               ? 1 - world->rules->upkeep.worn_loss *
                         world->district.wear[building_district(world, building)]
               : 1;
}
