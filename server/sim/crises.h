/* server/sim/crises.h
 *
 * A season's crisis as it comes and goes, and whether the town is failing under it. What it does to
 * the harvest, the port, shopping and migration lies with those.
 */
#pragma once
#include "world/crises.h"
#include "world/society.h"

/* Such as "A blight halves the harvest". */
const char *crisis_text(Crisis crisis);
/* Sets the days of a new season's crisis, and tells of it. */
void crisis_announce(World *world, Row row, Crisis crisis);
/* At the start of each day. */
void crisis_turn(World *world, Row row);

/* By district: how many live in crowded homes, and the places in its homes, open or being built. */
typedef struct {
    uint32_t crowded[DISTRICTS_MAX], places[DISTRICTS_MAX];
} Housing;

Housing housing_count(const World *world);
/* Such as "the town has gone hungry", if two such nights lose the season; otherwise NULL. */
const char *crisis_disaster(const World *world, Row season);
