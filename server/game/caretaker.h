/* server/game/caretaker.h
 *
 * Governs wherever no player does, through the same commands and at the same prices.
 */
#pragma once
#include "protocol/commands.h"
#include "world/society.h"

enum {
    CARETAKER_STEPS = DISTRICTS_MAX
};

_Static_assert((int)CARETAKER_STEPS >= BUILDING_KINDS, "each kind needs a step");

/* Call with each step in turn as an hour begins, on a settled world. */
void caretaker_act(World *world, uint32_t step);
/* Whether it acts for a district just now. */
bool caretaker_governs(const World *world, Row district);

/* Gives a command in its own name, and returns whether that was carried out. */
bool caretaker_do(World *world, const Command *command);

/* Whether a petition has stood long enough, and so left a player the time to answer it first. */
bool caretaker_heeds(const World *world, Row petition);

/* Its parts: making room for those of some kinds that the town wants, and opening schools and
 * parks. */
void caretaker_zone(World *world, BuildingKind first, BuildingKind beyond);
void caretaker_open_services(World *world, Row district);
