/* tests/unit/line_fixtures.h
 *
 * Lines to test on.
 */
#pragma once
#include "fixtures.h"
#include "sim/transit/lines.h"

/* Bare land at 06:00 on the true clock. */
World *true_clock_land(void);
/* A new line with one course through new stops, at drawn running times. Returns the course. */
Id drawn_course(World *world, TransitMode mode, Guideway guideway, Points stops);
#define STOPS(...)                                                                                 \
    ((Points){(const Point[]){__VA_ARGS__}, sizeof(const Point[]){__VA_ARGS__} / sizeof(Point)})
/* A single departure so many seconds after 06:00. */
void depart_at(World *world, Id course, uint32_t seconds);
/* Until so many runs have ended in all. */
void run_until_past(World *world, uint32_t runs);
/* Two points on streets of a town, at the doors of homes that are far apart. */
Segment town_span(const World *world);
