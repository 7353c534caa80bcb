/* Finds each user's main network: the longest set of links among which they can get from any to
 * any, by Tarjan's search over the nodes. A barrier ends it. Turn bans are not looked at. */
#include "world/roads.h"

#define CLOSED UINT32_MAX

typedef struct {
    Row node;
    uint32_t order, next_arm;
} Visit;

typedef struct {
    const World *world;
    const uint8_t *passers; /* By node row, as are the next two. */
    uint32_t *low;          /* 0 until it is reached, and CLOSED once it has a set. */
    uint32_t *set;          /* One more than the node that heads its set; 0 at a barrier. */
    VEC(Visit) path;
    VEC(Row) open;
    uint32_t visited;
    uint8_t user;
} Search;

static void enter(Search *search, Row node)
{
    search->low[node] = ++search->visited;
    vec_push(&search->path, (Visit){node, search->visited, 0});
    vec_push(&search->open, node);
}

static void explore(Search *search, Row start)
{
    uint32_t *low = search->low;
    enter(search, start);
    while (search->path.count) {
        Visit *visit = &search->path.items[search->path.count - 1];
        Arms arms = graph_arms(&search->world->graph, visit->node);
        for (; visit->next_arm < arms.count; visit->next_arm++) {
            const Arm *arm = &arms.items[visit->next_arm];
            if (!(arm->access.may & search->user))
                continue;
            if (!low[arm->far_node])
                break;
            if (low[arm->far_node] < low[visit->node])
                low[visit->node] = low[arm->far_node];
        }
        if (visit->next_arm < arms.count) {
            enter(search, arms.items[visit->next_arm].far_node);
            continue;
        }
        search->path.count--;
        while (low[visit->node] == visit->order) {
            Row member = search->open.items[--search->open.count];
            search->set[member] = visit->node + 1;
            low[member] = CLOSED;
        }
    }
}

/* Whether the user can go along it and still get back to its node. */
static bool stays_in_set(const Search *search, Row node, const Arm *arm)
{
    uint32_t beyond = search->set[arm->far_node];
    return arm->access.may & search->user &&
           (beyond ? beyond == search->set[node] : arm->access_back.may & search->user);
}

static uint32_t longest_set(const Search *search)
{
    const World *world = search->world;
    double *metres = memory_new(world->node.rows.end + 1, sizeof *metres);
    uint32_t longest = 0;
    FOR_ROWS (node, &world->node) {
        uint32_t set = search->set[node];
        Arms arms = set ? graph_arms(&world->graph, node) : (Arms){0};
        FOR_EACH (arm, &arms)
            metres[set] += stays_in_set(search, node, arm) ? world->link.length_m[arm->link] : 0;
        longest = metres[set] > metres[longest] ? set : longest;
    }
    free(metres);
    return longest;
}

static void mark_main_network(Search *search, uint8_t users, uint8_t *main_users)
{
    const World *world = search->world;
    search->user = users;
    search->visited = 0;
    FOR_ROWS (node, &world->node) {
        search->low[node] = search->passers[node] & users ? 0 : CLOSED;
        search->set[node] = 0;
    }
    FOR_ROWS (node, &world->node) {
        if (!search->low[node])
            explore(search, node);
    }
    uint32_t longest = longest_set(search);
    FOR_ROWS (node, &world->node) {
        Arms arms =
            longest && search->set[node] == longest ? graph_arms(&world->graph, node) : (Arms){0};
        FOR_EACH (arm, &arms)
            main_users[arm->link] |= stays_in_set(search, node, arm) ? users : 0;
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
    uint8_t *passers = memory_new(nodes, sizeof *passers);
    bool occurs[UINT8_MAX + 1] = {0};
    FOR_ROWS (node, &world->node)
        occurs[passers[node] = node_passers(world, node)] = true;
    FOR_EACH (arm, &graph->arms)
        occurs[arm->access.may] = true;
    vec_resize(&graph->main_users, world->link.rows.end);
    FOR_EACH (users, &graph->main_users)
        *users = 0;

    Search search = {world, passers, memory_new(nodes, sizeof(uint32_t)),
                     memory_new(nodes, sizeof(uint32_t)), .visited = 0};
    for (uint8_t left = ACCESS_ALL; left;) {
        uint8_t users = treated_alike(occurs, left & (uint8_t)-left);
        mark_main_network(&search, users, graph->main_users.items);
        left &= (uint8_t)~users;
    }
    vec_free(&search.path);
    vec_free(&search.open);
    free(search.low);
    free(search.set);
    free(passers);
}
