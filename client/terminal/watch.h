/* client/terminal/watch.h
 *
 * `watch`: views the whole town and prints a line of JSON for each frame, with its size and what
 * the replica then holds. Running out of time, a signal and a closed pipe are all clean ends.
 */
#pragma once
#include "client/terminal/net/link.h"
#include "client/terminal/options.h"

bool watch_town(const Link *link, const Options *options, Error *error);
