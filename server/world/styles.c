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

/* The ways that are not public roads. One whose lane has no width is only walked. */
static const struct {
    StyleLane lane, edge;
} minor_ways[ROAD_KINDS] = {
    [ROAD_BUSWAY] = {{LANE_BUS, 0, 320}, {LANE_VERGE, 0, 50}},
    [ROAD_SERVICE] = {{LANE_TRAFFIC, 0, 200}, {LANE_SHOULDER, 0, 25}},
    [ROAD_PEDESTRIAN] = {.edge = {LANE_SIDEWALK, 0, 500}},
    [ROAD_TRACK] = {{LANE_TRAFFIC, 0, 200}, {LANE_SHOULDER, 0, 5}},
    [ROAD_CYCLEWAY] = {{LANE_CYCLE, 0, 125}, {LANE_VERGE, 0, 10}},
    [ROAD_PATH] = {{LANE_CYCLE, 0, 100}, {LANE_SHOULDER, 0, 10}},
    [ROAD_FOOTWAY] = {.edge = {LANE_SIDEWALK, 0, 200}},
    [ROAD_STEPS] = {.edge = {LANE_SIDEWALK, 0, 180}},
    [ROAD_FERRY] = {{LANE_TRAFFIC, 0, 250}, {LANE_SHOULDER, 0, 50}},
};

Style style_layout_for(const World *world, RoadKind kind, int lanes_up, int lanes_down)
{
    if (road_kind_is_public(kind))
        return style_standard(lanes_up, lanes_down, world->rules->traffic.lane_width_m,
                              kind != ROAD_MOTORWAY);
    bool driven = minor_ways[kind].lane.width_cm > 0;
    return style_unmarked(driven * lanes_up, driven * lanes_down, minor_ways[kind].lane,
                          minor_ways[kind].edge);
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
    RoadKind family = kind != ROAD_MOTORWAY && road_kind_is_public(kind) ? ROAD_STREET : kind;
    char *name = text_format("%s_%d+%d", enum_road_kind.values[family], lanes_up, lanes_down);
    Id id = style_add(world, name, &wanted);
    free(name);
    return id;
}

void styles_add_classes(World *world)
{
    /* Streets first, so that a map's plain roads are called that. */
    for (int i = 0; i < ROAD_KINDS; i++) {
        RoadKind kind = (RoadKind)(i <= ROAD_STREET ? ROAD_STREET - i : i);
        int lanes = world->rules->road[kind].lanes;
        Style layout = style_layout_for(world, kind, lanes, lanes);
        if (!style_named(world, enum_road_kind.values[kind]))
            style_add(world, enum_road_kind.values[kind], &layout);
    }
}

void styles_begin(World *world)
{
    FOR_EACH (rules, &world->rules->style)
        style_add(world, rules->name, &rules->lanes);
    styles_add_classes(world);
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
