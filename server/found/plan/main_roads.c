/* The roads that carry through traffic, greatest first, and the lanes out to the farms. */
#include "found/plan/trace.h"

#define WATERFRONT_M 46.0
/* Smaller towns have no need of a mesh of each class. */
#define PRIMARY_MESH_FROM_M 1900.0
#define SECONDARY_MESH_FROM_M 430.0
#define TERTIARY_MESH_FROM_M 330.0

static double country_reach_m(const Draft *draft)
{
    return draft->radius_m * 1.45 + 750;
}

static Habit highway(const Draft *draft, Guide guide)
{
    return (Habit){.kind = draft->radius_m < TERTIARY_MESH_FROM_M && guide != GUIDE_COAST
                               ? ROAD_SECONDARY
                               : ROAD_PRIMARY,
                   .guide = guide,
                   .wander = guide == GUIDE_COAST ? 0.1 : 0.42,
                   .wander_m = 700 + draft->radius_m * 0.2,
                   .apart_m = 60,
                   .length_m = 3 * country_reach_m(draft),
                   .reach_m = country_reach_m(draft),
                   .crossing = 1,
                   .stub_m = 250,
                   .bridges = true};
}

/* From the centre over the river and on along the coast, and then the other way. */
static void lay_coast_road(Draft *draft)
{
    const Terrain *terrain = &draft->terrain;
    const Reach *reach = terrain_reach(terrain, draft->centre);
    Point heading = segment_direction((Segment){draft->centre, reach->at});
    Point ends[2] = {draft->centre, point_step(draft->centre, heading, STEP_M)};
    Course first = {.kind = ROAD_PRIMARY};
    for (int end = 0; end < 2; end++) {
        vec_push(&first.line, ends[end]);
        sketch_add_knot(&draft->sketch, ends[end]);
    }
    vec_push(&draft->courses, first);
    sketch_add_stroke(&draft->sketch, 1, 2, 0);

    Habit habit = highway(draft, GUIDE_COAST);
    habit.offset_m = clamp(raster_at(&terrain->sea, draft->centre), 120, 330);
    habit.stub_m = 0;
    trace_road(draft, &habit, ends[0], point_scale(heading, -1));
    Habit bridge = habit;
    bridge.guide = GUIDE_BEARING;
    bridge.aim = heading;
    bridge.wander = 0;
    bridge.length_m = point_distance(draft->centre, reach->at) + reach->half_width_m + 3 * STEP_M;
    if (!trace_road(draft, &bridge, ends[1], heading))
        return;

    Points line = points_of(&draft->courses.items[draft->courses.count - 1].line);
    Segment last = ring_edge(line, line.count - 2);
    trace_road(draft, &habit, last.b, segment_direction(last));
}

/* Leaves the first few courses for the country, from as near to a place as it can. */
static void lay_radial(Draft *draft, size_t courses, Point near, Point bearing)
{
    VEC(Segment) starts = {0};
    Heap order = {0};
    for (size_t course = 0; course < courses; course++) {
        Points line = points_of(&draft->courses.items[course].line);
        for (size_t i = 0; i + 1 < line.count; i++) {
            heap_push(&order, (uint64_t)point_distance(line.items[i], near),
                      (uint32_t)starts.count);
            vec_push(&starts, ring_edge(line, i));
        }
    }
    Habit habit = highway(draft, GUIDE_BEARING);
    habit.aim = bearing;
    habit.apart_m = 110;
    habit.stub_m = draft->radius_m * 0.6 + 200;
    for (int tries = 0; tries < 60 && order.count; tries++) {
        Segment start = starts.items[heap_pop(&order).value];
        Point out = point_right(segment_direction(start));
        out = point_scale(out, point_dot(out, bearing) < 0 ? -1 : 1);
        if (trace_road(draft, &habit, start.a, point_unit(point_step(out, bearing, 0.5))))
            break;
    }
    vec_free(&order);
    vec_free(&starts);
}

static void lay_radials(Draft *draft)
{
    static const double fan_rad[] = {0.15, -0.4, 0.85, -0.95};
    Luck luck = luck_for(draft->seed, "radials", 0, 0);
    const Terrain *terrain = &draft->terrain;
    size_t upstream =
        (size_t)((draft->radius_m + 900) /
                 point_distance(terrain->river.items[0].at, terrain->river.items[1].at));
    Point valley = point_unit(terrain->river.items[upstream].at);
    double side = point_cross(valley, draft->centre) < 0 ? -1 : 1;
    size_t courses = draft->courses.count;
    size_t count = 1 + (draft->radius_m > 220) + (draft->radius_m > 420) + (draft->radius_m > 800);
    for (size_t i = 0; i < count; i++) {
        Point bearing = point_turned(valley, side * (fan_rad[i] + luck_between(&luck, -0.1, 0.15)));
        double aside_m = (fan_rad[i] - fan_rad[0]) * (330 + draft->radius_m * 0.15);
        lay_radial(draft, courses, point_step(draft->centre, point_right(valley), -side * aside_m),
                   bearing);
    }
}

static Habit mesh(const Draft *draft, RoadKind kind, double spacing_m)
{
    return (Habit){.kind = kind,
                   .guide = GUIDE_RINGS,
                   .aim = draft->centre,
                   .wander = 0.4,
                   .wander_m = 800 + draft->radius_m * 0.25,
                   .spacing_m = spacing_m,
                   .apart_m = spacing_m * 0.52,
                   .length_m = 6 * draft->radius_m,
                   .reach_m = draft->radius_m * 1.02,
                   .crossing = kind == ROAD_TERTIARY ? 0.35 : 1,
                   .stub_m = spacing_m * 0.6,
                   .bridges = kind < ROAD_TERTIARY};
}

static Habit primary(Draft *draft, Point at, Point heading, Luck *luck)
{
    (void)at, (void)heading;
    return mesh(draft, ROAD_PRIMARY, luck_between(luck, 1300, 1800));
}

static Habit secondary(Draft *draft, Point at, Point heading, Luck *luck)
{
    (void)at, (void)heading;
    return mesh(draft, ROAD_SECONDARY, luck_between(luck, 470, 680));
}

static Habit tertiary(Draft *draft, Point at, Point heading, Luck *luck)
{
    (void)at, (void)heading;
    return mesh(draft, ROAD_TERTIARY, luck_between(luck, 300, 420));
}

static void lay_waterfront_from(Draft *draft, Point at)
{
    Habit habit = {.kind = draft->radius_m < TERTIARY_MESH_FROM_M ? ROAD_STREET : ROAD_TERTIARY,
                   .guide = GUIDE_BANK,
                   .offset_m = WATERFRONT_M,
                   .apart_m = 42,
                   .length_m = 4 * draft->radius_m,
                   .reach_m = draft->radius_m * 0.85 + 30,
                   .crossing = 1,
                   .stub_m = 3 * STEP_M};
    Point along = point_right(raster_uphill(&draft->terrain.water, at, STEP_M));
    trace_road(draft, &habit, at, along);
    trace_road(draft, &habit, at, point_scale(along, -1));
}

/* Wherever a road comes down to the water, another sets off along it. */
static void lay_waterfronts(Draft *draft)
{
    for (size_t course = 0, count = draft->courses.count; course < count; course++) {
        Points line = points_of(&draft->courses.items[course].line);
        for (size_t i = 0; i + 1 < line.count; i++) {
            Segment piece = ring_edge(line, i);
            double from_m = terrain_dry_m(&draft->terrain, piece.a) - WATERFRONT_M;
            double to_m = terrain_dry_m(&draft->terrain, piece.b) - WATERFRONT_M;
            if ((from_m < 0) != (to_m < 0))
                lay_waterfront_from(draft, segment_at(piece, from_m / (from_m - to_m)));
            else if (i + 2 == line.count && to_m < STEP_M)
                lay_waterfront_from(draft, piece.b);
        }
    }
}

/* From the centre down to the sea, where the port will be. */
static void lay_harbour_road(Draft *draft)
{
    Habit habit = highway(draft, GUIDE_BEARING);
    habit.kind = ROAD_STREET;
    habit.aim = point_scale(raster_uphill(&draft->terrain.sea, draft->centre, 60), -1);
    habit.wander = 0;
    habit.stub_m = 0;
    habit.length_m = 2 * raster_at(&draft->terrain.sea, draft->centre);
    Point out =
        point_right(segment_direction(ring_edge(points_of(&draft->courses.items[0].line), 0)));
    if (trace_road(draft, &habit, draft->centre,
                   point_scale(out, point_dot(out, habit.aim) < 0 ? -1 : 1)) &&
        draft->radius_m > TERTIARY_MESH_FROM_M)
        draft->courses.items[draft->courses.count - 1].kind = ROAD_TERTIARY;
}

void lay_main_roads(Draft *draft)
{
    lay_coast_road(draft);
    lay_radials(draft);
    if (draft->radius_m > PRIMARY_MESH_FROM_M)
        grow_roads(draft, primary, false);
    if (draft->radius_m > SECONDARY_MESH_FROM_M)
        grow_roads(draft, secondary, false);
    lay_harbour_road(draft);
    lay_waterfronts(draft);
    if (draft->radius_m > TERTIARY_MESH_FROM_M)
        grow_roads(draft, tertiary, false);
}

static Habit country_lane(Draft *draft, Point at, Point heading, Luck *luck)
{
    Habit habit = {.kind = ROAD_TERTIARY,
                   .guide = GUIDE_BEARING,
                   .aim = heading,
                   .wander = 0.75,
                   .wander_m = 420,
                   .apart_m = 300,
                   .reach_m = draft_is_outside(draft, at) ? country_reach_m(draft) * 0.9 : 0,
                   .stub_m = 330};
    habit.spacing_m = luck_between(luck, 900, 1700);
    habit.length_m = luck_between(luck, 400, 900 + draft->radius_m * 0.4);
    return habit;
}

void lay_country_lanes(Draft *draft)
{
    grow_roads(draft, country_lane, false);
}
