/* The layers that stand still. */
#include "view/hub.h"
#include "world/land.h"
#include "world/roads.h"

enum {
    LAST_STREET_LEVEL = 2
};

void list_area(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    IdList ids = {0};
    grid_find(&world->area_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row area = table_row(&world->area.rows, *id);
        rows_add(rows, &(AreaRow){*id, world->area.kind[area], area_outline(world, area)});
    }
    vec_free(&ids);
}

static bool has_signals(const World *world, Id node)
{
    return world->node.control[table_row(&world->node.rows, node)] == CONTROL_SIGNALS;
}

void list_road(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const LinkTable *link = &world->link;
    IdList ids = {0};
    grid_find(&world->link_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row row = table_row(&link->rows, *id);
        if (channel->key.level > LAST_STREET_LEVEL && link->kind[row] >= ROAD_STREET)
            continue;
        Segment segment = link_segment(world, row);
        rows_add(rows,
                 &(RoadRow){
                     .id = *id,
                     .kind = link->kind[row],
                     .ends = {(Point[]){segment.a, segment.b}, 2},
                     .width_dm = llround(link_style(world, row)->carriageway_m * 10),
                     .oneway = link->oneway[row],
                     .bridge = link->bridge[row],
                     .signals = has_signals(world, link->from_node[row]) +
                                2 * has_signals(world, link->to_node[row]),
                     .name = channel->key.level ? "" : table_text(&link->rows, link->name[row]),
                 });
    }
    vec_free(&ids);
}

void list_building(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    IdList ids = {0};
    grid_find(&world->building_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row row = table_row(&world->building.rows, *id);
        ChannelKey home = tile_at(LAYER_building, channel->key.level, building_point(world, row));
        if (home.x == channel->key.x && home.y == channel->key.y)
            rows_add(rows,
                     &(BuildingRow){*id, world->building.kind[row], world->building.floors[row],
                                    building_footprint(world, row)});
    }
    vec_free(&ids);
}
