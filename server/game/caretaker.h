/* server/game/caretaker.h
 *
 * Governs wherever no player does, through the same commands and at the same prices. Its pace
 * is one road edit a tick, as each makes the network be derived again.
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

/* Gives a command in its own name, and returns whether that was carried out. A second road edit in
 * a tick is not. */
bool caretaker_do(World *world, const Command *command);

/* Whether a petition has stood long enough, and so left a player the time to answer it first. */
bool caretaker_heeds(const World *world, Row petition);

/* Its parts: making room for a kind of building if the town wants it, and opening schools and
 * parks. */
void caretaker_zone(World *world, BuildingKind kind);
void caretaker_open_services(World *world, Row district);
/* Once a day, it may open a bus line or close one of its own. */
void caretaker_review_lines(World *world);
/* Its answers to outbreaks, hard times and ruins, once a day. */
void caretaker_answer_shocks(World *world, Row district);
/* The points that it takes off the tax in hard times, where there is no support to raise. */
int caretaker_tax_relief(const World *world);
