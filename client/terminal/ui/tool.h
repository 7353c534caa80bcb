/* client/terminal/ui/tool.h
 *
 * The tools that change the town. A tool only turns its settings and the cursor into an order,
 * and sketches it on the map; whether the order is allowed is for the server to say.
 */
#pragma once
#include "client/terminal/draw/map.h"
#include "client/terminal/ui/cursor.h"

typedef enum {
    TOOL_NONE,
    TOOL_ROAD,
    TOOL_BUILDING,
    TOOL_BUS_LINE,
    TOOL_DEMOLISH,
} ToolKind;

typedef struct {
    ToolKind kind;
    VEC(Point) marks;
    RoadKind road_kind;
    int style_number; /* In the replica, from 1; 0 for that of the road's class. */
    char *style;
    BuildingKind building_kind;
    bool oneway, bridge;
    int64_t order_id; /* The order that it last gave. */
} Tool;

/* Drops the marks and keeps the settings. */
void tool_take(Tool *tool, ToolKind kind);
void tool_mark(Tool *tool, const Cursor *cursor);
void tool_next_kind(Tool *tool, bool forward);
void tool_next_style(Tool *tool, const Replica *replica, bool forward);
void tool_free(Tool *tool);

/* What Enter would order, for the caller to free, or NULL. */
char *tool_order(const Tool *tool, const Cursor *cursor, const Replica *replica);
/* Appends its name and settings, such as "Road: street, one-way". */
void tool_describe(const Tool *tool, Text *text);
/* The two halves of its sketch, for before and after map_paint. */
void tool_sketch(const Tool *tool, const Cursor *cursor, const Replica *replica, Map *map,
                 Colour ink);
void tool_paint_marks(const Tool *tool, const Map *map, Colour ink);
