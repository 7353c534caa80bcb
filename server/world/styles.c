#include "world/styles.h"
#include <string.h>

Id style_named(const World *world, const char *name)
{
    FOR_ROWS (row, &world->style) {
        if (strcasecmp(table_text(&world->style.rows, world->style.name[row]), name) == 0)
            return world->style.rows.id[row];
    }
    return 0;
}

Id style_add(World *world, const char *name, const Style *layout)
{
    StyleTable *style = &world->style;
    Style copy = *layout; /* It may be in the table that is about to grow. */
    Text lanes = {0};
    style_format(&lanes, &copy);
    Row row = table_add(&style->rows);
    style->name[row] = table_store_text(&style->rows, name);
    style->lanes[row] = table_store_text(&style->rows, lanes.items);
    style->layout[row] = copy;
    vec_free(&lanes);
    return style->rows.id[row];
}

Style style_layout_for(const World *world, RoadKind kind, int lanes_up, int lanes_down)
{
    return style_standard(lanes_up, lanes_down, world->rules->traffic.lane_width_m,
                          kind != ROAD_MOTORWAY);
}

Id style_like(const World *world, const Style *lanes)
{
    FOR_ROWS (row, &world->style) {
        if (style_has_lanes_of(&world->style.layout[row], lanes))
            return world->style.rows.id[row];
    }
    return 0;
}

Id style_for(World *world, RoadKind kind, int lanes_up, int lanes_down)
{
    Style wanted = style_layout_for(world, kind, lanes_up, lanes_down);
    Id found = style_like(world, &wanted);
    if (found)
        return found;
    /* No player's or rule's name can hold a plus. */
    char *name = text_format("%s_%d+%d", kind == ROAD_MOTORWAY ? "motorway" : "street", lanes_up,
                             lanes_down);
    Id id = style_add(world, name, &wanted);
    free(name);
    return id;
}

void styles_begin(World *world)
{
    FOR_EACH (rules, &world->rules->style)
        style_add(world, rules->name, &rules->lanes);
    /* Streets first, so that a map's plain roads are called that. */
    for (int i = 0; i < ROAD_KINDS; i++) {
        RoadKind kind = (RoadKind)((ROAD_STREET + ROAD_KINDS - i) % ROAD_KINDS);
        int lanes = world->rules->road[kind].lanes;
        Style layout = style_layout_for(world, kind, lanes, lanes);
        if (!style_named(world, enum_road_kind.values[kind]))
            style_add(world, enum_road_kind.values[kind], &layout);
    }
}

bool styles_open(World *world, Error *error)
{
    StyleTable *style = &world->style;
    FOR_ROWS (row, style) {
        if (!style_parse(table_text(&style->rows, style->lanes[row]), &style->layout[row], error))
            return error_context(error, "style %u, lanes", style->rows.id[row]);
    }
    return true;
}
