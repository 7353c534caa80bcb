#include "found/plan/plan.h"
#include "found/plan/draft.h"
#include "world/land.h"
#include "world/roads.h"

#define LINK_MIN_M 13.0
#define LINK_MAX_M 85.0
/* A link that comes this near to the water is a bridge. */
#define WET_M 12.0

enum {
    SIGNALS_FROM_PEOPLE = 3000
};

static double arm_length_m(const Sketch *sketch, uint32_t knot, int arm)
{
    Segment line = sketch_line(sketch, sketch_knot(sketch, knot)->arms[arm]);
    return point_distance(line.a, line.b);
}

/* Whether it is too near a junction, or marks nothing on a straight road. */
static bool is_needless(const Draft *draft, uint32_t knot)
{
    const Sketch *sketch = &draft->sketch;
    const Knot *self = sketch_knot(sketch, knot);
    if (self->arm_count != 2)
        return false;
    double first_m = arm_length_m(sketch, knot, 0), second_m = arm_length_m(sketch, knot, 1);
    if (least(first_m, second_m) < LINK_MIN_M)
        return true;
    double dry_m = terrain_dry_m(&draft->terrain, self->at);
    return sketch_stroke(sketch, self->arms[0])->road ==
               sketch_stroke(sketch, self->arms[1])->road &&
           point_dot(sketch_arm_heading(sketch, knot, 0), sketch_arm_heading(sketch, knot, 1)) <
               -0.9999 &&
           (dry_m < WET_M || (dry_m > 4 * WET_M && first_m + second_m < LINK_MAX_M));
}

static bool is_wet(const Terrain *terrain, Segment line)
{
    int steps = (int)(point_distance(line.a, line.b) / 5) + 1;
    for (int step = 0; step <= steps; step++) {
        if (terrain_dry_m(terrain, segment_at(line, (double)step / steps)) < WET_M)
            return true;
    }
    return false;
}

static RoadKind kind_of(const Draft *draft, uint32_t stroke)
{
    return draft->courses.items[sketch_stroke(&draft->sketch, stroke)->road].kind;
}

static bool main_roads_meet(const Draft *draft, const Knot *knot)
{
    int arms = 0;
    for (int arm = 0; arm < knot->arm_count; arm++)
        arms += kind_of(draft, knot->arms[arm]) <= ROAD_SECONDARY;
    return arms > 2;
}

/* Journeys lengthen as a town grows, so each main road carries more; and a city's farm hands all
 * leave it by a few country lanes. */
static int extra_lanes(RoadKind kind, bool in_country, uint32_t population)
{
    return (kind <= ROAD_SECONDARY && population >= 2000) +
           (kind == ROAD_PRIMARY && population >= 100000) +
           (kind == ROAD_TERTIARY && in_country && population >= 250000);
}

static void add_roads(World *world, const Draft *draft, Point shift, uint32_t population)
{
    const Sketch *sketch = &draft->sketch;
    Id *nodes = memory_new(sketch->knots.count + 1, sizeof *nodes);
    FOR_EACH (knot, &sketch->knots) {
        if (!knot->arm_count)
            continue;
        Row node = node_add(world, point_add(knot->at, shift));
        nodes[knot - sketch->knots.items + 1] = world->node.rows.id[node];
        if (population >= SIGNALS_FROM_PEOPLE && main_roads_meet(draft, knot))
            world->node.control[node] = CONTROL_SIGNALS;
    }
    for (uint32_t id = 1; id <= sketch->strokes.count; id++) {
        const Stroke *stroke = sketch_stroke(sketch, id);
        if (!stroke->ends[0])
            continue;
        RoadKind kind = kind_of(draft, id);
        StreetName name = street_name(draft->seed, stroke->road, kind);
        bool in_country = draft_is_outside(draft, draft->courses.items[stroke->road].line.items[0]);
        int lanes = (int)least(
            world->rules->road[kind].lanes + extra_lanes(kind, in_country, population), LANES_MAX);
        LinkPlan plan = link_plan(world, kind, lanes, lanes);
        plan.bridge = is_wet(&draft->terrain, sketch_line(sketch, id));
        plan.name = name.text;
        link_add(world, nodes[stroke->ends[0]], nodes[stroke->ends[1]], &plan);
    }
    free(nodes);
}

static void build(World *world, Draft *draft, uint32_t population)
{
    for (uint32_t knot = 1; knot <= draft->sketch.knots.count; knot++) {
        if (is_needless(draft, knot))
            sketch_dissolve(&draft->sketch, knot);
    }
    Box bounds = EMPTY_BOX;
    FOR_EACH (knot, &draft->sketch.knots) {
        if (knot->arm_count)
            bounds = box_join(bounds, box_around(knot->at, 0));
    }
    Point shift = point_scale(box_centre(bounds), -1);

    add_roads(world, draft, shift, population);
    FOR_EACH (patch, &draft->patches) {
        FOR_EACH (point, &patch->outline)
            *point = point_add(*point, shift);
        area_add(world, patch->kind, points_of(&patch->outline));
    }
    graph_build(world);
    harbour_build(world, draft, shift);
}

void plan_generate(World *world, double street_m, uint32_t population)
{
    Draft draft = draft_new(world_seed(world), street_m);
    lay_main_roads(&draft);
    parks_choose(&draft, 20000, 130000, 0.035);
    lay_streets(&draft);
    parks_choose(&draft, 3500, 16000, 0.025);
    lay_streets(&draft);
    lay_country_lanes(&draft);
    countryside_add(&draft);
    build(world, &draft, population);
    draft_free(&draft);
}
