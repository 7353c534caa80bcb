#include "found/plan/trace.h"

/* Shoots come up in order of remoteness, with these added. A road's own side roads thus come
 * before theirs, and those that only fill gaps come last. */
#define GENERATION_M 25.0
#define INFILL_M 110.0

typedef struct {
    Point at, heading;
    int generation;
    bool must_join;
} Shoot;

typedef struct {
    Draft *draft;
    Breed *breed;
    bool streets;
    Luck luck;
    VEC(Shoot) shoots;
    Heap queue;
} Growth;

static void plant(Growth *growth, Shoot shoot, double delay_m)
{
    double turn_m = most(draft_remoteness(growth->draft, shoot.at), 0) +
                    least(shoot.generation, 3) * GENERATION_M + delay_m;
    heap_push(&growth->queue, (uint64_t)turn_m, (uint32_t)growth->shoots.count);
    vec_push(&growth->shoots, shoot);
}

static void sow_side(Growth *growth, Points line, int side, int generation)
{
    double next_m = -1;
    bool infill = false;
    for (size_t i = 0; i + 1 < line.count; i++) {
        Segment piece = ring_edge(line, i);
        double length_m = point_distance(piece.a, piece.b);
        Point out = point_scale(point_right(segment_direction(piece)), side);
        while (next_m < length_m) {
            Point at = segment_at(piece, most(next_m, 0) / length_m);
            double spacing_m = growth->breed(growth->draft, at, out, &growth->luck).spacing_m;
            if (next_m >= 0)
                plant(growth, (Shoot){at, out, generation, false},
                      infill ? INFILL_M + spacing_m : 0);
            infill = !infill;
            next_m = most(next_m, 0) + spacing_m / 2;
        }
        next_m -= length_m;
    }
}

static void sow(Growth *growth, size_t course, int generation)
{
    Points line = points_of(&growth->draft->courses.items[course].line);
    sow_side(growth, line, 1, generation);
    sow_side(growth, line, -1, generation);

    /* A loose end may go on or, as a street, turn a corner to meet another road. */
    Segment last = ring_edge(line, line.count - 2);
    Anchor end = sketch_anchor(&growth->draft->sketch, last.b, 1);
    if (!end.knot || sketch_knot(&growth->draft->sketch, end.knot)->arm_count > 1)
        return;
    Point heading = segment_direction(last);
    if (generation == 0)
        plant(growth, (Shoot){last.b, heading, 0, false}, 0);
    for (int side = -1; side <= 1 && growth->streets; side += 2)
        plant(growth, (Shoot){last.b, point_scale(point_right(heading), side), generation, true},
              0);
}

void grow_roads(Draft *draft, Breed *breed, bool streets)
{
    Growth growth = {
        draft, breed, streets, luck_for(draft->seed, "growth", draft->courses.count, 0), {0}, {0}};
    for (size_t course = 0; course < draft->courses.count; course++)
        sow(&growth, course, 0);
    while (growth.queue.count) {
        Shoot shoot = growth.shoots.items[heap_pop(&growth.queue).value];
        bool enough = streets && draft->lacking_m <= 0;
        if (enough && !(shoot.must_join && shoot.generation > 0))
            continue;
        Habit habit = breed(draft, shoot.at, shoot.heading, &growth.luck);
        if (shoot.must_join) {
            habit.stub_m = INFINITY;
            habit.length_m = least(habit.length_m, 2 * habit.spacing_m);
        }
        if (habit.guide == GUIDE_GRID)
            shoot.heading = steer_square(habit.aim, shoot.heading);
        if (trace_road(draft, &habit, shoot.at, shoot.heading) && !enough)
            sow(&growth, draft->courses.count - 1, shoot.generation + 1);
    }
    vec_free(&growth.shoots);
    vec_free(&growth.queue);
}
