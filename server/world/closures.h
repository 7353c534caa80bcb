/* server/world/closures.h
 *
 * Timed closures of links, and link.closed, which follows those that are in force.
 */
#pragma once
#include "world/world.h"

enum {
    DAY_MINUTES = 1440
};

typedef struct {
    uint8_t users;
    int64_t day;
    uint16_t from_minute;
    uint32_t minutes;
    bool daily;
    Id deed;
} Closure;

Closure closure_at(const World *world, Row row);
/* It is not in force until closures_enforce has seen it. */
Row closure_add(World *world, Id link, const Closure *wanted);
/* Appends such as "daily from 07:30 to 09:00". */
void closure_times_text(Text *text, const Closure *closure);
/* Whether any is due to begin or to end. */
bool closures_are_due(const World *world);
/* Within road works: begins and ends those that are due, drops those that are over or have lost
 * their link, and lays again each link whose users change. `traffic` has the users who are on each
 * link, by id. While they drive off a road that has just closed, it is only for reaching addresses.
 */
void closures_enforce(World *world, const Map *traffic);

/* For a loaded world. */
void closures_open(World *world);
/* Gives the new half of a link the closures of the old. */
void closures_split(World *world, Row first, Row second);
