/* The streets between the main roads. Each neighbourhood is a cell of noise, with its own pattern.
 */
#include "found/plan/trace.h"

#define NEIGHBOURHOOD_M 480.0

enum {
    ROUNDS_MAX = 40
};

static double to_main_road(const void *context, uint32_t stroke, Point from)
{
    const Draft *draft = context;
    return draft->courses.items[sketch_stroke(&draft->sketch, stroke)->road].kind < ROAD_STREET
               ? segment_distance(sketch_line(&draft->sketch, stroke), from)
               : INFINITY;
}

/* Crooked lanes and small blocks. */
static void old_town(Habit *habit, Luck *luck)
{
    habit->wander = 0.16;
    habit->wander_m = 110;
    habit->spacing_m = luck_between(luck, 60, 95);
    habit->apart_m = 44;
    habit->crossing = 0.25;
}

/* Long straight rows, square to the nearest main road, with few streets across. */
static void terraces(Habit *habit, const Draft *draft, Cell *cell, Point heading)
{
    uint32_t road = grid_nearest(&draft->sketch.grid, cell->site, 300, to_main_road, draft);
    habit->guide = GUIDE_GRID;
    habit->aim = road ? segment_direction(sketch_line(&draft->sketch, road))
                      : point_unit(point_sub(cell->site, draft->centre));
    if (luck_chance(&cell->luck, 0.6))
        habit->aim = point_right(habit->aim);
    bool row = fabs(point_dot(habit->aim, heading)) > fabs(point_cross(habit->aim, heading));
    habit->spacing_m = row ? 60 : 150;
    habit->apart_m = row ? 47 : 95;
    habit->crossing = row ? 0.6 : 0.5;
    habit->length_m = 420;
}

/* Arcs about one point, and spokes between them. */
static void crescents(Habit *habit, const Cell *cell, Point at, Point heading)
{
    Point out = point_unit(point_sub(at, cell->site));
    bool arc = fabs(point_cross(out, heading)) > fabs(point_dot(out, heading));
    if (arc)
        habit->bend = (point_cross(out, heading) > 0 ? STEP_M : -STEP_M) /
                      most(point_distance(at, cell->site), 90);
    habit->spacing_m = arc ? 64 : 160;
    habit->apart_m = arc ? 46 : 85;
    habit->crossing = arc ? 0.6 : 0.15;
    habit->length_m = 520;
}

/* Winding drives, with closes off them. */
static void closes(Habit *habit, Luck *luck)
{
    habit->wander = 0.2;
    habit->wander_m = 170;
    habit->bend = luck_between(luck, -0.14, 0.14);
    habit->spacing_m = luck_between(luck, 66, 100);
    habit->apart_m = 50;
    habit->stub_m = 2 * STEP_M;
    if (luck_chance(luck, 0.55))
        habit->length_m = luck_between(luck, 50, 105);
}

static Habit street(Draft *draft, Point at, Point heading, Luck *luck)
{
    double remoteness_m = draft_remoteness(draft, at);
    Habit habit = {.kind = ROAD_STREET,
                   .length_m = 340,
                   .reach_m = most(draft->radius_m, remoteness_m + 70),
                   .stub_m = 3 * STEP_M};
    Cell cell = noise_cell_at(noise_new(draft->seed, "neighbourhoods", NEIGHBOURHOOD_M),
                              point_step(at, heading, 60));
    double outer = least(point_distance(cell.site, draft->centre) / draft->radius_m, 1);
    double pattern = luck_share(&cell.luck);
    if (remoteness_m < 150 + draft->radius_m * 0.13)
        old_town(&habit, luck);
    else if (pattern < 0.75 - 0.5 * outer)
        terraces(&habit, draft, &cell, heading);
    else if (pattern < 0.95 - 0.4 * outer)
        crescents(&habit, &cell, at, heading);
    else
        closes(&habit, luck);
    return habit;
}

void lay_streets(Draft *draft)
{
    for (int round = 0; round < ROUNDS_MAX && draft->lacking_m > 0; round++)
        grow_roads(draft, street, true);
}
