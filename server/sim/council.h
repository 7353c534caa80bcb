/* server/sim/council.h
 *
 * Motions and their votes. Each district's counts as many as it has residents, and goes by their
 * interest unless its steward has cast it. A motion is carried by more for it than against.
 */
#pragma once
#include "common/text.h"
#include "world/society.h"

typedef struct {
    uint32_t yes, no;
} Division;

/* Such as "Minimum wage". */
const char *law_title(Law law);
/* Such as "a tariff of 20% on imports and exports", or "no tariff". */
void law_tell(Text *text, const World *world, Law law, int percent);
void law_set(World *world, Law law, int percent);

/* Of one that is moved now. */
uint32_t motion_last_day(const World *world);
/* The mover's district votes for it. */
void motion_open(World *world, Law law, int percent, const char *player, Row district);
Row ballot_of(const World *world, Row motion, Row district);
void ballot_cast(World *world, Row ballot, bool yes, const char *player);
bool ballot_is_for(const World *world, Row ballot);
Division motion_division(const World *world, Row motion);
/* Counts the votes that close tonight, and forgets old motions. */
void council_close_day(World *world);
