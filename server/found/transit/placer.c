#include "found/transit/placer.h"
#include "common/text.h"
#include "found/transit/clipping.h"
#include "found/transit/matching.h"
#include "world/roads.h"

#define SAME_EDGE_M 40.0

Placer placer_open(World *world)
{
    return (Placer){
        world, streets_open(world, VEHICLE_BUS), streets_open(world, VEHICLE_TRAM), {0}};
}

void placer_close(Placer *placer)
{
    streets_close(&placer->buses);
    streets_close(&placer->trams);
    vec_free(&placer->edges);
}

/* Whether each stop that the street does not serve is off the map altogether. */
static bool serves_all(const Placer *placer, const Match *match, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->stops.count; i++) {
        if (match->fates.items[i] != STOP_SERVED &&
            boxes_touch(placer->world->graph.bounds, box_around(pattern->stops.items[i], 0)))
            return false;
    }
    return match->passages.count > 0;
}

Match placer_match(Placer *placer, TransitMode mode, const Pattern *pattern,
                   const char *const *names)
{
    if (mode == TRANSIT_BUS)
        return match_to_streets(&placer->buses, pattern);
    if (mode == TRANSIT_FERRY)
        return match_to_water(placer->world, pattern);
    if (mode == TRANSIT_TRAM) {
        Match match = match_to_streets(&placer->trams, pattern);
        if (serves_all(placer, &match, pattern))
            return match;
        match_free(&match);
    }
    return match_to_tracks(placer->world, mode, pattern, names);
}

static char *edge_name(const World *world, const MatchedHalt *halt)
{
    Row link = halt->link ? table_row(&world->link.rows, leg_link(halt->link)) : NO_ROW;
    const char *street =
        link == NO_ROW ? "" : table_text(&world->link.rows, world->link.name[link]);
    Point at = halt->at;
    const char *side =
        fabs(at.x) > fabs(at.y) ? (at.x > 0 ? "East" : "West") : (at.y > 0 ? "North" : "South");
    return text_format("%s of town%s%s", side, *street ? ", by " : "", street);
}

static Id edge_stop(Placer *placer, Guideway guideway, const MatchedHalt *halt)
{
    World *world = placer->world;
    FOR_EACH (edge, &placer->edges) {
        if (edge->guideway == guideway &&
            point_distance(stop_position(world, row_of(world, stop, edge->stop)), halt->at) <
                SAME_EDGE_M)
            return edge->stop;
    }
    char *name = edge_name(world, halt);
    Id stop = stop_add(world, &(NewStop){.name = name, .at = halt->at, .edge = true});
    vec_push(&placer->edges, (EdgeStop){stop, guideway});
    free(name);
    return stop;
}

NewCall placer_call(Placer *placer, const Match *match, const MatchedHalt *halt, Id stop)
{
    return (NewCall){.stop = stop ? stop : edge_stop(placer, match->guideway, halt),
                     .link = halt->link,
                     .route = {halt->route.items, halt->route.count},
                     .path = halt->path.count > 2 ? points_of(&halt->path) : (Points){0}};
}
