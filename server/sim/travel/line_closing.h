/* server/sim/travel/line_closing.h
 *
 * Takes runs, courses and lines away from under their riders, who go on by themselves.
 */
#pragma once
#include "sim/traffic/router.h"
#include "world/transit.h"

/* For a bus or tram that road works have left no way on. Its riders get out at a point. */
void run_lose(Router *router, World *world, Row vehicle, Point at);
/* With its calls, departures and runs. Its stops stay. */
void course_close(World *world, Row course);
/* With its courses, and the stops that only it called at, unless they are a station's. */
void line_close(World *world, Row line);
/* With its transfers, if no course calls there and it has no platforms. Says whether it went. */
bool stop_close(World *world, Row stop);
