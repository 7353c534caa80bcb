/* server/host/directing.h
 *
 * Plays the scenario of a served town, without ever waiting for its queries. The town's clock does
 * wait a moment for them, so that cues come at the ticks at which `borough run` would bring them.
 * If they are slower than that, the town goes on, and a cue comes about when its answer does.
 */
#pragma once
#include "host/server.h"

typedef struct Directing Directing;

Directing *directing_new(Server *server);
void directing_free(Directing *directing);
/* Takes answers, and looks at what players have done. Returns when to call again. */
double directing_advance(Directing *directing, double now_s);
void directing_follow_tick(Directing *directing);
/* No tick should run before this time, which is usually past. */
double directing_hold_until_s(const Directing *directing);
/* Is readable when directing_advance has more to do, or is -1. */
int directing_socket(const Directing *directing);
