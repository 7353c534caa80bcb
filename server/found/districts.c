/* Divides a town into districts of about as many residents each. */
#include "base/maths.h"
#include "found/society.h"
#include "sim/people/names.h"
#include "world/roads.h"
#include "world/society.h"

enum {
    ROUNDS = 12
};

static size_t districts_wanted(const World *world)
{
    uint32_t founders = world->person.rows.count;
    return world->rules->district.count ? (size_t)world->rules->district.count
                                        : (founders < 400 ? 1 : (founders < 20000 ? 4 : 9));
}

typedef struct {
    Point at;
    double angle;
} Dot;

static int by_angle(const void *a, const void *b)
{
    const Dot *first = a, *second = b;
    return first->angle != second->angle ? COMPARE(first->angle, second->angle)
           : first->at.x != second->at.x ? COMPARE(first->at.x, second->at.x)
                                         : COMPARE(first->at.y, second->at.y);
}

typedef VEC(Dot) Dots;

/* Households or, in a town with none, nodes. */
static Dots list_dots(const World *world)
{
    Dots dots = {0};
    FOR_ROWS (row, &world->household)
        vec_push(&dots, (Dot){building_point(world, household_home(world, row)), 0});
    FOR_ROWS (row, &world->node) {
        if (!world->household.rows.count)
            vec_push(&dots, (Dot){node_point(world, row), 0});
    }
    return dots;
}

static void sort_round_middle(Dots *dots)
{
    Point middle = {0, 0};
    FOR_EACH (dot, dots)
        middle = point_step(middle, dot->at, 1 / (double)dots->count);
    FOR_EACH (dot, dots)
        dot->angle = maths_atan2(dot->at.y - middle.y, dot->at.x - middle.x);
    vec_sort(dots, by_angle);
}

/* Starts from equal slices, and moves each centre to the middle of what is nearest to it. */
static void place_centres(World *world, const Dots *dots)
{
    DistrictTable *district = &world->district;
    size_t count = district->rows.count;
    for (int round = 0; round < (count > 4 ? ROUNDS : 1); round++) {
        Point sums[DISTRICTS_MAX] = {{0, 0}};
        double counts[DISTRICTS_MAX] = {0};
        for (size_t i = 0; i < dots->count; i++) {
            size_t own = round ? district_at(world, dots->items[i].at) : i * count / dots->count;
            sums[own] = point_add(sums[own], dots->items[i].at);
            counts[own]++;
        }
        FOR_ROWS (row, district) {
            /* No two may share a centre. */
            district->x_m[row] = round_cm(sums[row].x / most(counts[row], 1)) + row;
            district->y_m[row] = round_cm(sums[row].y / most(counts[row], 1));
        }
    }
}

void districts_found(World *world)
{
    size_t count = districts_wanted(world);
    Luck luck = luck_for(world_seed(world), "districts", 0, 0);
    uint32_t first = luck_below(&luck, 1000);
    if (count > 1)
        world->district.name[0] = table_store_text(&world->district.rows, names_place(first).text);
    for (uint32_t i = 1; i < count; i++)
        district_add(world, names_place(first + i).text, (Point){0, 0});
    Dots dots = list_dots(world);
    if (count > 1)
        sort_round_middle(&dots);
    place_centres(world, &dots);
    vec_free(&dots);
    FOR_ROWS (row, &world->building)
        world->building.district[row] = district_id(district_at(world, building_point(world, row)));
}
