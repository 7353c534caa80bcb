#include "base/grid.h"
#include "base/heap.h"
#include "base/luck.h"
#include "base/maths.h"
#include "base/point_tree.h"
#include "base/pool.h"
#include "common/text.h"
#include <criterion/criterion.h>

Test(map, agrees_with_an_array_through_inserts_and_removals)
{
    uint32_t expected[500] = {0};
    Map map = {0};
    Luck luck = {1};
    for (int step = 0; step < 20000; step++) {
        uint32_t key = luck_below(&luck, COUNT_OF(expected));
        expected[key] = luck_below(&luck, 3);
        map_set(&map, key, expected[key]);
        key = luck_below(&luck, COUNT_OF(expected));
        cr_assert_eq(map_get(&map, key), expected[key]);
    }
    map_free(&map);
}

Test(heap, orders_by_key_then_value)
{
    Heap heap = {0};
    Luck luck = {2};
    for (int i = 0; i < 1000; i++) {
        uint32_t key = luck_below(&luck, 50);
        heap_push(&heap, key, luck_below(&luck, 50));
    }
    uint64_t last = 0;
    for (int i = 0; i < 1000; i++) {
        HeapItem item = heap_pop(&heap);
        cr_assert_geq(item.key * 50 + item.value, last);
        last = item.key * 50 + item.value;
    }
    cr_assert_eq(heap.count, 0);
    vec_free(&heap);
}

static Box random_box(Luck *luck)
{
    Point centre = {luck_between(luck, -3000, 3000), luck_between(luck, -3000, 3000)};
    return box_around(centre, maths_exp(luck_between(luck, 0, 8)));
}

Test(grid, finds_what_a_search_of_everything_finds)
{
    Box boxes[600];
    Grid grid = {0};
    Luck luck = {3};
    for (uint32_t id = 1; id < COUNT_OF(boxes); id++)
        grid_insert(&grid, id, boxes[id] = random_box(&luck));
    for (uint32_t id = 3; id < COUNT_OF(boxes); id += 3)
        grid_remove(&grid, id, boxes[id]);

    IdList found = {0};
    for (int query = 0; query < 200; query++) {
        Box box = random_box(&luck);
        grid_find(&grid, box, &found);
        size_t count = 0;
        uint32_t nearest = 1;
        for (uint32_t id = 1; id < COUNT_OF(boxes); id++) {
            if (id % 3 == 0)
                continue;
            if (boxes_touch(box, boxes[id]))
                cr_assert(count < found.count && found.items[count++] == id);
            if (point_distance(box.min, box_centre(boxes[id])) <
                point_distance(box.min, box_centre(boxes[nearest])))
                nearest = id;
        }
        cr_assert_eq(found.count, count);
        cr_assert_eq(grid_nearest(&grid, box.min, 1e5, NULL, NULL), nearest);
    }
    vec_free(&found);
    grid_free(&grid);
}

Test(maths, agrees_with_the_c_library)
{
    for (int step = -2000; step <= 2000; step++) {
        double x = step / 100.0;
        cr_assert_float_eq(maths_exp(x) / exp(x), 1, 1e-13);
        cr_assert_float_eq(maths_sin(x), sin(x), 1e-13);
        cr_assert_float_eq(maths_cos(x), cos(x), 1e-13);
    }
}

Test(geometry, measures_a_concave_ring)
{
    Points ell = {(Point[]){{0, 0}, {20, 0}, {20, 10}, {10, 10}, {10, 20}, {0, 20}}, 6};
    cr_assert_eq(ring_area(ell), 300);
    cr_assert_float_eq(ring_centre(ell).x, 25 / 3.0, 1e-9);
    cr_assert(ring_contains(ell, (Point){5, 15}));
    cr_assert_not(ring_contains(ell, (Point){15, 15}));
    cr_assert_eq(ring_distance(ell, (Segment){{13, 15}, {30, 15}}), 3);
    cr_assert_eq(ring_distance(ell, (Segment){{-5, 5}, {25, 5}}), 0);
}

static void count_visits(void *visits, size_t begin, size_t end, int worker)
{
    (void)worker;
    while (begin < end)
        ((int *)visits)[begin++]++;
}

Test(pool, visits_each_index_once_a_run)
{
    int visits[1000] = {0};
    Pool *pool = pool_new(4);
    for (int run = 0; run < 300; run++)
        pool_run(pool, COUNT_OF(visits), 7, count_visits, visits);
    pool_free(pool);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        cr_assert_eq(visits[i], 300);
}

Test(text, cleaning_disarms_terminal_codes_and_keeps_characters_whole)
{
    char out[32];
    text_clean(out, sizeof out, "a\033[2J\nb\xFF\xC2\x9B");
    cr_assert_str_eq(out, "a\uFFFD[2J b\uFFFD\uFFFD");
    text_clean(out, 6, "名古屋");
    cr_assert_str_eq(out, "名");
}

Test(point_tree, agrees_with_looking_at_every_point)
{
    Luck luck = {3};
    for (uint32_t count = 0; count < 200; count += 1 + count / 3) {
        PointTree tree = {0};
        Point points[200];
        uint32_t rooms[200];
        for (uint32_t i = 0; i < count; i++) {
            points[i] = (Point){luck_below(&luck, 12), luck_below(&luck, 12)};
            point_tree_add(&tree, points[i], rooms[i] = luck_below(&luck, 6));
        }
        for (int round = 0; round < 300; round++) {
            Point from = {luck_below(&luck, 20) - 4.0, luck_below(&luck, 20) - 4.0};
            uint32_t party = 1 + luck_below(&luck, 3), best = NO_POINT;
            for (uint32_t i = 0; i < count; i++) {
                if (rooms[i] >= party &&
                    (best == NO_POINT ||
                     point_distance(from, points[i]) < point_distance(from, points[best])))
                    best = i;
            }
            cr_assert_eq(point_tree_nearest(&tree, from, party), best);
            if (best != NO_POINT)
                point_tree_set_room(&tree, best, rooms[best] -= party);
        }
        point_tree_free(&tree);
    }
}
