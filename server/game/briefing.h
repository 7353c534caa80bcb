/* server/game/briefing.h
 *
 * What the players are shown of a scenario.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

typedef struct {
    char text[32];
} CueReading;

/* Whether the cue that it follows, if any, is done. */
bool cue_has_its_turn(const CueTable *cue, Row row);
bool cue_is_shown(const CueTable *cue, Row row);
/* Empty if it has none. */
CueReading cue_reading(const CueTable *cue, Row row);
/* Appends lines that are safe for a terminal, with no break after the last. The town must have a
 * scenario. */
void briefing_write(Text *text, const World *world);
