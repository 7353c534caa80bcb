#include "sim/transit/stop_sites.h"
#include "sim/transit/water_way.h"
#include "sim/transit/ways.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/tracks.h"
#include <string.h>

/* A line that is drawn this near a stop calls there. */
#define SHARING_M 30.0
#define NAMING_REACH_M 300.0

Point stop_beside_street(const World *world, VehicleKind kind, Point at)
{
    Row link = halt_link_near(world, kind, at);
    if (link == NO_ROW)
        return at;
    Point middle = link_point(world, link, link_spot_near(world, link, at).along_m);
    double apart_m = point_distance(middle, at), edge_m = link_width_m(world, link) / 2;
    return point_on_map(point_round_cm(
        apart_m > edge_m ? segment_at((Segment){middle, at}, edge_m / apart_m) : at));
}

static bool can_call_at(const World *world, TransitMode mode, Guideway guideway, Point at)
{
    return guideway == GUIDEWAY_STREET  ? halt_link_near(world, street_vehicle(mode), at) != NO_ROW
           : guideway == GUIDEWAY_TRACK ? track_near(world, at, PLATFORM_REACH_M) != NO_ROW
                                        : water_is_near(world, at);
}

static void share(const World *world, TransitMode mode, Guideway guideway, StopSite *site)
{
    Point asked = site->at;
    double nearest_m = SHARING_M;
    FOR_ROWS (stop, &world->stop) {
        Point at = stop_position(world, stop);
        if (point_distance(at, asked) >= nearest_m || world->stop.is_station[stop] ||
            world->stop.edge[stop] || !can_call_at(world, mode, guideway, at))
            continue;
        nearest_m = point_distance(at, asked);
        *site = (StopSite){at, world->stop.rows.id[stop]};
    }
}

static bool refuse(TransitMode mode, Guideway guideway, Error *error)
{
    if (guideway == GUIDEWAY_WATER)
        return error_set(error, "has no water within %.0f m", PIER_REACH_M);
    if (mode == TRANSIT_BUS)
        return error_set(error, "has no road for buses within %.0f m", STOP_REACH_M);
    return error_set(error, "has no %s within %.0f m; lay_track lays some",
                     guideway == GUIDEWAY_TRACK ? "track" : "rails in a street",
                     guideway == GUIDEWAY_TRACK ? PLATFORM_REACH_M : STOP_REACH_M);
}

bool stop_site_find(const World *world, TransitMode mode, Guideway guideway, Point asked,
                    StopSite *site, Error *error)
{
    Row station = guideway == GUIDEWAY_TRACK ? station_near(world, asked, STATION_REACH_M) : NO_ROW;
    if (station == NO_ROW && (mode == TRANSIT_TRAIN || mode == TRANSIT_METRO))
        return error_set(error, "has no station within %.0f m; build_station builds one",
                         STATION_REACH_M);
    Point at = station == NO_ROW ? asked : station_point(world, station);
    if (!can_call_at(world, mode, guideway, at))
        return refuse(mode, guideway, error);
    if (guideway == GUIDEWAY_STREET)
        at = stop_beside_street(world, street_vehicle(mode), at);
    else if (guideway == GUIDEWAY_TRACK && station == NO_ROW)
        at = track_point_near(world, track_near(world, at, PLATFORM_REACH_M), at);
    *site = (StopSite){.at = point_on_map(point_round_cm(at))};
    share(world, mode, guideway, site);
    return true;
}

static double to_named(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = row_of(world, link, id);
    return world->link.name[link].size ? segment_distance(link_segment(world, link), from)
                                       : INFINITY;
}

const char *place_name_for_stop(const World *world, Point at)
{
    Row street =
        find_of(world, link, grid_nearest(&world->link_grid, at, NAMING_REACH_M, to_named, world));
    return street != NO_ROW ? text_of(world, link, name, street)
                            : text_of(world, district, name, district_at(world, at));
}

const char *stop_name(const World *world, Row stop)
{
    return world->stop.name[stop].size ? text_of(world, stop, name, stop)
                                       : place_name_for_stop(world, stop_position(world, stop));
}

static bool name_is_taken(const World *world, const char *name)
{
    FOR_ROWS (stop, &world->stop) {
        if (strcmp(text_of(world, stop, name, stop), name) == 0)
            return true;
    }
    return false;
}

Id stop_site_take(World *world, StopSite site, Guideway guideway)
{
    if (site.stop)
        return site.stop;
    FOR_ROWS (stop, &world->stop) {
        if (point_distance(stop_position(world, stop), site.at) == 0 &&
            !world->stop.is_station[stop] && !world->stop.edge[stop])
            return world->stop.rows.id[stop];
    }
    Row station =
        guideway == GUIDEWAY_TRACK ? station_near(world, site.at, STATION_REACH_M) : NO_ROW;
    const char *place = station != NO_ROW ? text_of(world, station, name, station)
                                          : place_name_for_stop(world, site.at);
    char *name = text_format("%s", place);
    for (int number = 2; station == NO_ROW && name_is_taken(world, name); number++) {
        free(name);
        name = text_format("%s %d", place, number);
    }
    Id id = stop_add(world, &(NewStop){name, .at = site.at});
    free(name);
    return id;
}
