/* server/host/outside.h
 *
 * Commands that no session sends: the release of a departed player's hold, and the relay's.
 */
#pragma once
#include "host/state.h"

/* Runs, logs and journals a command, with nobody to tell when it is safe. */
bool outside_run(Server *server, Player player, const Command *command, Error *error);
/* Puts back whomever a player holds who is no longer connected, as after a crash. */
void outside_release_holds(Server *server);
