#include "sim/roads/sections.h"

/* Reading lanes back from their text checks them, and works out all that follows from them. */
static bool read_back(const Style *lanes, Style *layout)
{
    Text text = {0};
    style_format(&text, lanes);
    bool ok = style_parse(text.items, layout, &(Error){""});
    vec_free(&text);
    return ok;
}

Id style_with_lanes(World *world, const Style *lanes, const char *name)
{
    Id found = style_like(world, lanes);
    if (found)
        return found;
    Style layout;
    bool ok = read_back(lanes, &layout);
    assert(ok);
    char *own = text_format("%s", name);
    for (int number = 2; style_named(world, own); number++) {
        free(own);
        own = text_format("%s%d", name, number);
    }
    Id added = style_add(world, own, &layout);
    free(own);
    return added;
}

Style lanes_turned_round(const Style *layout)
{
    Style turned = {.count = layout->count};
    size_t first = layout->count, last = 0;
    for (size_t i = 0; i < layout->count; i++) {
        StyleLane lane = layout->items[i];
        if (lane.direction) {
            first = i < first ? i : first;
            last = i;
        }
        lane.direction = (int8_t)-lane.direction;
        turned.items[layout->count - 1 - i] = lane;
    }
    for (size_t i = first; style_is_oneway(layout) && i <= last; i++)
        turned.items[layout->count - 1 - last + (i - first)] = layout->items[i];
    return turned;
}

Id style_turned_round(World *world, Id style)
{
    Style turned = lanes_turned_round(style_layout(world, style));
    char *name = text_format("%s+turned", style_name(world, style));
    Id id = style_with_lanes(world, &turned, name);
    free(name);
    return id;
}

static bool is_spare(StyleLane lane, LaneChange change)
{
    if (change.from != LANE_TRAFFIC || change.to != LANE_TRAFFIC)
        return lane.kind == change.from;
    return lane.kind == LANE_BUS || lane.kind == LANE_CYCLE;
}

static int count_lanes(const Style *layout, LaneKind kind, int direction)
{
    int count = 0;
    FOR_EACH (lane, layout)
        count += lane->kind == kind && lane->direction == direction;
    return count;
}

/* The lane nearest to a direction's kerb that may be taken for it, or NULL. */
static StyleLane *find_spare(Style *layout, int direction, LaneChange change)
{
    bool against_traffic = change.may_reverse && !count_lanes(layout, LANE_TRAFFIC, direction) &&
                           count_lanes(layout, LANE_TRAFFIC, -direction) > 1;
    for (size_t i = 0; i < layout->count; i++) {
        StyleLane *lane = &layout->items[direction > 0 ? layout->count - 1 - i : i];
        if (is_spare(*lane, change) && (lane->direction != -direction || against_traffic))
            return lane;
        if (lane->direction == -direction)
            break;
    }
    return NULL;
}

bool lanes_convert(Style *layout, int direction, LaneChange change)
{
    Style changed = *layout;
    StyleLane *lane = find_spare(&changed, direction, change);
    if (!lane || (change.to != LANE_TRAFFIC && count_lanes(layout, change.to, direction)))
        return false;
    lane->kind = (uint8_t)change.to;
    lane->direction = (int8_t)direction;
    if (!read_back(&changed, &changed))
        return false;
    *layout = changed;
    return true;
}
