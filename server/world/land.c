#include "world/land.h"
#include "common/text.h"
#include "world/roads.h"
#include "world/society.h"
#include "world/tracks.h"
#include <ctype.h>
#include <string.h>

Row area_add(World *world, AreaKind kind, Points outline)
{
    AreaTable *area = &world->area;
    Row row = table_add(&area->rows);
    area->kind[row] = (uint8_t)kind;
    area->outline[row] = table_store_points(&area->rows, outline);
    area_lay(world, row);
    return row;
}

void area_lay(World *world, Row area)
{
    Box box = ring_box(area_outline(world, area));
    grid_insert(&world->area_grid, world->area.rows.id[area], box);
    world_note_edit(world, box);
}

void area_remove(World *world, Row area)
{
    Box box = ring_box(area_outline(world, area));
    grid_remove(&world->area_grid, world->area.rows.id[area], box);
    world_note_edit(world, box);
    table_remove(&world->area.rows, area);
}

Row building_add(World *world, BuildingKind kind, Points footprint, uint8_t floors)
{
    BuildingTable *building = &world->building;
    Row row = table_add(&building->rows);
    building->kind[row] = (uint8_t)kind;
    building->floors[row] = floors;
    building->footprint[row] = table_store_points(&building->rows, footprint);

    building->area_m2[row] = round_cm(ring_area(building_footprint(world, row)));
    building_lay(world, row);
    return row;
}

Row building_add_part(World *world, Row whole, BuildingKind kind, double area_m2, uint8_t floors)
{
    /* The footprint lies in the heap that is about to grow. */
    Points walls = building_footprint(world, whole);
    Point *copy = memory_copy(walls.items, walls.count * sizeof *copy);
    Row row = building_add(world, kind, (Points){copy, walls.count}, floors);
    free(copy);
    BuildingTable *building = &world->building;
    building->area_m2[row] = round_cm(area_m2);
    building->part_of[row] = building->rows.id[whole];
    building->parts_m2[whole] = round_cm(building->parts_m2[whole] + building_floor_m2(world, row));
    return row;
}

void building_with_parts(const World *world, Row building, IdList *ids)
{
    Id own = world->building.rows.id[building];
    grid_find(&world->building_grid, box_around(building_point(world, building), 0), ids);
    size_t kept = 0;
    FOR_EACH (id, ids) {
        if (*id == own || world->building.part_of[row_of(world, building, *id)] == own)
            ids->items[kept++] = *id;
    }
    ids->count = kept;
}

void building_lay(World *world, Row building)
{
    Point centre = point_round_cm(ring_centre(building_footprint(world, building)));
    world->building.x_m[building] = centre.x;
    world->building.y_m[building] = centre.y;
    world->building.district[building] = district_id(district_at(world, centre));
    Box box = ring_box(building_footprint(world, building));
    grid_insert(&world->building_grid, world->building.rows.id[building], box);
    world_note_edit(world, box);
    building_find_door(world, building);
}

void building_set_state(World *world, Row building, BuildingState state)
{
    if (world->building.state[building] == state)
        return;
    world->building.state[building] = (uint8_t)state;
    world->building.empty_days[building] = 0;
    world_note_edit(world, box_around(building_point(world, building), 0));
}

void building_remove(World *world, Row building)
{
    Box box = ring_box(building_footprint(world, building));
    grid_remove(&world->building_grid, world->building.rows.id[building], box);
    world_note_edit(world, box);
    table_remove(&world->building.rows, building);
}

/* A street comes before a service road or a track unless that is so much nearer. */
#define BACK_ROAD_M 25.0
#define TRACK_M 60.0

/* Links on the ground that all these users have, in their main network or else just there. */
typedef struct {
    const World *world;
    uint8_t users;
    bool main;
} DoorNeeds;

double land_door_distance(const World *world, Row link, Point from)
{
    RoadKind kind = world->link.kind[link];
    return segment_distance(link_segment(world, link), from) + (road_kind_is_public(kind) ? 0
                                                                : kind == ROAD_SERVICE ? BACK_ROAD_M
                                                                                       : TRACK_M);
}

static double to_street(const void *context, uint32_t id, Point from)
{
    const DoorNeeds *needs = context;
    const World *world = needs->world;
    Row row = row_of(world, link, id);
    if (!link_is_on_ground(world, row) ||
        needs->users & ~(needs->main ? link_main_users(world, row) : link_users(world, row)))
        return INFINITY;
    return needs->users == ACCESS_FOOT ? link_distance(world, id, from)
                                       : land_door_distance(world, row, from);
}

static Row nearest_for(const World *world, Point from, uint8_t users, bool main)
{
    if (main && world->graph.stale)
        return NO_ROW;
    return table_find(&world->link.rows, grid_nearest(&world->link_grid, from, DOOR_REACH_M,
                                                      to_street, &(DoorNeeds){world, users, main}));
}

Row land_nearest_street(const World *world, Point from)
{
    const uint8_t everyone = ACCESS_FOOT | ACCESS_CAR | ACCESS_LORRY;
    Row link = nearest_for(world, from, everyone, false);
    /* A street that a player has yet to join to the town keeps its own doors. */
    if (link != NO_ROW && (world->graph.stale || !world->link.osm_id[link] ||
                           !(everyone & ~link_main_users(world, link))))
        return link;
    const Row nearest = link;
    link = nearest == NO_ROW ? NO_ROW : nearest_for(world, from, everyone, true);
    if (link == NO_ROW)
        link = nearest_for(world, from, ACCESS_FOOT | ACCESS_CAR, true);
    if (link == NO_ROW)
        link = nearest_for(world, from, ACCESS_FOOT, true);
    if (link == NO_ROW)
        link = nearest;
    if (link == NO_ROW)
        link = table_find(&world->link.rows, grid_nearest(&world->link_grid, from, DOOR_REACH_M,
                                                          link_distance, world));
    return link;
}

double land_stop_distance(const World *world, Row link, Point from)
{
    RoadKind kind = world->link.kind[link];
    if (kind == ROAD_FERRY)
        return INFINITY;
    /* A driveway beside the stop is not where the bus goes. */
    bool main = road_kind_is_public(kind) || kind == ROAD_BUSWAY;
    return segment_distance(link_segment(world, link), from) + (main ? 0 : STOP_REACH_M / 4);
}

static double to_bus_road(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row row = row_of(world, link, id);
    return link_lawful_users(world, row) & ACCESS_BUS ? land_stop_distance(world, row, from)
                                                      : INFINITY;
}

Row land_nearest_bus_road(const World *world, Point from)
{
    return table_find(&world->link.rows,
                      grid_nearest(&world->link_grid, from, STOP_REACH_M, to_bus_road, world));
}

void building_find_door(World *world, Row building)
{
    Point centre = building_point(world, building);
    Row link = land_nearest_street(world, centre);
    world->building.link[building] = 0;
    world->building.door_m[building] = 0;
    if (link == NO_ROW)
        return;
    world->building.link[building] = world->link.rows.id[link];
    world->building.door_m[building] =
        round_cm(segment_nearest(link_segment(world, link), centre) * world->link.length_m[link]);
}

uint32_t land_places(const World *world, BuildingKind kind, double floor_m2)
{
    bool workplace = kind != BUILDING_HOUSE && kind != BUILDING_APARTMENTS &&
                     kind != BUILDING_SCHOOL && kind != BUILDING_PARK;
    int largest = world->rules->work.largest_company;
    return (uint32_t)clamp(floor_m2 / world->rules->building[kind].m2_per_person + 0.5, 1,
                           workplace && largest ? largest : 100000);
}

char *building_title(const World *world, Row row)
{
    const BuildingTable *building = &world->building;
    if (building->name[row].size)
        return text_format("%s", table_text(&building->rows, building->name[row]));
    Row link = table_find(&world->link.rows, building->link[row]);
    const char *street =
        link == NO_ROW ? "" : table_text(&world->link.rows, world->link.name[link]);
    char *name = text_format("%s%s%s", enum_building_kind.values[building->kind[row]],
                             *street ? " on " : "", street);
    name[0] = (char)toupper((unsigned char)name[0]);
    return name;
}

double land_usual_m2(const World *world, BuildingKind kind)
{
    const BuildingRules *usual = &world->rules->building[kind];
    return usual->width_m * usual->depth_m * usual->floors;
}

uint32_t land_usual_places(const World *world, BuildingKind kind)
{
    return land_places(world, kind, land_usual_m2(world, kind));
}

uint32_t building_places(const World *world, Row building)
{
    return land_places(world, world->building.kind[building], building_floor_m2(world, building));
}

void building_raise(World *world, Row building, int floors)
{
    world->building.floors[building] = (uint8_t)least(floors, UINT8_MAX);
    /* Drones in the air look at their paths again. */
    FOR_ROWS (flight, &world->delivery)
        world->delivery.next_building[flight] = 0;
    world_note_edit(world, box_around(building_point(world, building), 0));
}

bool building_is_reachable(const World *world, Row building)
{
    Id link = world->building.link[building];
    return link && link_is_in_main_piece(world, table_row(&world->link.rows, link));
}

bool land_is(const World *world, Point point, AreaKind kind)
{
    IdList near = {0};
    grid_find(&world->area_grid, box_around(point, 0), &near);
    bool found = false;
    FOR_EACH (id, &near) {
        Row area = row_of(world, area, *id);
        found = found ||
                (world->area.kind[area] == kind && ring_contains(area_outline(world, area), point));
    }
    vec_free(&near);
    return found;
}

static bool enters(Points ring, Segment line, bool *crosses_edge)
{
    double share;
    *crosses_edge = false;
    for (size_t i = 0; i < ring.count && !*crosses_edge; i++)
        *crosses_edge = segments_cross(ring_edge(ring, i), line, &share);
    return *crosses_edge || ring_contains(ring, line.a);
}

Id land_water_on(const World *world, Segment line)
{
    IdList near = {0};
    grid_find(&world->area_grid, segment_box(line), &near);
    /* Where water and islands nest, the smallest that holds the line decides. */
    Id water = 0;
    double smallest_m2 = INFINITY;
    FOR_EACH (id, &near) {
        Row area = table_row(&world->area.rows, *id);
        AreaKind kind = world->area.kind[area];
        bool crosses_edge;
        if ((kind != AREA_WATER && kind != AREA_ISLAND) ||
            !enters(area_outline(world, area), line, &crosses_edge))
            continue;
        double area_m2 = crosses_edge ? 0 : ring_area(area_outline(world, area));
        if (area_m2 < smallest_m2) {
            smallest_m2 = area_m2;
            water = kind == AREA_WATER || crosses_edge ? *id : 0;
        }
    }
    vec_free(&near);
    return water;
}

static Id building_under(const World *world, Points footprint, IdList *near)
{
    grid_find(&world->building_grid, ring_box(footprint), near);
    FOR_EACH (id, near) {
        if (rings_overlap(footprint,
                          building_footprint(world, table_row(&world->building.rows, *id))))
            return *id;
    }
    return 0;
}

/* Of the node's curve, if it has one. */
static bool arc_is_under(const World *world, Points footprint, Row node, double reach_m)
{
    Arms arms = graph_arms(&world->graph, node);
    Box around =
        box_around(node_point(world, node), world->link.length_m[arms.items[0].link] / 2 + reach_m);
    Curve curve;
    if (!boxes_touch(ring_box(footprint), around) || !node_curve(world, node, &curve))
        return false;
    for (int i = 0; i < curve.segments; i++) {
        Segment chord = {curve_point(&curve, (double)i / curve.segments),
                         curve_point(&curve, (i + 1.0) / curve.segments)};
        if (ring_distance(footprint, chord) < reach_m)
            return true;
    }
    return false;
}

static Id track_under(const World *world, Points footprint, IdList *near)
{
    grid_find(&world->railway.grid, box_grow(ring_box(footprint), 2 * TRACK_SIDE_M), near);
    FOR_EACH (id, near) {
        Row row = table_row(&world->track.rows, *id);
        if (world->track.level[row] != TRACK_TUNNEL &&
            ring_distance(footprint, track_segment(world, row)) < track_width_m(world, row) / 2)
            return *id;
    }
    return 0;
}

static Id link_under(const World *world, Points footprint, IdList *near)
{
    const LinkTable *link = &world->link;
    grid_find(&world->link_grid, box_grow(ring_box(footprint), LINK_REACH_M), near);
    FOR_EACH (node, &world->graph.wide_curves)
        vec_push(near, link->rows.id[graph_arms(&world->graph, *node).items[0].link]);
    FOR_EACH (id, near) {
        Row row = table_row(&link->rows, *id);
        double reach_m = link->right_of_way_m[row] / 2;
        if (!link->tunnel[row] &&
            (ring_distance(footprint, link_segment(world, row)) < reach_m ||
             arc_is_under(world, footprint, table_row(&world->node.rows, link->from_node[row]),
                          reach_m) ||
             arc_is_under(world, footprint, table_row(&world->node.rows, link->to_node[row]),
                          reach_m)))
            return *id;
    }
    return 0;
}

static Id pond_within(const World *world, Points footprint, IdList *near)
{
    grid_find(&world->area_grid, ring_box(footprint), near);
    FOR_EACH (id, near) {
        Row area = table_row(&world->area.rows, *id);
        if (world->area.kind[area] == AREA_WATER &&
            ring_contains(footprint, area_outline(world, area).items[0]))
            return *id;
    }
    return 0;
}

static Id car_park_under(const World *world, Points footprint, IdList *near)
{
    if (!world->car_park.rows.count)
        return 0;
    grid_find(&world->area_grid, ring_box(footprint), near);
    FOR_EACH (id, near) {
        Row area = row_of(world, area, *id);
        if (world->area.kind[area] != AREA_CAR_PARK ||
            !rings_overlap(footprint, area_outline(world, area)))
            continue;
        return grid_nearest(&world->car_park_grid, ring_centre(area_outline(world, area)), 1, NULL,
                            NULL);
    }
    return 0;
}

Obstacle land_added_on(const World *world, Points outline)
{
    IdList near = {0};
    Obstacle obstacle = {TABLE_car_park, car_park_under(world, outline, &near)};
    if (obstacle.id && world->car_park.osm_id[row_of(world, car_park, obstacle.id)])
        obstacle.id = 0;
    grid_find(&world->building_grid, ring_box(outline), &near);
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id);
        if (!building_is_mapped(world, row) &&
            rings_overlap(outline, building_footprint(world, row)))
            obstacle = (Obstacle){TABLE_building, *id};
    }
    vec_free(&near);
    return obstacle;
}

Obstacle land_obstacle_amid(const World *world, Points footprint)
{
    IdList near = {0};
    /* A map's buildings share walls, so only its middle counts. */
    Point centre = ring_centre(footprint), corners[4];
    rectangle(centre, (Point){1, 0}, sqrt(ring_area(footprint)) / 2, sqrt(ring_area(footprint)) / 2,
              corners);
    Obstacle obstacle = {TABLE_building, building_under(world, (Points){corners, 4}, &near)};
    if (!obstacle.id)
        obstacle = (Obstacle){TABLE_link, link_under(world, (Points){&centre, 1}, &near)};
    vec_free(&near);
    return obstacle;
}

Obstacle land_obstacle(const World *world, Points footprint)
{
    IdList near = {0};
    Obstacle obstacle = {TABLE_building, building_under(world, footprint, &near)};
    if (!obstacle.id)
        obstacle = (Obstacle){TABLE_link, link_under(world, footprint, &near)};
    if (!obstacle.id)
        obstacle = (Obstacle){TABLE_track, track_under(world, footprint, &near)};
    for (size_t i = 0; !obstacle.id && i < footprint.count; i++)
        obstacle = (Obstacle){TABLE_area, land_water_on(world, ring_edge(footprint, i))};
    if (!obstacle.id)
        obstacle.id = pond_within(world, footprint, &near);
    if (!obstacle.id)
        obstacle = (Obstacle){TABLE_car_park, car_park_under(world, footprint, &near)};
    vec_free(&near);
    return obstacle;
}
