#include "sim/roads/sections.h"

Id style_with_lanes(World *world, const Style *lanes, const char *name)
{
    Id found = style_like(world, lanes);
    if (found)
        return found;
    /* Reading them back works out everything that follows from them. */
    Text text = {0};
    Style layout;
    Error error;
    style_format(&text, lanes);
    bool ok = style_parse(text.items, &layout, &error);
    assert(ok);
    vec_free(&text);
    return style_add(world, name, &layout);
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
    for (size_t i = first; !layout->down.count && i <= last; i++)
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
