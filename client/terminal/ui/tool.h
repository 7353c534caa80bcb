/* client/terminal/ui/tool.h
 *
 * The tools that change the town. A tool only turns its settings and the cursor into an order;
 * whether that is allowed is for the server to say.
 */
#pragma once
#include "client/terminal/ui/line_tool.h"
#include "client/terminal/ui/road_tool.h"
#include "client/terminal/ui/track_tool.h"

typedef enum {
    TOOL_NONE,
    TOOL_ROAD,
    TOOL_ZONE,
    TOOL_BUILDING,
    TOOL_LINE,
    TOOL_DEMOLISH,
    TOOL_CROSSING,
    TOOL_CHANGE_ROAD,
    TOOL_TRACK,
} ToolKind;

typedef struct {
    ToolKind kind;
    VEC(Point) marks;
    RoadKind road_kind;
    char *style; /* NULL for that of the road's class. */
    Zone zone;
    int brush_m;
    BuildingKind building_kind;
    CrossingKind crossing;
    bool oneway, bridge, tunnel;
    TrackTool track;
    LineTool line;
    RoadChange change;
    Extent change_extent, demolition_extent;
    int64_t order_id; /* The order that it last gave. */
} Tool;

#define TOOL_DEFAULTS                                                                              \
    ((Tool){.road_kind = ROAD_STREET,                                                              \
            .zone = ZONE_HOMES,                                                                    \
            .brush_m = 36,                                                                         \
            .crossing = CROSSING_ZEBRA,                                                            \
            .line = LINE_TOOL_DEFAULTS,                                                            \
            .change_extent = EXTENT_RUN})

/* Drops the marks and keeps the settings. */
void tool_take(Tool *tool, ToolKind kind);
/* Fails if the cursor is on the last mark. */
bool tool_mark(Tool *tool, const Cursor *cursor);
void tool_next_kind(Tool *tool, bool forward);
/* Whether its order is made of marks, of which Enter sets the first. */
bool tool_takes_marks(const Tool *tool);
void tool_next_extent(Tool *tool, bool forward);
void tool_next_style(Tool *tool, const Replica *replica, bool forward);
void tool_next_brush(Tool *tool, bool larger);
void tool_free(Tool *tool);

/* What Enter would order, for the caller to free, or NULL. */
char *tool_order(const Tool *tool, const Cursor *cursor, const Replica *replica);
/* Appends its name and settings, such as "Road: street, one-way". */
void tool_describe(const Tool *tool, Text *text);
