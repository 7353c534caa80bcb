#include "sim/land/lots.h"
#include "base/luck.h"
#include "world/roads.h"

/* How far from the middle of a street a plot's centre may be. */
#define FRONTAGE_M 36.0
#define STEP_M 3.0
/* Kept clear around a dead end, so that the street can go on and branch there. */
#define GROWING_TIP_M 11.0

static Row street_beside(const World *world, Point point)
{
    Row link = land_nearest_street(world, point);
    if (link == NO_ROW || segment_distance(link_segment(world, link), point) >
                              FRONTAGE_M + world->link.right_of_way_m[link] / 2 - 5)
        return NO_ROW;
    return world->link.kind[link] != ROAD_MOTORWAY && link_is_on_ground(world, link) ? link
                                                                                     : NO_ROW;
}

static bool blocks_growth(const World *world, Row link, Points footprint)
{
    const Id ends[] = {world->link.from_node[link], world->link.to_node[link]};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Row node = row_of(world, node, ends[i]);
        Point at = node_point(world, node), along = segment_direction(link_segment(world, link));
        Point across = point_scale(point_right(along), 40);
        if (graph_arms(&world->graph, node).count == 1 &&
            ring_distance(footprint, (Segment){point_sub(at, across), point_add(at, across)}) <
                GROWING_TIP_M)
            return true;
    }
    return false;
}

bool lot_is_by_street(const World *world, Point point)
{
    return street_beside(world, square_centre(square_at(point))) != NO_ROW;
}

bool lot_find(const World *world, Point near, BuildingKind kind, Siting *siting)
{
    Row link = street_beside(world, near);
    if (link == NO_ROW || !link_is_in_main_piece(world, link))
        return false;
    const BuildingRules *rules = &world->rules->building[kind];
    Segment street = link_segment(world, link);
    Point along = segment_direction(street), across = point_right(along);
    double middle_m = point_dot(point_sub(near, street.a), along),
           side = point_dot(point_sub(near, street.a), across) < 0 ? -1 : 1;

    Luck luck = luck_for(world_seed(world), "new lot",
                         map_key((uint32_t)(int32_t)near.x, (uint32_t)(int32_t)near.y), kind);
    double width_m = rules->width_m * luck_between(&luck, 0.9, 1.15),
           depth_m = rules->depth_m * luck_between(&luck, 0.9, 1.1);
    double gap_m = kind == BUILDING_FARM ? 8 : (zone_for(kind) == ZONE_COMMERCE ? 1.2 : 3);
    double back_m =
        world->link.right_of_way_m[link] / 2 + gap_m + luck_between(&luck, 1.5, 2.5) + depth_m / 2;
    siting->kind = kind;
    for (int step = 0; step <= (int)(PLOT_M / STEP_M); step++) {
        double along_m = middle_m - PLOT_M / 2 + step * STEP_M;
        if (along_m < 0 || along_m > world->link.length_m[link])
            continue;
        Point centre = point_add(street.a,
                                 point_step(point_scale(along, along_m), across, side * back_m)),
              yard[4];
        rectangle(centre, along, width_m + 2 * gap_m, depth_m + 2 * gap_m, yard);
        rectangle(centre, along, width_m, depth_m, siting->corners);
        if (most(fabs(centre.x), fabs(centre.y)) < MAP_LIMIT_M - 500 &&
            !land_obstacle(world, (Points){yard, 4}).id &&
            !blocks_growth(world, link, siting_footprint(siting)) &&
            !land_is(world, centre, AREA_PARK) && land_nearest_street(world, centre) == link)
            return true;
    }
    return false;
}

void plots_under(const World *world, Points stroke, double radius_m, Squares *squares)
{
    squares->count = 0;
    Map seen = {0};
    for (size_t i = 0; i < stroke.count; i++) {
        Segment line = {stroke.items[i ? i - 1 : 0], stroke.items[i]};
        Box box = box_grow(segment_box(line), radius_m + PLOT_M);
        Square first = square_at(box.min);
        for (Square square = first; (double)square.x * PLOT_M <= box.max.x; square.x++) {
            for (square.y = first.y; (double)square.y * PLOT_M <= box.max.y; square.y++) {
                Point centre = square_centre(square);
                if (segment_distance(line, centre) > most(radius_m, PLOT_M * 0.71) ||
                    !map_add(&seen, plot_key(square.x, square.y)))
                    continue;
                if (plot_zone(world, square) || (street_beside(world, centre) != NO_ROW &&
                                                 !land_water_on(world, (Segment){centre, centre})))
                    vec_push(squares, square);
            }
        }
    }
    map_free(&seen);
}

Zone plot_zone(const World *world, Square square)
{
    Row row = plot_at(world, square_centre(square));
    return row == NO_ROW ? ZONE_NONE : world->plot.zone[row];
}

static void fill_plot(World *world, Row row, Square square, Zone zone)
{
    world->plot.x[row] = square.x;
    world->plot.y[row] = square.y;
    world->plot.zone[row] = (uint8_t)zone;
    map_set(&world->plot_ids, plot_key(square.x, square.y), world->plot.rows.id[row]);
    world_note_edit(world, box_around(square_centre(square), 0));
}

void plot_set(World *world, Square square, Zone zone)
{
    Row row = plot_at(world, square_centre(square));
    if (row != NO_ROW) {
        table_remove(&world->plot.rows, row);
        map_set(&world->plot_ids, plot_key(square.x, square.y), 0);
        world_note_edit(world, box_around(square_centre(square), 0));
    }
    if (zone != ZONE_NONE)
        fill_plot(world, table_add(&world->plot.rows), square, zone);
}

void plot_restore(World *world, Id id, Square square, Zone zone)
{
    if (plot_at(world, square_centre(square)) == NO_ROW && find_of(world, plot, id) == NO_ROW)
        fill_plot(world, table_restore(&world->plot.rows, id), square, zone);
}

bool plots_await_building(const World *world, Row district, Zone zone)
{
    FOR_ROWS (row, &world->plot) {
        if (world->plot.zone[row] == zone && !world->plot.full[row] &&
            (district == NO_ROW || district_at(world, plot_centre(world, row)) == district))
            return true;
    }
    return false;
}

void plots_refresh(World *world, Box box)
{
    box = box_grow(box, FRONTAGE_M + PLOT_M);
    FOR_ROWS (row, &world->plot) {
        if (world->plot.full[row] && boxes_touch(box, box_around(plot_centre(world, row), 0))) {
            world->plot.full[row] = false;
            world_note_edit(world, box_around(plot_centre(world, row), 0));
        }
    }
}
