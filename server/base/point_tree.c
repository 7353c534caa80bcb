#include "base/point_tree.h"

void point_tree_add(PointTree *tree, Point at, uint32_t room)
{
    TreeNode node = {at, (uint32_t)tree->nodes.count, room, room, false};
    vec_push(&tree->nodes, node);
}

static double along(const TreeNode *node, bool y)
{
    return y ? node->at.y : node->at.x;
}

/* Hoare's selection: puts the median in the middle, with none greater before and none less after.
 */
static void split(TreeNode *nodes, size_t count, bool y)
{
    ptrdiff_t middle = (ptrdiff_t)count / 2;
    for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
        double pivot = along(&nodes[middle], y);
        ptrdiff_t low = first, high = last;
        while (low <= high) {
            while (along(&nodes[low], y) < pivot)
                low++;
            while (along(&nodes[high], y) > pivot)
                high--;
            if (low <= high) {
                TreeNode swapped = nodes[low];
                nodes[low++] = nodes[high];
                nodes[high--] = swapped;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

static uint32_t most_room(const TreeNode *nodes, size_t count)
{
    return count ? nodes[count / 2].most_room : 0;
}

static void sum_up(TreeNode *nodes, size_t count)
{
    TreeNode *root = &nodes[count / 2];
    uint32_t before = most_room(nodes, count / 2), after = most_room(root + 1, (count - 1) / 2);
    root->most_room = before > after ? before : after;
    root->most_room = root->room > root->most_room ? root->room : root->most_room;
}

static void arrange(TreeNode *nodes, size_t count, Box box)
{
    if (count == 0)
        return;
    bool y = box.max.y - box.min.y > box.max.x - box.min.x;
    split(nodes, count, y);
    TreeNode *root = &nodes[count / 2];
    root->splits_y = y;
    Box before = box, after = box;
    *(y ? &before.max.y : &before.max.x) = *(y ? &after.min.y : &after.min.x) = along(root, y);
    arrange(nodes, count / 2, before);
    arrange(root + 1, (count - 1) / 2, after);
    sum_up(nodes, count);
}

static void prepare(PointTree *tree)
{
    if (tree->positions.count == tree->nodes.count)
        return;
    Box box = EMPTY_BOX;
    FOR_EACH (node, &tree->nodes)
        box = box_join(box, box_around(node->at, 0));
    arrange(tree->nodes.items, tree->nodes.count, box);
    vec_resize(&tree->positions, tree->nodes.count);
    for (uint32_t i = 0; i < tree->nodes.count; i++)
        tree->positions.items[tree->nodes.items[i].number] = i;
}

typedef struct {
    Point from;
    uint32_t room, best;
    double best_m2;
} Search;

/* `gap` is from the search's point to the branch's part of the plane. */
static void descend(Search *search, const TreeNode *nodes, size_t count, Point gap)
{
    while (most_room(nodes, count) >= search->room && point_dot(gap, gap) <= search->best_m2) {
        const TreeNode *root = &nodes[count / 2];
        Point apart = point_sub(search->from, root->at);
        double m2 = point_dot(apart, apart), side = root->splits_y ? apart.y : apart.x;
        if (root->room >= search->room &&
            (m2 < search->best_m2 || (m2 == search->best_m2 && root->number < search->best))) {
            search->best = root->number;
            search->best_m2 = m2;
        }
        descend(search, side < 0 ? nodes : root + 1, (count - (side >= 0)) / 2, gap);
        *(root->splits_y ? &gap.y : &gap.x) = side;
        nodes = side < 0 ? root + 1 : nodes;
        count = (count - (side < 0)) / 2;
    }
}

uint32_t point_tree_nearest(PointTree *tree, Point from, uint32_t room)
{
    prepare(tree);
    Search search = {from, room ? room : 1, NO_POINT, INFINITY};
    descend(&search, tree->nodes.items, tree->nodes.count, (Point){0, 0});
    return search.best;
}

bool point_tree_has_within(PointTree *tree, Point from, double reach_m)
{
    prepare(tree);
    Search search = {from, 1, NO_POINT, reach_m * reach_m};
    descend(&search, tree->nodes.items, tree->nodes.count, (Point){0, 0});
    return search.best != NO_POINT;
}

static void sum_up_above(TreeNode *nodes, size_t count, size_t position)
{
    size_t middle = count / 2;
    if (position < middle)
        sum_up_above(nodes, middle, position);
    else if (position > middle)
        sum_up_above(nodes + middle + 1, (count - 1) / 2, position - middle - 1);
    sum_up(nodes, count);
}

void point_tree_set_room(PointTree *tree, uint32_t number, uint32_t room)
{
    prepare(tree);
    size_t position = tree->positions.items[number];
    tree->nodes.items[position].room = room;
    sum_up_above(tree->nodes.items, tree->nodes.count, position);
}

void point_tree_free(PointTree *tree)
{
    vec_free(&tree->nodes);
    vec_free(&tree->positions);
}
