#include "client/terminal/ui/road_tool.h"
#include "client/terminal/ui/order.h"
#include "protocol/command_line.h"
#include <string.h>

/* The last argument of each is the one that is stepped. */
static const struct {
    const char *title, *line;
    bool has_direction;
} changes[] = {
    {"Speed limit", "set_limit kmh=30", true},
    {"One-way", "set_oneway flow=forward", false},
    {"Convert a lane", "convert_lane to=bus", true},
    {"Lanes", "restyle_road style=street", false},
    {"Cars", "set_access who=car access=no", true},
    {"Lorries", "set_access who=lorry access=no", true},
    {"Motor traffic", "set_access who=motor access=destination", true},
    {"Bicycles", "set_access who=bicycle access=yes", true},
    {"Filter", "set_filter stops=car", false},
    {"Close 07:00 to 09:00, daily", "close_road from=07:00 until=09:00 daily=no", false},
    {"Reopen", "reopen_road", false},
    {"Parking fee, dollars an hour", "set_parking_fee fee=1", false},
    {"Parking at the kerb", "set_kerb_parking allowed=no", false},
};

const char *extent_name(Extent extent)
{
    static const char *const names[EXTENTS] = {"one link", "junction to junction", "a stretch",
                                               "a whole street", "an area"};
    return names[extent];
}

static bool append_marks(Text *order, const char *key, Points marks, Point end)
{
    const Point *last = marks.count ? &marks.items[marks.count - 1] : NULL;
    bool ends_at_mark = last && last->x == end.x && last->y == end.y;
    text_append(order, " %s=", key);
    FOR_EACH (mark, &marks)
        text_append(order, "%s%.0f,%.0f", mark == marks.items ? "" : ";", mark->x, mark->y);
    if (!ends_at_mark)
        text_append(order, ";%.0f,%.0f", end.x, end.y);
    return marks.count + !ends_at_mark >= 2;
}

bool extent_append(Text *order, Extent extent, Points marks, const Cursor *cursor,
                   const Replica *replica)
{
    Point at = cursor_rounded(cursor);
    if (extent == EXTENT_AREA)
        return append_marks(order, "area", marks, at);
    if (extent == EXTENT_STRETCH)
        return append_marks(order, "between", (Points){marks.items, marks.count > 0},
                            marks.count > 1 ? marks.items[marks.count - 1] : at);
    const RoadRow *road = pick_road(replica, cursor->at, cursor->camera.m_per_dot);
    if (!road)
        return false;
    if (extent == EXTENT_STREET) {
        const Point *middle = &road->course.items[road->course.count / 2 - 1];
        if (*road->name)
            command_line_append(order, "street", road->name);
        text_append(order, " near=%.0f,%.0f", (middle[0].x + middle[1].x) / 2,
                    (middle[0].y + middle[1].y) / 2);
    } else {
        text_append(order, " link=%lld whole=%s", (long long)road->id,
                    extent == EXTENT_RUN ? "yes" : "no");
    }
    return true;
}

static const char *line_of(const RoadChange *change)
{
    return change->line ? change->line : changes[change->kind].line;
}

void road_change_next(RoadChange *change, bool forward)
{
    free(change->line);
    *change = (RoadChange){.kind = (change->kind + (forward ? 1 : COUNT_OF(changes) - 1)) %
                                   COUNT_OF(changes)};
}

void road_change_step(RoadChange *change, bool up, const Replica *replica)
{
    char *stepped = order_step(line_of(change), up, replica);
    if (!stepped)
        return;
    free(change->line);
    change->line = stepped;
}

static bool is_one_way(const RoadChange *change)
{
    return changes[change->kind].has_direction && change->direction != FLOW_BOTH;
}

void road_change_append(Text *order, const RoadChange *change)
{
    text_append(order, "%s", line_of(change));
    if (is_one_way(change))
        text_append(order, " direction=%s", enum_flow.values[change->direction]);
}

void road_change_describe(Text *text, const RoadChange *change)
{
    const char *value = strrchr(line_of(change), '=');
    text_append(text, "%s%s%s", changes[change->kind].title, value ? ": " : "",
                value ? value + 1 : "");
    if (is_one_way(change))
        text_append(text, ", %s", enum_flow.values[change->direction]);
}
