/* server/host/relay/relay.h
 *
 * The simulation thread's side of the Redis servers. It never waits for one, and with none attached
 * it does nothing.
 */
#pragma once
#include "host/relay/options.h"
#include "host/state.h"

/* For a server whose town and `wake` are ready. */
Relays *relays_start(const Server *server, const RelayList *list);
void relays_stop(Relays *relays);

/* Carries out what has come, for a short while, and sends the news and the status. Returns when to
 * call again. */
double relays_serve(Relays *relays, Server *server);
/* After every tick: passes its notices on to their agents. */
void relays_announce(Relays *relays, const Server *server);
