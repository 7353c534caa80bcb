/* server/host/directing.h
 *
 * Plays the scenario of a served town, without ever waiting for its queries. The town's clock does
 * wait a moment for them, so that cues come at the ticks at which `borough run` would bring them.
 * If they are slower than that, the town goes on, and a cue comes about when its answer does.
 */
#pragma once
#include "host/state.h"

/* Takes answers, and looks at what players have done. Call it when the director's socket is
 * readable, and at the time that it returns. */
double directing_advance(Server *server, double now_s);
/* After a tick that has left the director work. */
void directing_follow_tick(Server *server);
/* No tick should run before this time, which is usually past. */
double directing_hold_until_s(const Directing *directing);
