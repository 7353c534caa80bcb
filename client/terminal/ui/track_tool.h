/* client/terminal/ui/track_tool.h
 *
 * The settings of the tool that lays track and builds stations. Zeroed, it lays double track on the
 * ground.
 */
#pragma once
#include "common/text.h"
#include "schema/enums.h"

enum {
    /* It comes after the levels of track, as Tab goes round. */
    TRACK_TOOL_STATION = TRACK_LEVELS
};

typedef struct {
    int what; /* A TrackLevel, or TRACK_TOOL_STATION. */
    TrainKind kind;
    bool single, firm;
} TrackTool;

/* Appends its order, as far as the `=` before the points. */
void track_tool_append(Text *order, const TrackTool *tool);
void track_tool_describe(Text *text, const TrackTool *tool);
