#include "found/plan/trace.h"

/* How far ahead a road looks for another to join. */
#define SIGHT_M 68.0
#define JUNCTION_GAP_M 30.0
/* From any other road: at each step's end, and all along it, apart from the throat of a junction.
 */
#define ROOM_M 21.0
#define CLEAR_M 15.0
#define THROAT_M 20.0
#define ALONGSIDE_COSINE 0.75
#define MAP_MARGIN_M 900.0

typedef enum {
    END_NOT_YET,
    END_JOINED,
    END_OPEN, /* At its length, its reach or the water. */
    END_BLOCKED,
} End;

/* A road from one junction to the next. */
typedef struct {
    Draft *draft;
    const Habit *habit;
    PointList path;
    Point heading;
    double left_m;
} Stretch;

static Point tip_of(const Stretch *stretch)
{
    return stretch->path.items[stretch->path.count - 1];
}

static bool is_clear(const Stretch *stretch, Point to, bool joining)
{
    Draft *draft = stretch->draft;
    Segment line = {tip_of(stretch), to};
    Point way = segment_direction(line);
    for (size_t i = 0; i + 3 < stretch->path.count; i++) {
        if (segment_distance(line, stretch->path.items[i]) < 1.6 * STEP_M)
            return false;
    }
    if (stretch->path.count == 1)
        line.a = point_step(line.a, way, THROAT_M);
    if (joining)
        line.b = point_step(line.b, way, -THROAT_M);
    return sketch_distance(&draft->sketch, line, CLEAR_M) >= CLEAR_M &&
           !parks_cover(draft, segment_at(line, 0.5));
}

static bool runs_alongside(const Stretch *stretch, Point at)
{
    Sketch *sketch = &stretch->draft->sketch;
    for (int side = -1; side <= 1; side += 2) {
        Point met,
            out = point_step(at, point_right(stretch->heading), side * stretch->habit->apart_m);
        uint32_t stroke = sketch_first_met(sketch, (Segment){at, out}, &met);
        if (!stroke ||
            fabs(point_dot(stretch->heading, segment_direction(sketch_line(sketch, stroke)))) <
                ALONGSIDE_COSINE)
            continue;
        /* A lesser road is no rival, so long as there is room to build between. */
        RoadKind kind = stretch->draft->courses.items[sketch_stroke(sketch, stroke)->road].kind;
        if (kind <= stretch->habit->kind || stretch->habit->kind >= ROAD_TERTIARY ||
            point_distance(at, met) < 2 * STEP_M)
            return true;
    }
    return false;
}

static End join(Stretch *stretch, Point met)
{
    Draft *draft = stretch->draft;
    Anchor anchor = sketch_anchor(&draft->sketch, met, JUNCTION_GAP_M);
    Segment line = {tip_of(stretch), anchor.at};
    Point way = segment_direction(line);
    /* A road's first step has been admitted on its own heading, and no other. */
    double straight = stretch->path.count == 1 ? 0.995 : 0.86;
    if (point_distance(line.a, line.b) < STEP_M ||
        point_distance(stretch->path.items[0], anchor.at) < 2 * THROAT_M + 4 ||
        point_dot(way, stretch->heading) < straight ||
        !sketch_admits(&draft->sketch, anchor, point_scale(way, -1)) ||
        !is_clear(stretch, anchor.at, true))
        return END_BLOCKED;
    double dry_m = least(terrain_dry_m(&draft->terrain, line.a), BANK_M) - 4;
    if (terrain_dry_m(&draft->terrain, anchor.at) < BANK_M ||
        terrain_dry_m(&draft->terrain, segment_at(line, 0.5)) < dry_m)
        return END_BLOCKED;
    vec_push(&stretch->path, anchor.at);
    return END_JOINED;
}

static End take_step(Stretch *stretch)
{
    Draft *draft = stretch->draft;
    Point from = tip_of(stretch), to = point_step(from, stretch->heading, STEP_M), met;
    Segment sight = {point_step(from, stretch->heading, 1),
                     point_step(from, stretch->heading, SIGHT_M)};
    if (sketch_first_met(&draft->sketch, sight, &met))
        return join(stretch, met);
    if (stretch->left_m <= 0 || draft_remoteness(draft, to) > stretch->habit->reach_m ||
        point_distance(to, (Point){0, 0}) > draft->terrain.radius_m - MAP_MARGIN_M)
        return END_OPEN;
    if (!is_clear(stretch, to, false) || runs_alongside(stretch, to) ||
        sketch_distance(&draft->sketch, (Segment){to, to}, ROOM_M) < ROOM_M)
        return END_BLOCKED;
    vec_push(&stretch->path, to);
    stretch->left_m -= STEP_M;
    return END_NOT_YET;
}

static End walk(Stretch *stretch, Anchor start)
{
    const Draft *draft = stretch->draft;
    for (;;) {
        if (stretch->path.count > 1)
            stretch->heading = steer(draft, stretch->habit, tip_of(stretch), stretch->heading);
        int steps =
            steer_past_water(&draft->terrain, stretch->habit, tip_of(stretch), &stretch->heading);
        if (stretch->path.count == 1 && !sketch_admits(&draft->sketch, start, stretch->heading))
            return END_BLOCKED;
        End end = steps ? END_NOT_YET : END_OPEN;
        size_t before = stretch->path.count;
        for (int i = 0; i < steps && !end; i++)
            end = take_step(stretch);
        if (end && end != END_JOINED)
            stretch->path.count = before;
        if (end)
            return end;
    }
}

static void commit(const Stretch *stretch, bool joined, Course *course)
{
    Draft *draft = stretch->draft;
    const PointList *path = &stretch->path;
    uint32_t knot = sketch_tie(&draft->sketch, path->items[0]);
    uint32_t last = joined ? sketch_tie(&draft->sketch, tip_of(stretch)) : 0;
    if (!course->line.count)
        vec_push(&course->line, path->items[0]);
    for (size_t i = 1; i < path->count; i++) {
        Point at = path->items[i];
        uint32_t next = last && i + 1 == path->count ? last : sketch_add_knot(&draft->sketch, at);
        sketch_add_stroke(&draft->sketch, knot, next, (uint32_t)draft->courses.count - 1);
        vec_push(&course->line, at);
        if (terrain_dry_m(&draft->terrain, at) >= BANK_M &&
            (course->kind >= ROAD_STREET || draft_remoteness(draft, at) < draft->radius_m))
            draft->lacking_m -= point_distance(path->items[i - 1], at);
        knot = next;
    }
}

static bool is_worth_keeping(const Stretch *stretch, End end)
{
    double length_m = (double)(stretch->path.count - 1) * STEP_M;
    /* A through road that stops short in the middle of town leads traffic nowhere. */
    if (end == END_BLOCKED && stretch->habit->guide == GUIDE_RINGS &&
        stretch->habit->kind < ROAD_STREET)
        return false;
    return end == END_JOINED || length_m >= most(stretch->habit->stub_m, STEP_M);
}

bool trace_road(Draft *draft, const Habit *habit, Point from, Point heading)
{
    Luck luck = luck_for(draft->seed, "crossings", draft->courses.count, 0);
    Stretch stretch = {draft, habit, {0}, heading, habit->length_m};
    vec_push(&draft->courses, (Course){.kind = habit->kind});
    Course *course = &draft->courses.items[draft->courses.count - 1];
    for (;;) {
        Anchor start = sketch_anchor(&draft->sketch, from, JUNCTION_GAP_M);
        if (terrain_dry_m(&draft->terrain, start.at) < BANK_M)
            break;
        stretch.path.count = 0;
        vec_push(&stretch.path, start.at);
        End end = walk(&stretch, start);
        if (!is_worth_keeping(&stretch, end))
            break;
        commit(&stretch, end == END_JOINED, course);
        if (end != END_JOINED || !luck_chance(&luck, habit->crossing))
            break;
        from = tip_of(&stretch);
    }
    vec_free(&stretch.path);
    bool drawn = course->line.count > 0;
    draft->courses.count -= !drawn;
    return drawn;
}
