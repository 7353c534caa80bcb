/* The layers that stand still. */
#include "sim/economy/upkeep.h"
#include "view/layers/layers.h"
#include "world/carriageways.h"
#include "world/society.h"
#include <limits.h>

/* Minor ways are in views up to 4 km wide, and streets in those up to 64 km. */
static int last_level_of(RoadKind kind)
{
    if (kind < ROAD_STREET || kind == ROAD_FERRY)
        return INT_MAX;
    if (road_kind_is_public(kind))
        return 2;
    return kind == ROAD_BUSWAY || kind == ROAD_PEDESTRIAN;
}

void list_area(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    IdList ids = {0};
    grid_find(&world->area_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row area = row_of(world, area, *id);
        rows_add(rows, &(AreaRow){*id, world->area.kind[area], area_outline(world, area)});
    }
    vec_free(&ids);
}

/* A junction may reach over several short links of a chain. */
static void trim_road(const World *world, Row link, RoadRow *road)
{
    if (world->link.step[link] == NO_INDEX)
        return;
    const Step *step = &world->network.steps.items[world->link.step[link]];
    const Chain *chain = &world->network.chains.items[step->chain];
    double length_m = world->link.length_m[link];
    double beyond_m[] = {step->start_m, chain->length_m - step->start_m - length_m};
    for (int end = 0; end < 2; end++) {
        double trim_m =
            chain->inner ? length_m : clamp(chain->trims_m[end] - beyond_m[end], 0, length_m);
        *((step->leg > 0) == (end == 0) ? &road->from_trim_dm : &road->to_trim_dm) =
            llround(trim_m * 10);
    }
}

void list_road(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const LinkTable *link = &world->link;
    int level = channel->key.level;
    IdList ids = {0};
    PointList course = {0};
    grid_find(&world->link_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row row = table_row(&link->rows, *id);
        if (level > last_level_of(link->kind[row]))
            continue;
        Segment ends = link_segment(world, row);
        RoadRow road = {
            .id = *id,
            .kind = link->kind[row],
            .course = {(Point[]){ends.a, ends.b}, 2},
            .width_dm = llround(link_style(world, row)->carriageway_m * 10),
            .oneway = link->oneway[row],
            .bridge = link->bridge[row],
            .tunnel = link->tunnel[row],
            .roundabout = link->roundabout[row],
            .style = link->style[row],
            .from_node = link->from_node[row],
            .to_node = link->to_node[row],
            .wear = wear_level(world, district_at(world, segment_at(ends, 0.5))),
            .layer = link_layer(world, row),
            .closed = link->closed[row] || link->clearing[row],
            .rails = link->rails[row],
            .restricted = link_is_restricted(world, row),
        };
        if (level == 0) {
            course.count = 0;
            link_course(world, row, &course);
            road.course = (Points){course.items, course.count};
            road.name = table_text(&link->rows, link->name[row]);
            trim_road(world, row, &road);
        }
        rows_add(rows, &road);
    }
    vec_free(&course);
    vec_free(&ids);
}

void list_building(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    IdList ids = {0};
    grid_find(&world->building_grid, tile_box(channel->key), &ids);
    FOR_EACH (id, &ids) {
        Row row = row_of(world, building, *id);
        if (!world->building.part_of[row] && tile_holds(channel->key, building_point(world, row)))
            rows_add(rows,
                     &(BuildingRow){*id, world->building.kind[row], world->building.floors[row],
                                    building_footprint(world, row), world->building.state[row],
                                    world->building.district[row],
                                    kind_is_public(world->building.kind[row])
                                        ? wear_level(world, building_district(world, row))
                                        : 0});
    }
    vec_free(&ids);
}

void list_plot(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    FOR_ROWS (row, &world->plot) {
        Point at = plot_centre(world, row);
        if (tile_holds(channel->key, at))
            rows_add(rows, &(PlotRow){world->plot.rows.id[row],
                                      world->plot.zone[row],
                                      {&at, 1},
                                      world->plot.full[row]});
    }
}
