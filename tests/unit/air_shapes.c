#include "base/box_index.h"
#include "base/triangles.h"
#include "tests/unit/fixtures.h"

static Vector anywhere(Luck *luck, double reach_m)
{
    Vector v;
    v.x = luck_between(luck, -reach_m, reach_m);
    v.y = luck_between(luck, -reach_m, reach_m);
    v.z = luck_between(luck, 0, reach_m);
    return v;
}

static bool overlap(SpaceBox a, SpaceBox b, double slack_m)
{
    return a.min.x <= b.max.x + slack_m && b.min.x <= a.max.x + slack_m &&
           a.min.y <= b.max.y + slack_m && b.min.y <= a.max.y + slack_m &&
           a.min.z <= b.max.z + slack_m && b.min.z <= a.max.z + slack_m;
}

Test(air, the_box_index_finds_each_overlap_once_and_little_else)
{
    enum {
        BOXES = 300
    };
    BoxIndex index = {.square_m = 100};
    SpaceBox boxes[BOXES];
    IdList found = {0};
    Luck luck = {3};
    for (uint32_t turn = 0; turn < 4 * BOXES; turn++) {
        uint32_t own = turn % BOXES, times[BOXES] = {0};
        if (turn >= BOXES)
            box_index_remove(&index, own, boxes[own]);
        Vector at = anywhere(&luck, 500), size = anywhere(&luck, 300);
        boxes[own] = (SpaceBox){at, {at.x + fabs(size.x), at.y + fabs(size.y), at.z + size.z}};
        box_index_insert(&index, own, boxes[own]);
        box_index_find(&index, boxes[own], &found);
        FOR_EACH (value, &found)
            times[*value]++;
        for (uint32_t i = 0; i < BOXES && i <= turn; i++) {
            if (times[i] < overlap(boxes[i], boxes[own], 0) ||
                times[i] > overlap(boxes[i], boxes[own], 2))
                cr_assert_fail("turn %u found box %u %u times", turn, i, times[i]);
        }
    }
    vec_free(&found);
    box_index_free(&index);
}

Test(air, triangles_give_the_distance_to_a_concave_building)
{
    Point horseshoe[] = {{-20, -20}, {0, -20},  {20, -20}, {20, 20}, {10, 20},
                         {10, -5},   {-10, -5}, {-10, 20}, {-20, 20}};
    Points ring = {horseshoe, COUNT_OF(horseshoe)};
    Triangles triangles = {0};
    triangles_of_prism(&triangles, ring, 12);
    Luck luck = {4};
    for (int trial = 0; trial < 400; trial++) {
        Vector from = anywhere(&luck, 30), to = anywhere(&luck, 30);
        if (trial % 3 == 0)
            to = trial % 2 ? from : (Vector){from.x, from.y, to.z};
        if (from.z < 12 && ring_contains(ring, vector_ground(from)))
            continue;
        double exact_m = INFINITY, sampled_m = INFINITY;
        FOR_EACH (triangle, &triangles)
            exact_m = least(exact_m, triangle_distance(triangle, from, to));
        for (int step = 0; step <= 200; step++) {
            Vector at = vector_along(from, vector_sub(to, from), step / 200.0);
            double aside_m = ring_distance(ring, (Segment){vector_ground(at), vector_ground(at)});
            sampled_m = least(sampled_m, vector_length((Vector){aside_m, 0, most(at.z - 12, 0)}));
        }
        cr_assert(exact_m <= sampled_m + 1e-9 && exact_m > sampled_m - 0.25, "trial %d: %g, not %g",
                  trial, exact_m, sampled_m);
    }
    vec_free(&triangles);
}
