#include "client/terminal/ui/tool.h"
#include "client/terminal/ui/order.h"
#include <string.h>

/* The building tool offers the kinds up to a park, and then this. */
#define CAR_PARK ((BuildingKind)(BUILDING_PARK + 1))

void tool_take(Tool *tool, ToolKind kind)
{
    tool->kind = kind;
    tool->marks.count = 0;
    tool->order_id = 0;
}

static bool is_last_mark(const Tool *tool, Point place)
{
    if (tool->marks.count == 0)
        return false;
    Point last = tool->marks.items[tool->marks.count - 1];
    return last.x == place.x && last.y == place.y;
}

bool tool_mark(Tool *tool, const Cursor *cursor)
{
    if (is_last_mark(tool, cursor_rounded(cursor)))
        return false;
    vec_push(&tool->marks, cursor_rounded(cursor));
    return true;
}

static int cycle(int value, int count, bool forward)
{
    return (value + (forward ? 1 : count - 1)) % count;
}

void tool_next_kind(Tool *tool, bool forward)
{
    /* Roads are declared from the greatest down, and a builder steps up from a street. */
    if (tool->kind == TOOL_ROAD)
        tool->road_kind = cycle((int)tool->road_kind, ROAD_FERRY, !forward);
    else if (tool->kind == TOOL_TRACK)
        tool->track.what = cycle(tool->track.what, TRACK_TOOL_STATION + 1, forward);
    else if (tool->kind == TOOL_LINE && tool->line.line)
        tool->line.edit = cycle((int)tool->line.edit, STOP_EDITS, forward);
    else if (tool->kind == TOOL_LINE)
        tool->line.mode = cycle((int)tool->line.mode, TRANSIT_MODES, forward);
    else if (tool->kind == TOOL_CROSSING)
        tool->crossing = cycle((int)tool->crossing, CROSSING_KINDS, forward);
    else if (tool->kind == TOOL_CHANGE_ROAD)
        road_change_next(&tool->change, forward);
    else if (tool->kind == TOOL_ZONE)
        tool->zone = cycle((int)tool->zone, ZONES, forward);
    else
        tool->building_kind = cycle((int)tool->building_kind, CAR_PARK + 1, forward);
}

static Extent tool_extent(const Tool *tool)
{
    return tool->kind == TOOL_CHANGE_ROAD ? tool->change_extent
           : tool->kind == TOOL_DEMOLISH  ? tool->demolition_extent
                                          : EXTENT_LINK;
}

bool tool_takes_marks(const Tool *tool)
{
    return tool->kind == TOOL_ROAD ||
           (tool->kind == TOOL_LINE && (!tool->line.line || tool->line.edit == EDIT_MOVE)) ||
           (tool->kind == TOOL_TRACK && tool->track.what != TRACK_TOOL_STATION) ||
           extent_takes_marks(tool_extent(tool));
}

void tool_next_extent(Tool *tool, bool forward)
{
    Extent *extent = tool->kind == TOOL_DEMOLISH ? &tool->demolition_extent : &tool->change_extent;
    *extent = cycle((int)*extent, EXTENTS, forward);
    tool->marks.count = 0;
}

void tool_next_style(Tool *tool, const Replica *replica, bool forward)
{
    const char *next = order_next_style(tool->style ? tool->style : "", forward, replica);
    /* Going round passes through the class's own. */
    bool wraps = tool->style && next == order_next_style("", forward, replica);
    free(tool->style);
    tool->style = next && !wraps ? text_format("%s", next) : NULL;
}

void tool_next_brush(Tool *tool, bool larger)
{
    static const int radii_m[] = {12, 24, 36, 60, 100, 200};
    int now = 0, count = COUNT_OF(radii_m);
    while (now < count - 1 && radii_m[now] < tool->brush_m)
        now++;
    tool->brush_m = radii_m[cycle(now, count, larger)];
}

void tool_free(Tool *tool)
{
    vec_free(&tool->marks);
    free(tool->style);
    free(tool->change.line);
}

/* An order that ends with the marks and the cursor. */
static char *marked_order(const Tool *tool, Point end)
{
    bool ends_at_mark = is_last_mark(tool, end);
    if (tool->marks.count + !ends_at_mark < 2 && tool->kind != TOOL_ZONE)
        return NULL;
    Text order = {0};
    if (tool->kind == TOOL_LINE)
        line_tool_append(&order, &tool->line);
    else if (tool->kind == TOOL_TRACK)
        track_tool_append(&order, &tool->track);
    else if (tool->kind == TOOL_ZONE)
        text_append(&order, "zone use=%s radius_m=%d points=", enum_zone.values[tool->zone],
                    tool->brush_m);
    else
        text_append(&order, "build_road kind=%s style=\"%s\" oneway=%d bridge=%d tunnel=%d points=",
                    enum_road_kind.values[tool->road_kind], tool->style ? tool->style : "",
                    tool->oneway, tool->bridge, tool->tunnel);
    FOR_EACH (mark, &tool->marks)
        text_append(&order, "%s%.0f,%.0f", mark == tool->marks.items ? "" : ";", mark->x, mark->y);
    if (!ends_at_mark)
        text_append(&order, "%s%.0f,%.0f", tool->marks.count ? ";" : "", end.x, end.y);
    return order.items;
}

static char *station_order(const Tool *tool, Point at)
{
    Text order = {0};
    track_tool_append(&order, &tool->track);
    text_append(&order, "%.0f,%.0f", at.x, at.y);
    return order.items;
}

static char *demolition_order(Target target, Point at)
{
    if (target.subject == SUBJECT_TRACK)
        return text_format("remove_track at=%.0f,%.0f", at.x, at.y);
    if (target.subject == SUBJECT_STATION)
        return text_format("remove_station station=%lld", (long long)target.id);
    if (target.subject == SUBJECT_NONE)
        return NULL;
    if (target.subject == SUBJECT_CAR_PARK)
        return text_format("remove_car_park car_park=%lld", (long long)target.id);
    return text_format(target.subject == SUBJECT_LINK ? "demolish_road link=%lld"
                                                      : "demolish_building building=%lld",
                       (long long)target.id);
}

static char *road_order(const Tool *tool, const Cursor *cursor, const Replica *replica)
{
    Text order = {0};
    if (tool->kind == TOOL_DEMOLISH)
        text_append(&order, "demolish_road");
    else
        road_change_append(&order, &tool->change);
    Point at = cursor_rounded(cursor);
    if (tool_extent(tool) == EXTENT_LINK && strncmp(order.items, "set_filter ", 11) == 0)
        text_append(&order, " at=%.0f,%.0f whole=no", at.x, at.y);
    else if (!extent_append(&order, tool_extent(tool),
                            (Points){tool->marks.items, tool->marks.count}, cursor, replica))
        vec_free(&order);
    return order.items;
}

char *tool_order(const Tool *tool, const Cursor *cursor, const Replica *replica)
{
    Point at = cursor_rounded(cursor);
    switch (tool->kind) {
    case TOOL_NONE:
        return NULL;
    case TOOL_ROAD:
    case TOOL_ZONE:
        return marked_order(tool, at);
    case TOOL_LINE:
        return tool->line.line
                   ? line_tool_change(&tool->line, (Points){tool->marks.items, tool->marks.count},
                                      at)
                   : marked_order(tool, at);
    case TOOL_TRACK:
        return tool_takes_marks(tool) ? marked_order(tool, at) : station_order(tool, at);
    case TOOL_BUILDING:
        if (tool->building_kind == CAR_PARK)
            return text_format("build_car_park at=%.0f,%.0f", at.x, at.y);
        return text_format("build_building kind=%s at=%.0f,%.0f",
                           enum_building_kind.values[tool->building_kind], at.x, at.y);
    case TOOL_CROSSING:
        return text_format("set_crossing kind=%s at=%.0f,%.0f",
                           enum_crossing_kind.values[tool->crossing], at.x, at.y);
    case TOOL_CHANGE_ROAD:
        return road_order(tool, cursor, replica);
    case TOOL_DEMOLISH:
        if (tool->demolition_extent != EXTENT_LINK)
            return road_order(tool, cursor, replica);
        return demolition_order(
            pick_target(pick_structure(replica, cursor->at, cursor->camera.m_per_dot)), at);
    }
    abort();
}

void tool_describe(const Tool *tool, Text *text)
{
    switch (tool->kind) {
    case TOOL_NONE:
        break;
    case TOOL_ROAD:
        text_append(text, "Road: %s%s%s%s%s", enum_road_kind.values[tool->road_kind],
                    tool->style ? ", style " : "", tool->style ? tool->style : "",
                    tool->oneway ? ", one-way" : "",
                    tool->bridge   ? ", bridge"
                    : tool->tunnel ? ", tunnel"
                                   : "");
        break;
    case TOOL_ZONE:
        text_append(text, "Zone: %s, %d m brush", enum_zone.values[tool->zone], tool->brush_m);
        break;
    case TOOL_BUILDING:
        text_append(text, "Building: %s",
                    tool->building_kind == CAR_PARK
                        ? "car park"
                        : enum_building_kind.values[tool->building_kind]);
        break;
    case TOOL_LINE:
        line_tool_describe(text, &tool->line, tool->marks.count);
        break;
    case TOOL_TRACK:
        track_tool_describe(text, &tool->track);
        break;
    case TOOL_CROSSING:
        text_append(text, "Crossing: %s", enum_crossing_kind.values[tool->crossing]);
        break;
    case TOOL_DEMOLISH:
        text_append(text, "Demolish");
        if (tool->demolition_extent != EXTENT_LINK)
            text_append(text, " road; %s", extent_name(tool->demolition_extent));
        break;
    case TOOL_CHANGE_ROAD:
        road_change_describe(text, &tool->change);
        text_append(text, "; %s", extent_name(tool->change_extent));
        break;
    }
}
