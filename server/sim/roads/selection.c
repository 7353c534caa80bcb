#include "sim/roads/selection.h"
#include <string.h>

/* A path is picked only where it is this much nearer than any road. */
#define PATH_HANDICAP_M 6.0

/* Sets of classes have a bit for each RoadKind. */
enum {
    ALL_CLASSES = (1 << ROAD_KINDS) - 1,
    PUBLIC_ROADS = (2 << ROAD_LIVING_STREET) - 1,
    ALL_BUT_PATHS = (1 << ROAD_CYCLEWAY) - 1,
};

void selection_add(Selection *selection, Part part)
{
    vec_push(selection, part);
    selection->length_m += part_length_m(&part);
}

Segment part_segment(const World *world, const Part *part)
{
    return (Segment){link_point(world, part->link, part->from_m),
                     link_point(world, part->link, part->to_m)};
}

Point selection_heading(const World *world, const Selection *selection)
{
    Point sum = {0, 0};
    FOR_EACH (part, selection) {
        Segment line = part_segment(world, part);
        sum = point_step(sum, point_sub(line.b, line.a), part->ahead);
    }
    return sum;
}

/* By its class and not by its lanes, so that a run is the same once it has been restyled. */
static int standing_of(const World *world, Row link)
{
    RoadKind kind = world->link.kind[link];
    return road_kind_is_public(kind) || kind == ROAD_BUSWAY ? 2 : !link_is_path(world, link);
}

/* Round a bend, whatever the way becomes there, or past ways of less standing; or NULL. */
static const Arm *way_on(const World *world, const Arm *arm, int standing)
{
    Arms arms = graph_arms(&world->graph, arm->far_node);
    if (arms.count == 2)
        return &arms.items[arms.items[0].link == arm->link];
    const Arm *next = NULL;
    int others = 0;
    FOR_EACH (other, &arms) {
        if (other->link != arm->link && standing_of(world, other->link) >= standing) {
            next = other;
            others++;
        }
    }
    return others == 1 && standing_of(world, arm->link) >= standing ? next : NULL;
}

/* Goes on from one end of the first link. Returns whether that led round to its other end. */
static bool extend(const World *world, Selection *run, int ahead)
{
    Row first = run->items[0].link;
    const Arm *arm =
        graph_arms(&world->graph, row_of(world, node, leg_start_node(world, first, ahead))).items;
    while (arm->link != first)
        arm++;
    for (int standing = standing_of(world, first); (arm = way_on(world, arm, standing));) {
        if (arm->link == first)
            return true;
        if (run->count > SELECTION_LINKS_MAX)
            break;
        selection_add(run, whole_link(world, arm->link, arm->leg > 0 ? ahead : -ahead));
    }
    return false;
}

Selection selection_of_run(const World *world, Row link)
{
    Selection run = {0};
    selection_add(&run, whole_link(world, link, 1));
    if (!extend(world, &run, 1))
        extend(world, &run, -1);
    return run;
}

typedef struct {
    const World *world;
    const bool *allowed;
} Picking;

static double to_pick(const void *context, uint32_t id, Point from)
{
    const Picking *picking = context;
    Row link = row_of(picking->world, link, id);
    if (picking->allowed && !picking->allowed[link])
        return INFINITY;
    return link_distance(picking->world, id, from) +
           (link_is_path(picking->world, link) ? PATH_HANDICAP_M : 0);
}

bool link_find_at(const World *world, const bool *allowed, Point at, Row *link, Error *error)
{
    *link = find_of(world, link,
                    grid_nearest(&world->link_grid, at, SELECTION_REACH_M, to_pick,
                                 &(Picking){world, allowed}));
    return *link != NO_ROW || error_set(error, "there is no %sroad within %.0f m of %.0f,%.0f",
                                        allowed ? "such " : "", SELECTION_REACH_M, at.x, at.y);
}

/* Leaves 0 if none is named. */
static bool parse_classes(const char *text, unsigned *classes, Error *error)
{
    char *copy = text_format("%s", text), *rest;
    bool ok = true;
    *classes = 0;
    for (char *word = strtok_r(copy, ", ", &rest); ok && word; word = strtok_r(NULL, ", ", &rest)) {
        int kind = 0;
        bool all = strcasecmp(word, "all") == 0;
        ok = all || enum_parse(&enum_road_kind, word, &kind, error);
        *classes |= all ? ALL_CLASSES : 1u << kind;
    }
    free(copy);
    return ok || error_context(error, "classes");
}

/* With none asked for, it keeps the usual ones, unless that would leave nothing. */
static void keep_classes(const World *world, RowList *links, unsigned asked, unsigned usual)
{
    unsigned present = 0;
    FOR_EACH (link, links)
        present |= 1u << world->link.kind[*link];
    unsigned classes = asked ? asked : present & usual ? usual : ALL_CLASSES;
    size_t kept = 0;
    FOR_EACH (link, links) {
        if (classes >> world->link.kind[*link] & 1)
            links->items[kept++] = *link;
    }
    links->count = kept;
}

/* By row, for the caller to free. */
static bool *flags_of(const World *world, const RowList *links)
{
    bool *flags = memory_new(world->link.rows.end, sizeof *flags);
    FOR_EACH (link, links)
        flags[*link] = true;
    return flags;
}

static void keep_within(const World *world, Points area, RowList *links)
{
    Box box = ring_box(area);
    size_t kept = 0;
    FOR_EACH (link, links) {
        Point middle = segment_at(link_segment(world, *link), 0.5);
        if (boxes_touch(box, box_around(middle, 0)) &&
            (area.count == 2 || ring_contains(area, middle)))
            links->items[kept++] = *link;
    }
    links->count = kept;
}

/* Giving loose links a direction, by walking them from one end. */
typedef struct {
    const World *world;
    bool *left; /* By link row. */
    VEC(Row) nodes;
    Selection *selection;
} Walk;

/* The arms that are still to be walked: how many, and the first. */
static size_t arms_left(const Walk *walk, Row node, const Arm **first)
{
    Arms arms = graph_arms(&walk->world->graph, node);
    size_t count = 0;
    FOR_EACH (arm, &arms) {
        if (walk->left[arm->link] && count++ == 0)
            *first = arm;
    }
    return count;
}

/* Each branch is followed to its end before the next, so that a ring runs one way round. */
static void walk_from(Walk *walk, Row start)
{
    walk->nodes.count = 0;
    vec_push(&walk->nodes, start);
    for (size_t i = 0; i < walk->nodes.count; i++) {
        for (const Arm *arm; arms_left(walk, walk->nodes.items[i], &arm);) {
            Row node;
            do {
                walk->left[arm->link] = false;
                selection_add(walk->selection,
                              whole_link(walk->world, arm->link, arm->leg > 0 ? 1 : -1));
                node = arm->far_node;
            } while (arms_left(walk, node, &arm) == 1);
            vec_push(&walk->nodes, node);
        }
    }
}

/* Forward is from the western end, or from the southern if the links reach further that way. */
static void add_in_order(const World *world, const RowList *links, Selection *selection)
{
    Walk walk = {world, flags_of(world, links), .selection = selection};
    Box box = EMPTY_BOX;
    FOR_EACH (link, links)
        box = box_join(box, segment_box(link_segment(world, *link)));
    Point size = point_sub(box.max, box.min), axis = {size.x >= size.y, size.x < size.y};
    Heap starts = {0};
    FOR_EACH (link, links) {
        for (Leg leg = -1; leg <= 1; leg += 2) {
            Row node = row_of(world, node, leg_end_node(world, *link, leg));
            const Arm *arm;
            double along_m = point_dot(point_sub(node_point(world, node), box.min), axis);
            heap_push(&starts, map_key(arms_left(&walk, node, &arm) > 1, (uint32_t)(along_m * 100)),
                      node);
        }
    }
    while (starts.count)
        walk_from(&walk, heap_pop(&starts).value);
    vec_free(&starts);
    vec_free(&walk.nodes);
    free(walk.left);
}

static bool check_size(size_t links, Error *error)
{
    return links <= SELECTION_LINKS_MAX ||
           error_set(error, "that is %zu links, and the limit is %d at a time; take it in parts",
                     links, SELECTION_LINKS_MAX);
}

static bool find_links(const World *world, const Selector *selector, Selection *selection,
                       Error *error)
{
    unsigned classes;
    RowList links = {0};
    bool named = *selector->street || selector->near.count;
    bool ok = parse_classes(selector->classes, &classes, error) &&
              (!named || street_find(world, selector->street, selector->near,
                                     !selector->near.count &&
                                         (selector->between.count || selector->area.count),
                                     &links, error));
    if (!named) {
        FOR_ROWS (link, &world->link)
            vec_push(&links, link);
    }
    if (selector->area.count)
        keep_within(world, selector->area, &links);
    keep_classes(world, &links, classes,
                 selector->between.count ? ALL_CLASSES
                 : named                 ? ALL_BUT_PATHS
                                         : PUBLIC_ROADS);
    ok = ok &&
         (links.count || error_set(error, "there is no %sroad %s", named || classes ? "such " : "",
                                   selector->area.count ? "in that area" : "there"));
    if (ok && selector->between.count) {
        bool *allowed = named || classes ? flags_of(world, &links) : NULL;
        Segment ends = {selector->between.items[0], selector->between.items[1]};
        ok = stretch_find(world, allowed, ends, selection, error);
        free(allowed);
    } else if (ok && (ok = check_size(links.count, error))) {
        add_in_order(world, &links, selection);
    }
    vec_free(&links);
    selection->spreads = true;
    return ok;
}

static bool find_one(const World *world, const Selector *selector, Selection *selection,
                     Error *error)
{
    Row link = find_of(world, link, selector->link);
    if (selector->at.count && !link_find_at(world, NULL, selector->at.items[0], &link, error))
        return false;
    if (link == NO_ROW)
        return error_set(error, "there is no link %u", (Id)selector->link);
    if (selector->whole)
        *selection = selection_of_run(world, link);
    else
        selection_add(selection, whole_link(world, link, 1));
    return true;
}

static void find_name(const World *world, Selection *selection)
{
    const char *name = text_of(world, link, name, selection->items[0].link);
    FOR_EACH (part, selection)
        name = strcmp(name, text_of(world, link, name, part->link)) == 0 ? name : "";
    text_clean(selection->name, sizeof selection->name, *name ? name : "road");
}

bool selection_find(const World *world, const Selector *selector, Selection *selection,
                    Error *error)
{
    *selection = (Selection){0};
    bool spreads = selector_spreads(selector);
    int ways = (selector->link != 0) + (selector->at.count != 0) + spreads;
    if (ways == 0)
        return error_set(error, "say which road, with street, between, area, at or link");
    if (ways > 1 || (selector->between.count && selector->area.count))
        return error_set(error, "give just one of link, at, street, between and area; a street "
                                "may go with one of the last two");
    if (selector->between.count == 1 || selector->area.count == 1)
        return error_set(error, "%s needs two points%s, as in \"0,0;120,-35\"",
                         selector->area.count ? "area" : "between",
                         selector->area.count ? " or more" : "");
    if (!spreads && *selector->classes)
        return error_set(error, "classes goes with street, between or area");
    if (!(spreads ? find_links : find_one)(world, selector, selection, error) ||
        !check_size(selection->count, error))
        return false;
    find_name(world, selection);
    return true;
}
