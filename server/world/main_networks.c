/* Finds each user's main network: the longest set of links among which they can get from any to
 * any. Nodes that two-way links join are first merged into groups, which leaves Tarjan's search
 * only the one-way links. A barrier ends a set. Turn bans are not looked at. */
#include "base/union_find.h"
#include "world/roads.h"

#define CLOSED UINT32_MAX

typedef struct {
    Row link, from, to;
    uint8_t along, back; /* Who may go that way. */
} Edge;

/* A one-way link, as a way out of a group. */
typedef struct {
    Row from, to;
    uint32_t next; /* One more than the position of the group's next, or 0. */
} Exit;

typedef struct {
    Row group;
    uint32_t order;
} Visit;

typedef struct {
    uint32_t exit; /* One more than the position of the next to follow, or 0. */
    uint32_t low;  /* 0 until it is reached, and CLOSED once it has a set. */
} Group;

typedef struct {
    const World *world;
    VEC(Edge) edges;
    uint8_t *passers; /* By node row, as are the next three. */
    Row *head;        /* Leads to the node that stands for its group, and later for its set. */
    Group *groups;
    double *metres;
    VEC(Exit) exits;
    VEC(Visit) path;
    VEC(Row) open;
    uint32_t visited;
    uint8_t user;
} Search;

static void merge_groups(Search *search)
{
    Row *head = search->head;
    search->exits.count = 0;
    FOR_EACH (edge, &search->edges) {
        uint8_t user = search->user & search->passers[edge->from] & search->passers[edge->to];
        if (user & edge->along & edge->back) {
            Row from = union_find_root(head, edge->from), to = union_find_root(head, edge->to);
            head[from] = head[to] = from < to ? from : to;
        } else if (user & edge->along) {
            vec_push(&search->exits, (Exit){edge->from, edge->to, 0});
        } else if (user & edge->back) {
            vec_push(&search->exits, (Exit){edge->to, edge->from, 0});
        }
    }
    for (uint32_t i = 0; i < search->exits.count; i++) {
        Exit *exit = &search->exits.items[i];
        Row from = union_find_root(head, exit->from);
        *exit = (Exit){from, union_find_root(head, exit->to), search->groups[from].exit};
        search->groups[from].exit = i + 1;
    }
}

static void enter(Search *search, Row group)
{
    search->groups[group].low = ++search->visited;
    vec_push(&search->path, (Visit){group, search->visited});
    vec_push(&search->open, group);
}

static void explore(Search *search, Row start)
{
    Group *groups = search->groups;
    enter(search, start);
    while (search->path.count) {
        Visit visit = search->path.items[search->path.count - 1];
        Group *group = &groups[visit.group];
        const Exit *exit = group->exit ? &search->exits.items[group->exit - 1] : NULL;
        if (exit && !groups[exit->to].low) {
            enter(search, exit->to);
        } else if (exit) {
            if (groups[exit->to].low < group->low)
                group->low = groups[exit->to].low;
            group->exit = exit->next;
        } else {
            search->path.count--;
            while (group->low == visit.order) {
                Row member = search->open.items[--search->open.count];
                search->head[member] = visit.group;
                groups[member].low = CLOSED;
            }
        }
    }
}

/* The set from which the user can go along the link and still get back, or NO_ROW. */
static inline Row set_of(const Search *search, const Edge *edge)
{
    bool from = search->passers[edge->from] & search->user;
    bool to = search->passers[edge->to] & search->user;
    if (!(search->user & (from && to ? edge->along | edge->back : edge->along & edge->back)) ||
        (!from && !to))
        return NO_ROW;
    Row set = search->head[from ? edge->from : edge->to];
    return !to || search->head[edge->to] == set ? set : NO_ROW;
}

/* A link counts once for each of its ends from which it can be entered. */
static Row longest_set(const Search *search)
{
    Row longest = NO_ROW;
    double longest_m = 0;
    FOR_EACH (edge, &search->edges) {
        Row set = set_of(search, edge);
        if (set == NO_ROW)
            continue;
        int ends = !!(search->user & edge->along & search->passers[edge->from]) +
                   !!(search->user & edge->back & search->passers[edge->to]);
        search->metres[set] += ends * search->world->link.length_m[edge->link];
        if (search->metres[set] > longest_m) {
            longest = set;
            longest_m = search->metres[set];
        }
    }
    return longest;
}

static void mark_main_network(Search *search, uint8_t users, uint8_t *main_users)
{
    Row nodes = search->world->node.rows.end;
    search->user = users;
    search->visited = 0;
    for (Row node = 0; node < nodes; node++) {
        search->head[node] = node;
        search->groups[node] = (Group){0};
        search->metres[node] = 0;
    }
    merge_groups(search);
    FOR_EACH (exit, &search->exits) {
        if (!search->groups[exit->from].low)
            explore(search, exit->from);
    }
    for (Row node = 0; node < nodes; node++)
        search->head[node] = union_find_root(search->head, node);
    Row longest = longest_set(search);
    FOR_EACH (edge, &search->edges) {
        if (longest != NO_ROW && set_of(search, edge) == longest)
            main_users[edge->link] |= users;
    }
}

/* Those who are let through and kept out wherever this user is, and so can share a search. */
static uint8_t treated_alike(const bool *occurs, uint8_t user)
{
    unsigned alike = ACCESS_ALL;
    for (unsigned users = 0; users <= UINT8_MAX; users++)
        alike &= !occurs[users] ? alike : users & user ? users : ~users;
    return (uint8_t)alike;
}

void graph_find_main_networks(World *world)
{
    RoadGraph *graph = &world->graph;
    Row nodes = world->node.rows.end;
    Search search = {.world = world,
                     .passers = memory_new(nodes, sizeof(uint8_t)),
                     .head = memory_new(nodes, sizeof(Row)),
                     .groups = memory_new(nodes, sizeof(Group)),
                     .metres = memory_new(nodes, sizeof(double))};
    vec_reserve(&search.edges, world->link.rows.count);
    bool occurs[UINT8_MAX + 1] = {0};
    FOR_ROWS (node, &world->node) {
        occurs[search.passers[node] = node_passers(world, node)] = true;
        Arms arms = graph_arms(graph, node);
        FOR_EACH (arm, &arms) {
            occurs[arm->access.may] = true;
            if (arm->leg > 0)
                vec_push(&search.edges, (Edge){arm->link, node, arm->far_node, arm->access.may,
                                               arm->access_back.may});
        }
    }
    vec_resize(&graph->main_users, world->link.rows.end);
    FOR_EACH (users, &graph->main_users)
        *users = 0;

    for (uint8_t left = ACCESS_ALL; left;) {
        uint8_t users = treated_alike(occurs, left & (uint8_t)-left);
        mark_main_network(&search, users, graph->main_users.items);
        left &= (uint8_t)~users;
    }
    vec_free(&search.edges);
    vec_free(&search.exits);
    vec_free(&search.path);
    vec_free(&search.open);
    free(search.passers);
    free(search.head);
    free(search.groups);
    free(search.metres);
}
