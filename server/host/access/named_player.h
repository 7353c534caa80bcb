/* server/host/access/named_player.h
 *
 * The player whom a command names. A logged command is replayed without the access tables, so its
 * own check cannot tell whether anybody has that name.
 */
#pragma once
#include "host/access/access_list.h"

/* Finds someone who has joined, or says who may have been meant. */
bool named_player_find(const AccessList *access, const char *name, Row *row, Error *error);

/* Whether it has a player's name among its arguments. */
bool command_names_player(const Command *command);
/* Spells that name as the town does, or refuses it. A command that names nobody passes, and so
 * does an access command, which looks its player up for itself. */
bool named_player_resolve(const AccessList *access, Command *command, Error *error);
