/* server/command/authority.h
 *
 * Who may act where. A *deed* is a command about a place or a district's money. Where it acts is
 * read from its declared arguments, so a new one is checked without a line here.
 */
#pragma once
#include "command/handlers.h"

bool is_deed(const Command *command);
/* The value of one of its arguments, or NULL if it has none of that name. */
void *command_argument(const Command *command, const char *name);
/* Fills in the outcome's district and site, or refuses. The site of a deed that names a link, a
 * node, a building or a line is that thing's middle, or the line's first stop. */
bool authority_check(const World *world, const Command *command, Outcome *outcome);

/* `borough apply` and the caretaker are nobody's steward. */
bool is_a_player(const char *name);
/* Whether a player with no district can have this one for the asking. */
bool district_is_free(const World *world, Row district);
/* Whether each steward that it has is away, and has asked the caretaker to cover. */
bool district_is_unattended(const World *world, Row district);
/* Makes a player its steward, and of no other. */
void steward_appoint(World *world, const char *player, Row district);
