/* Courses that are drawn from their stops alone. */
#include "sim/transit/carriers.h"
#include "sim/transit/water_way.h"
#include "sim/transit/ways.h"
#include "world/land.h"
#include "world/roads.h"

#define OPPOSITE_COSINE (-0.7)

enum {
    SIDES = 2
};

/* Halting on one side of the street at a stop. */
typedef struct {
    Leg link;
    double hop_s[SIDES]; /* From each side at the stop before; INFINITY if there is no way. */
    double total_s;      /* By the best sides so far, */
    int came_by;         /* of which this is the last. */
} Side;

typedef struct {
    const World *world;
    VehicleKind kind;
    Points stops;
    DraftEnds ends;
    bool loop;
    Router router;
    Side (*sides)[SIDES];
} Drafting;

static bool find_hop(Drafting *drafting, size_t stop, int before, int side, Itinerary *way)
{
    const World *world = drafting->world;
    Place from = place_of_halt(world, drafting->kind, drafting->stops.items[stop - 1],
                               drafting->sides[stop - 1][before].link, LEAVING);
    Place to = place_of_halt(world, drafting->kind, drafting->stops.items[stop],
                             drafting->sides[stop][side].link, ARRIVING);
    return router_drive(&drafting->router, world, drafting->kind, &from, &to, way);
}

typedef struct {
    const World *world;
    Row link;
} OneWay;

static double to_opposite(const void *context, uint32_t id, Point from)
{
    const OneWay *own = context;
    const World *world = own->world;
    Row link = row_of(world, link, id);
    Segment segment = link_segment(world, link);
    return world->link.oneway[link] && world->link.kind[link] == world->link.kind[own->link] &&
                   point_dot(segment_direction(segment),
                             segment_direction(link_segment(world, own->link))) < OPPOSITE_COSINE
               ? segment_distance(segment, from)
               : INFINITY;
}

/* On a dual carriageway, the other side is the other carriageway. */
static Leg other_side(const World *world, Row link, Point stop)
{
    Id opposite = world->link.oneway[link] ? grid_nearest(&world->link_grid, stop, STOP_REACH_M,
                                                          to_opposite, &(OneWay){world, link})
                                           : 0;
    return opposite ? (Leg)opposite : -(Leg)world->link.rows.id[link];
}

static bool find_sides(Drafting *drafting, Error *error)
{
    const World *world = drafting->world;
    for (size_t stop = 0; stop < drafting->stops.count; stop++) {
        Leg fixed = stop == 0                           ? drafting->ends.first
                    : stop + 1 == drafting->stops.count ? drafting->ends.last
                                                        : 0;
        drafting->sides[stop][0].link = drafting->sides[stop][1].link = fixed;
        if (fixed)
            continue;
        Row link = halt_link_near(world, drafting->kind, drafting->stops.items[stop]);
        if (link == NO_ROW)
            return error_set(
                error, "stop %zu has no %s within %.0f m", drafting->ends.skipped + stop + 1,
                drafting->kind == VEHICLE_TRAM ? "street with rails" : "road for buses",
                STOP_REACH_M);
        drafting->sides[stop][0].link = (Leg)world->link.rows.id[link];
        drafting->sides[stop][1].link = other_side(world, link, drafting->stops.items[stop]);
    }
    Itinerary way = {0};
    for (size_t stop = 1; stop < drafting->stops.count; stop++) {
        for (int pair = 0; pair < SIDES * SIDES; pair++)
            drafting->sides[stop][pair % SIDES].hop_s[pair / SIDES] =
                find_hop(drafting, stop, pair / SIDES, pair % SIDES, &way)
                    ? way_planned_s(world, drafting->kind, &way)
                    : INFINITY;
    }
    vec_free(&way.legs);
    return true;
}

/* From one side at the first stop. Returns how many stops it reaches, and the side at the last. */
static size_t choose_sides(Drafting *drafting, int first, int *last)
{
    for (int side = 0; side < SIDES; side++)
        drafting->sides[0][side].total_s = side == first ? 0 : INFINITY;
    for (size_t stop = 1; stop < drafting->stops.count; stop++) {
        const Side *before = drafting->sides[stop - 1];
        Side *here = drafting->sides[stop];
        for (Side *side = here; side < here + SIDES; side++) {
            side->came_by = before[1].total_s + side->hop_s[1] < before[0].total_s + side->hop_s[0];
            side->total_s = before[side->came_by].total_s + side->hop_s[side->came_by];
        }
        bool closes = drafting->loop && stop + 1 == drafting->stops.count;
        *last = closes ? first : here[1].total_s < here[0].total_s;
        if (here[*last].total_s == INFINITY)
            return stop;
    }
    return drafting->stops.count;
}

static bool route_on_street(Drafting *drafting, NewCall *calls, double *hops_s, Error *error)
{
    size_t count = drafting->stops.count, reached[SIDES];
    double total_s[SIDES];
    int side = 0;
    for (int first = 0; first < SIDES; first++) {
        reached[first] = choose_sides(drafting, first, &side);
        total_s[first] = reached[first] == count ? drafting->sides[count - 1][side].total_s : 0;
    }
    int first = reached[1] != reached[0] ? reached[1] > reached[0] : total_s[1] < total_s[0];
    size_t stop = choose_sides(drafting, first, &side);
    if (stop < count)
        return error_set(error, "a %s cannot get from stop %zu to stop %zu",
                         enum_vehicle_kind.values[drafting->kind], drafting->ends.skipped + stop,
                         drafting->ends.skipped +
                             (drafting->loop && stop + 1 == count ? 1 : stop + 1));
    for (stop = count - 1; stop > 0; side = drafting->sides[stop--][side].came_by) {
        const Side *here = &drafting->sides[stop][side];
        Itinerary way = {0};
        find_hop(drafting, stop, here->came_by, side, &way);
        calls[stop].link = here->link;
        calls[stop - 1].route = (Route){way.legs.items, way.legs.count};
        hops_s[stop - 1] = here->hop_s[here->came_by];
    }
    calls[0].link = drafting->sides[0][side].link;
    return true;
}

static bool draft_on_street(const World *world, TransitMode mode, Points stops, DraftEnds ends,
                            NewCall *calls, double *hops_s, Error *error)
{
    Drafting drafting = {world,
                         street_vehicle(mode),
                         stops,
                         ends,
                         point_distance(stops.items[0], stops.items[stops.count - 1]) == 0,
                         .sides = memory_new(stops.count, sizeof *drafting.sides)};
    bool ok = find_sides(&drafting, error) && route_on_street(&drafting, calls, hops_s, error);
    router_free(&drafting.router);
    free(drafting.sides);
    return ok;
}

static bool draft_on_track(const World *world, TransitMode mode, Points stops, double *hops_s,
                           Error *error)
{
    RailPlan plan = {0};
    bool ok = train_plan(world, train_kind_of(mode), stops, &plan, error);
    for (size_t hop = 0; ok && hop < plan.hops.count; hop++)
        hops_s[hop] = plan.hops.items[hop].seconds * (1 + world->rules->lines.slack);
    rail_plan_free(&plan);
    return ok;
}

static bool draft_on_water(const World *world, TransitMode mode, Points stops, NewCall *calls,
                           double *hops_s)
{
    for (size_t hop = 0; hop + 1 < stops.count; hop++) {
        PointList way = water_way(world, stops.items[hop], stops.items[hop + 1]);
        calls[hop].path = points_of(&way);
        hops_s[hop] = path_length_m(way.count ? points_of(&way) : (Points){&stops.items[hop], 2}) *
                      3.6 / world->rules->transit[mode].timetable_kmh;
    }
    return true;
}

static bool draft_with_ends(const World *world, TransitMode mode, Guideway guideway, Points stops,
                            DraftEnds ends, CourseDraft *draft, Error *error)
{
    assert(stops.count >= 2);
    for (size_t stop = 0; stop < stops.count; stop++)
        vec_push(draft, (NewCall){0});
    double *hops_s = memory_new(stops.count, sizeof *hops_s), at_s = 0;
    bool ok = guideway == GUIDEWAY_STREET
                  ? draft_on_street(world, mode, stops, ends, draft->items, hops_s, error)
              : guideway == GUIDEWAY_WATER
                  ? draft_on_water(world, mode, stops, draft->items, hops_s)
                  : draft_on_track(world, mode, stops, hops_s, error);
    for (size_t stop = 1; ok && stop < stops.count; stop++) {
        at_s += hops_s[stop - 1];
        draft->items[stop].arrive_s = (uint32_t)least(ceil(at_s), COURSE_MAX_S);
        at_s += stop + 1 < stops.count ? halt_planned_s(world) : 0;
        draft->items[stop].leave_s = (uint32_t)least(ceil(at_s), COURSE_MAX_S);
    }
    free(hops_s);
    return ok && (at_s < COURSE_MAX_S || error_set(error, "a run would take more than a day"));
}

bool course_draft(const World *world, TransitMode mode, Guideway guideway, Points stops,
                  CourseDraft *draft, Error *error)
{
    return draft_with_ends(world, mode, guideway, stops, (DraftEnds){0}, draft, error);
}

bool course_draft_stretch(const World *world, TransitMode mode, Points stops, DraftEnds ends,
                          CourseDraft *draft, Error *error)
{
    return draft_with_ends(world, mode, GUIDEWAY_STREET, stops, ends, draft, error);
}

void course_draft_free(CourseDraft *draft)
{
    FOR_EACH (call, draft) {
        free((Leg *)call->route.items);
        free((Point *)call->path.items);
    }
    vec_free(draft);
}
