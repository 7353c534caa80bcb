/* server/command/remedies.h
 *
 * What a steward could do about a petition: a command, which is saved as a line. One is on offer
 * only while it lies in the steward's power, its price apart, and while nothing already done for
 * the same want has yet to show its effect. The caretaker acts on the same remedies.
 */
#pragma once
#include "command/check.h"

/* False if there is none. It keeps to the place on offer while that will do. */
bool petition_remedy(const World *world, Row petition_row, Command *remedy);

/* Its speaker or, if they have gone or been helped, another who signed and still has the trouble;
 * or NO_ROW. */
Row petition_speaker(const World *world, Row petition_row);
/* A steward of its district or, with none, the host. */
Player petition_addressee(const World *world, Row petition_row);
/* Only a player reads a remedy, so the caretaker's own districts are spared the search. */
bool remedy_is_read(const World *world, Row petition_row);

/* Whether the town wants more buildings of this kind, for jobs or for what the person lacks. */
bool premises_would_help(const World *world, Row person, Concern concern, BuildingKind kind);

/* Brings petition.remedy up to date. */
void remedy_update(World *world, Row petition_row);
/* Does so for the remedies on offer, and those of one district or NO_ROW. A search that finds no
 * room is slow, and this spares most petitions another. */
void remedies_recheck(World *world, Row district);
/* Whichever a player's command calls for, once it has been applied. */
void remedies_follow(World *world, const Command *command, const Outcome *outcome);
