/* server/command/remedies.h
 *
 * What a steward could do about a petition: a command, which is saved as a line. One is on offer
 * only while it can be carried out, and while nothing already done for the same want has yet to
 * show its effect.
 */
#pragma once
#include "command/command.h"
#include "sim/land/site_search.h"

/* False if there is none. It keeps to the place on offer while that will do. */
bool petition_remedy(const World *world, Row petition_row, Command *remedy);

/* Room for a park near enough to serve: a lot on a street or, failing that, any open ground. */
bool find_park_site(const World *world, const SiteSearch *terms, Point *found);

/* Brings petition.remedy up to date. */
void remedy_update(World *world, Row petition_row);
/* Does so for the remedies on offer, and those of one district or NO_ROW. A search that finds no
 * room is slow, and this spares most petitions another. */
void remedies_recheck(World *world, Row district);
/* Whichever a player's command calls for, once it has been applied. */
void remedies_follow(World *world, const Command *command, const Outcome *outcome);
