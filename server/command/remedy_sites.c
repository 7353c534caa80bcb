#include "command/remedy_sites.h"
#include "base/maths.h"
#include "command/compose.h"
#include "protocol/command_line.h"
#include "sim/land/value.h"
#include "world/course.h"
#include "world/roads.h"

/* A park lies within this share of its reach from those who ask for it. */
#define PARK_NEARNESS 0.8
/* The longest road that is suggested for a place that is cut off. */
#define JOIN_REACH_M 1000.0

enum {
    PARK_RINGS = 24,
    /* Of the ends and junctions of a piece of road that is cut off. */
    JOINS_WEIGHED = 200,
    JOINS_TRIED = 8,
};

/* Whether it zones for this kind of building, or builds one. */
static bool provides(const Command *command, BuildingKind kind)
{
    return zone_for(kind)
               ? command->kind == COMMAND_zone && command->as.zone.use == (int)zone_for(kind)
               : command->kind == COMMAND_build_building &&
                     command->as.build_building.kind == (int)kind;
}

static bool read_offer(const RoomSearch *search, Command *remedy)
{
    return *search->offered && command_from_line(remedy, search->offered, &(Error){0});
}

static bool suggest_street(const World *world, const RoomSearch *search, Command *remedy)
{
    bool found = false;
    Streets streets = {0};
    find_streets(world, &search->terms, &streets);
    for (size_t i = 0; !found && i < streets.count; i++)
        found = command_is_possible(world, compose_street(remedy, &streets.items[i]));
    vec_free(&streets);
    return found;
}

bool keep_or_suggest_street(const World *world, const RoomSearch *search, Command *remedy)
{
    return (read_offer(search, remedy) && remedy->kind == COMMAND_build_road &&
            command_is_possible(world, remedy)) ||
           suggest_street(world, search, remedy);
}

static bool fits_a_park(const World *world, Row district, Point at)
{
    Command command;
    return district_at(world, at) == district &&
           !grid_nearest(&world->building_grid, at,
                         world->rules->building[BUILDING_PARK].depth_m / 2, NULL, NULL) &&
           !land_is(world, at, AREA_PARK) &&
           command_is_possible(world, compose_building(&command, at, BUILDING_PARK));
}

static bool find_park_within(const World *world, const SiteSearch *terms, double reach_m,
                             Point *found)
{
    if (find_lot(world, terms, BUILDING_PARK, found) &&
        point_distance(*found, terms->near) <= reach_m)
        return true;
    for (int ring = 1; ring <= PARK_RINGS; ring++) {
        for (int step = 0; step < 6 * ring; step++) {
            double angle = 2 * PI * step / (6 * ring);
            Point way = {maths_cos(angle), maths_sin(angle)};
            *found = point_round_cm(point_step(terms->near, way, reach_m * ring / PARK_RINGS));
            if (fits_a_park(world, terms->district, *found))
                return true;
        }
    }
    return false;
}

bool find_park_site(const World *world, const SiteSearch *terms, Point *found)
{
    return find_park_within(world, terms, PARK_NEARNESS * world->rules->land.park_reach_m, found);
}

bool suggest_room(const World *world, const RoomSearch *search, BuildingKind kind, Command *remedy)
{
    if (read_offer(search, remedy) &&
        (provides(remedy, kind) || remedy->kind == COMMAND_build_road) &&
        command_is_possible(world, remedy))
        return true;
    Point lot;
    if (kind == BUILDING_PARK ? find_park_site(world, &search->terms, &lot)
                              : find_lot(world, &search->terms, kind, &lot)) {
        if (zone_for(kind))
            compose_zone(remedy, (Point){rint(lot.x), rint(lot.y)}, zone_for(kind),
                         kind == BUILDING_HOUSE ? 50 : 24);
        else
            compose_building(remedy, lot, kind);
        if (command_is_possible(world, remedy))
            return true;
    }
    return suggest_street(world, search, remedy);
}

bool has_room_waiting(const World *world, Row district, Point near, BuildingKind kind)
{
    if (zone_for(kind))
        return plots_await_building(world, district, zone_for(kind));
    if (kind == BUILDING_PARK)
        return land_has_park_near(world, near);
    FOR_ROWS (row, &world->school) {
        Row company = row_of(world, company, world->school.company[row]);
        if (kind == BUILDING_SCHOOL && !world->school.places[row] &&
            world->company.opened_day[company] == world_day(world))
            return true;
    }
    return false;
}

bool suggest_more_room(const World *world, const RoomSearch *search, BuildingKind kind,
                       Command *remedy)
{
    return !has_room_waiting(world, search->terms.district, search->terms.near, kind) &&
           suggest_room(world, search, kind, remedy);
}

bool screen_with_park(const World *world, const RoomSearch *search, Row home, Command *remedy)
{
    SiteSearch terms = {search->terms.district, building_point(world, home), search->terms.luck};
    double reach_m = PARK_NEARNESS * world->rules->pollution.park_screen_m;
    IdList near = {0};
    grid_find(&world->building_grid, box_around(terms.near, reach_m / PARK_NEARNESS), &near);
    bool screened = false;
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id);
        screened |=
            world->building.kind[row] == BUILDING_PARK &&
            point_distance(building_point(world, row), terms.near) <= reach_m / PARK_NEARNESS;
    }
    vec_free(&near);
    Point lot;
    return !screened && find_park_within(world, &terms, reach_m, &lot) &&
           command_is_possible(world, compose_building(remedy, lot, BUILDING_PARK));
}

bool rebuild_ruin(const World *world, Id building, Command *remedy)
{
    COMMAND_INIT(remedy, rebuild)->building = building;
    return command_is_possible(world, remedy);
}

static double distance_if_main(const void *context, Id id, Point from)
{
    const World *world = context;
    Row link = row_of(world, link, id), node = row_of(world, node, world->link.from_node[link]);
    Segment ends = link_segment(world, link);
    return world->graph.piece_of.items[node] == world->graph.main_piece
               ? least(point_distance(from, ends.a), point_distance(from, ends.b))
               : INFINITY;
}

/* Or the point itself, if there is none within reach. */
static Point nearest_main_node(const World *world, Point from)
{
    Id id = grid_nearest(&world->link_grid, from, JOIN_REACH_M, distance_if_main, world);
    if (!id)
        return from;
    Segment link = link_segment(world, row_of(world, link, id));
    return point_distance(from, link.a) < point_distance(from, link.b) ? link.a : link.b;
}

bool reconnect(const World *world, Row building, Command *remedy)
{
    Row link = find_of(world, link, world->building.link[building]);
    if (!world->building.region[building] || link == NO_ROW)
        return false;
    const uint32_t *piece_of = world->graph.piece_of.items;
    uint32_t piece = piece_of[row_of(world, node, world->link.from_node[link])];
    Heap shortest = {0};
    int weighed = 0;
    FOR_ROWS (node, &world->node) {
        if (piece_of[node] != piece || graph_arms(&world->graph, node).count == 2 ||
            weighed++ >= JOINS_WEIGHED)
            continue;
        Point at = node_point(world, node);
        double length_m = point_distance(at, nearest_main_node(world, at));
        if (length_m > 0)
            heap_push(&shortest, (uint64_t)length_m, node);
    }
    bool found = false;
    for (int tried = 0; !found && tried < JOINS_TRIED && shortest.count; tried++) {
        Point from = node_point(world, heap_pop(&shortest).value);
        BuildRoadCommand *road = COMMAND_INIT(remedy, build_road);
        road->points.items[road->points.count++] = point_round_cm(from);
        road->points.items[road->points.count++] = point_round_cm(nearest_main_node(world, from));
        found = command_is_possible(world, remedy);
    }
    vec_free(&shortest);
    return found;
}
