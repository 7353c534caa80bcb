#include "sim/people/destinations.h"
#include "sim/people/skims.h"

enum {
    TRIES = 4 /* At finding a place that the roads lead to. */
};

typedef struct {
    const World *world;
    Point from;
    double reach_min;
} Chooser;

/* Part of the tree, whose root is its middle. */
typedef struct {
    DestinationNode *nodes;
    size_t count;
} Branch;

double expected_minutes(const World *world, double straight_m, double beyond_m)
{
    const TravelRules *travel = &world->rules->travel;
    double seconds = least(straight_m / travel->walk_m_per_s,
                           straight_m * 3.6 / travel->expected_kmh + travel->car_overhead_s);
    /* A short day shortens the way beyond with it. */
    return seconds / TICK_S / ticks_in(world, 1) +
           beyond_m * 0.06 / world->rules->choice.car_beyond_kmh;
}

double draw_left(double minutes, double reach_min)
{
    double spread = 1 + minutes * minutes / (reach_min * reach_min);
    return 1 / (spread * sqrt(spread));
}

void destinations_offer(Destinations *destinations, const World *world, Destination place)
{
    if (place.draw <= 0)
        return;
    DestinationNode node = {.place = place, .at = building_point(world, place.building)};
    if (place.beyond_m)
        vec_push(&destinations->beyond, node);
    else
        vec_push(&destinations->within, node);
    destinations->arranged = false;
}

static DestinationNode *root_of(Branch branch)
{
    return &branch.nodes[branch.count / 2];
}

static Branch half_of(Branch branch, int side)
{
    size_t middle = branch.count / 2;
    return side ? (Branch){branch.nodes + middle + 1, branch.count - middle - 1}
                : (Branch){branch.nodes, middle};
}

static int compare_at(double first, double second, const DestinationNode *a,
                      const DestinationNode *b)
{
    if (first != second)
        return first < second ? -1 : 1;
    if (a->place.building != b->place.building)
        return a->place.building < b->place.building ? -1 : 1;
    return (a->place.row > b->place.row) - (a->place.row < b->place.row);
}

static int compare_x(const void *first, const void *second)
{
    const DestinationNode *a = first, *b = second;
    return compare_at(a->at.x, b->at.x, a, b);
}

static int compare_y(const void *first, const void *second)
{
    const DestinationNode *a = first, *b = second;
    return compare_at(a->at.y, b->at.y, a, b);
}

static void arrange(Branch branch)
{
    if (!branch.count)
        return;
    Box box = box_around(branch.nodes[0].at, 0);
    double draw = 0, x = 0, y = 0;
    for (const DestinationNode *node = branch.nodes; node < branch.nodes + branch.count; node++) {
        box = box_join(box, box_around(node->at, 0));
        draw += node->place.draw;
        x += node->place.draw * node->at.x;
        y += node->place.draw * node->at.y;
    }
    qsort(branch.nodes, branch.count, sizeof *branch.nodes,
          box.max.x - box.min.x > box.max.y - box.min.y ? compare_x : compare_y);
    DestinationNode *root = root_of(branch);
    root->box = box;
    root->centre = (Point){x / draw, y / draw};
    root->draw = draw;
    arrange(half_of(branch, 0));
    arrange(half_of(branch, 1));
}

static double pull_at(const Chooser *chooser, double straight_m, double beyond_m)
{
    return draw_left(expected_minutes(chooser->world, straight_m, beyond_m), chooser->reach_min);
}

static double pull_of_node(const Chooser *chooser, const DestinationNode *node)
{
    return node->place.draw * pull_at(chooser,
                                      skim_distance_m(chooser->world, chooser->from, node->at),
                                      node->place.beyond_m);
}

/* A branch that is small for its distance is taken as one place. */
static double pull_of_branch(const Chooser *chooser, Branch branch, int depth)
{
    if (!branch.count)
        return 0;
    const DestinationNode *root = root_of(branch);
    double distance_m = point_distance(chooser->from, root->centre),
           across_m = point_distance(root->box.min, root->box.max);
    if (distance_m >= across_m)
        return root->draw *
               pull_at(chooser, skim_distance_m(chooser->world, chooser->from, root->centre), 0);
    if (depth == 0)
        return root->draw * pull_at(chooser, most(distance_m, across_m / 4), 0);
    return pull_of_node(chooser, root) + pull_of_branch(chooser, half_of(branch, 0), depth - 1) +
           pull_of_branch(chooser, half_of(branch, 1), depth - 1);
}

static const Destination *descend(const Chooser *chooser, Branch branch, Luck *luck)
{
    while (branch.count > 1) {
        double low = pull_of_branch(chooser, half_of(branch, 0), 1),
               high = pull_of_branch(chooser, half_of(branch, 1), 1);
        double drawn = luck_share(luck) * (low + high + pull_of_node(chooser, root_of(branch)));
        if (drawn >= low + high)
            break;
        branch = half_of(branch, drawn >= low);
    }
    return branch.count ? &root_of(branch)->place : NULL;
}

const Destination *destinations_choose(Destinations *destinations, const World *world, Row from,
                                       double reach_min, Luck *luck)
{
    Branch tree = {destinations->within.items, destinations->within.count};
    if (!destinations->arranged)
        arrange(tree);
    destinations->arranged = true;
    Chooser chooser = {world, building_point(world, from), reach_min};
    for (int tries = 0; tries < TRIES; tries++) {
        const Destination *chosen = NULL;
        double pulls = destinations->beyond.count ? pull_of_branch(&chooser, tree, 5) : 0;
        FOR_EACH (node, &destinations->beyond) {
            double pull = pull_of_node(&chooser, node);
            pulls += pull;
            chosen = luck_share(luck) * pulls < pull ? &node->place : chosen;
        }
        chosen = chosen ? chosen : descend(&chooser, tree, luck);
        if (!chosen || world->building.region[chosen->building] == world->building.region[from])
            return chosen;
    }
    return NULL;
}

void destinations_free(Destinations *destinations)
{
    vec_free(&destinations->within);
    vec_free(&destinations->beyond);
}
