/* server/command/deeds.h
 *
 * Pays for a deed, and records it with what it touched.
 */
#pragma once
#include "command/handlers.h"

/* Adds the price to the summary, or refuses what the district cannot afford. */
bool deed_check_price(const World *world, Outcome *outcome);
/* Applies a checked deed. `redone` is the undone deed that it repeats, or NO_ROW. */
void deed_do(Scene scene, const Command *command, const Outcome *outcome, Row redone);
bool deed_is_by(const World *world, Row deed, const char *player);
/* Gives back what an open deed cost. */
void deed_refund(World *world, Row deed);
/* For a world whose roads have changed and been settled. */
void deed_follow_roads(World *world, Id deed);
