#include "world/main_networks.h"
#include "base/strong_sets.h"
#include "world/roads.h"
#include <string.h>

#define NO_SET UINT32_MAX

/* A link, whose first direction is towards its to_node. A node is one vertex unless it has a
 * barrier or a ban; then each of its arms has one for coming and one for going. */
typedef struct {
    uint32_t start[2], end[2];
    uint8_t users[2];
} Edge;

/* A way through such a node. */
typedef struct {
    uint32_t from, to;
    uint8_t users;
} Passage;

typedef struct {
    const World *world;
    Edge *edges; /* By link row. */
    VEC(Passage) passages;
    uint32_t vertices;
    StrongSets sets;
} Search;

/* The users, by the arm that they come by and the next link. It marks the nodes that have any. */
static Map list_bans(const World *world, bool *has_bans)
{
    const TurnBanTable *ban = &world->turn_ban;
    Map bans = {0};
    FOR_ROWS (row, ban) {
        if (ban->via[row].size)
            continue;
        Leg arm = (Leg)ban->from_link[row];
        if (world->link.from_node[table_row(&world->link.rows, (Id)arm)] != ban->node[row])
            arm = -arm;
        uint64_t key = map_key((uint32_t)arm, ban->to_link[row]);
        map_set(&bans, key, map_get(&bans, key) | turn_ban_users(world, row));
        has_bans[table_row(&world->node.rows, ban->node[row])] = true;
    }
    return bans;
}

static void add_passages(Search *search, Arms arms, uint8_t passers, const Map *bans)
{
    for (uint32_t in = 0; in < arms.count; in++) {
        for (uint32_t out = 0; out < arms.count; out++) {
            uint32_t banned =
                map_get(bans, map_key((uint32_t)arms.items[in].leg, leg_link(arms.items[out].leg)));
            vec_push(&search->passages,
                     (Passage){search->vertices + 2 * in + 1, search->vertices + 2 * out,
                               (uint8_t)((in == out ? ACCESS_ALL : passers) & ~banned)});
        }
    }
    search->vertices += 2 * (uint32_t)arms.count;
}

static Search search_new(const World *world, const LinkTrials *trials)
{
    Search search = {world, memory_new(world->link.rows.end, sizeof(Edge)),
                     .vertices = world->node.rows.end};
    bool *has_bans = memory_new(world->node.rows.end, sizeof *has_bans);
    Map bans = list_bans(world, has_bans);
    FOR_ROWS (node, &world->node) {
        Arms arms = graph_arms(&world->graph, node);
        uint8_t passers = node_passers(world, node);
        bool split = has_bans[node] || passers != ACCESS_ALL;
        for (uint32_t i = 0; i < arms.count; i++) {
            Edge *edge = &search.edges[arms.items[i].link];
            bool back = arms.items[i].leg < 0;
            edge->start[back] = split ? search.vertices + 2 * i : node;
            edge->end[!back] = edge->start[back] + split;
            edge->users[back] = arms.items[i].access.may;
        }
        if (split)
            add_passages(&search, arms, passers, &bans);
    }
    FOR_EACH (trial, trials)
        memcpy(search.edges[trial->link].users, trial->users, sizeof trial->users);
    map_free(&bans);
    free(has_bans);
    return search;
}

static void search_free(Search *search)
{
    free(search->edges);
    vec_free(&search->passages);
    strong_sets_free(&search->sets);
}

static void find_sets(Search *search, uint8_t user)
{
    StrongSets *sets = &search->sets;
    strong_sets_begin(sets, search->vertices);
    const Edge *beyond = search->edges + search->world->link.rows.end;
    for (const Edge *edge = search->edges; edge < beyond; edge++) {
        if (user & edge->users[0] & edge->users[1] && edge->start[0] == edge->end[1] &&
            edge->start[1] == edge->end[0]) {
            strong_sets_add_both_ways(sets, edge->start[0], edge->end[0]);
            continue;
        }
        for (int back = 0; back < 2; back++) {
            if (user & edge->users[back])
                strong_sets_add_arc(sets, edge->start[back], edge->end[back]);
        }
    }
    FOR_EACH (passage, &search->passages) {
        if (user & passage->users)
            strong_sets_add_arc(sets, passage->from, passage->to);
    }
    strong_sets_find(sets);
}

/* The set from which the user can take a link this way and still get back, or NO_SET. */
static inline uint32_t set_of(const Search *search, uint8_t user, Row link, int back)
{
    const Edge *edge = &search->edges[link];
    const uint32_t *set = search->sets.set.items;
    return user & edge->users[back] && set[edge->start[back]] == set[edge->end[back]]
               ? set[edge->end[back]]
               : NO_SET;
}

/* A link counts once for each direction. */
static uint32_t longest_set(const Search *search, uint8_t user)
{
    const LinkTable *links = &search->world->link;
    uint64_t *metres = memory_new(search->vertices, sizeof *metres), longest_m = 0;
    uint32_t longest = NO_SET;
    for (Row link = 0; link < links->rows.end; link++) {
        for (int back = 0; back < 2; back++) {
            uint32_t set = set_of(search, user, link, back);
            if (set != NO_SET && (metres[set] += (uint32_t)links->length_m[link] + 1) > longest_m) {
                longest = set;
                longest_m = metres[set];
            }
        }
    }
    free(metres);
    return longest;
}

static void mark_set(const Search *search, uint8_t user, uint32_t set, uint8_t *users)
{
    for (Row link = 0, end = search->world->link.rows.end; set != NO_SET && link < end; link++) {
        if (set_of(search, user, link, 0) == set || set_of(search, user, link, 1) == set)
            users[link] |= user;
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

void main_networks_find(const World *world, const LinkTrials *trials, uint8_t *users)
{
    Search search = search_new(world, trials);
    bool occurs[UINT8_MAX + 1] = {0};
    for (Row link = 0; link < world->link.rows.end; link++) {
        occurs[search.edges[link].users[0]] = occurs[search.edges[link].users[1]] = true;
        users[link] = 0;
    }
    FOR_EACH (passage, &search.passages)
        occurs[passage->users] = true;
    for (uint8_t left = ACCESS_ALL; left;) {
        uint8_t alike = treated_alike(occurs, left & (uint8_t)-left);
        find_sets(&search, alike);
        mark_set(&search, alike, longest_set(&search, alike), users);
        left &= (uint8_t)~alike;
    }
    search_free(&search);
}

void network_find_round(const World *world, const LinkTrials *trials, uint8_t user, Row link,
                        uint8_t *users)
{
    Search search = search_new(world, trials);
    memset(users, 0, world->link.rows.end);
    find_sets(&search, user);
    uint32_t along = set_of(&search, user, link, 0);
    mark_set(&search, user, along == NO_SET ? set_of(&search, user, link, 1) : along, users);
    search_free(&search);
}
