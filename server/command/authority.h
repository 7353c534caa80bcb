/* server/command/authority.h
 *
 * Who may act where. A *deed* is a command about a place or a district's money. Its declaration
 * says that it is one, and which arguments place it.
 */
#pragma once
#include "command/handlers.h"

/* Fills in the outcome's district, firm and site, or refuses. The site of a deed that names a link,
 * a node, a building or a line is that thing's middle, or the line's first stop. */
bool authority_check(const World *world, const Command *command, Outcome *outcome);
/* The table of the links, nodes, buildings or bus lines; TABLES for any other subject. */
TableId place_table(Subject subject);
/* The site of a node, a building or a line, if it is there. */
bool place_point(const World *world, TableId table, Id id, Point *point);

/* `borough apply` and the caretaker are nobody's steward. */
bool is_a_player(const char *name);
/* Whether a player with no district can have this one for the asking. */
bool district_is_free(const World *world, Row district);
/* Refuses a player who has lost a district for debt this season, and a district, which may be
 * NO_ROW, that the caretaker holds for that. */
bool check_not_barred(const World *world, const char *player, Row district, Error *error);
/* Whether each steward that it has is away, and has asked the caretaker to cover. */
bool district_is_unattended(const World *world, Row district);
/* Makes a player its steward, and of no other. */
void steward_appoint(World *world, const char *player, Row district);
