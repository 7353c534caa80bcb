/* client/terminal/ui/play.h
 *
 * The full screen: one thread that takes keys and events, paints, and sleeps. A first connection
 * that fails is an error; a lost one is tried again until the server refuses it. The terminal is
 * restored before this returns.
 */
#pragma once
#include "client/terminal/net/link.h"

bool play(const Link *link, const char *name, Error *error);
