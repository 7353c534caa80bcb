#include "base/strong_sets.h"

#define CLOSED UINT32_MAX

/* Merged vertices, under the number of their root. */
typedef struct {
    uint32_t arc; /* One more than the position of the next to follow, or 0. */
    uint32_t low; /* 0 until it is reached, and CLOSED once it has a set. */
} Group;

typedef struct {
    uint32_t group, order;
} Visit;

typedef struct {
    StrongSets *sets;
    Group *groups;
    VEC(Visit) path;
    VEC(uint32_t) open;
    uint32_t visited;
} Search;

void strong_sets_begin(StrongSets *sets, uint32_t vertices)
{
    sets->arcs.count = 0;
    vec_resize(&sets->set, vertices);
    for (uint32_t vertex = 0; vertex < vertices; vertex++)
        sets->set.items[vertex] = vertex;
}

static void enter(Search *search, uint32_t group)
{
    search->groups[group].low = ++search->visited;
    vec_push(&search->path, (Visit){group, search->visited});
    vec_push(&search->open, group);
}

static void explore(Search *search, uint32_t start)
{
    Group *groups = search->groups;
    enter(search, start);
    while (search->path.count) {
        Visit visit = search->path.items[search->path.count - 1];
        Group *group = &groups[visit.group];
        const OneWayArc *arc = group->arc ? &search->sets->arcs.items[group->arc - 1] : NULL;
        if (arc && !groups[arc->to].low) {
            enter(search, arc->to);
        } else if (arc) {
            if (groups[arc->to].low < group->low)
                group->low = groups[arc->to].low;
            group->arc = arc->next;
        } else {
            search->path.count--;
            while (group->low == visit.order) {
                uint32_t member = search->open.items[--search->open.count];
                search->sets->set.items[member] = visit.group;
                groups[member].low = CLOSED;
            }
        }
    }
}

void strong_sets_find(StrongSets *sets)
{
    uint32_t *set = sets->set.items;
    Search search = {sets, memory_new(sets->set.count, sizeof(Group)), .visited = 0};
    for (uint32_t i = 0; i < sets->arcs.count; i++) {
        OneWayArc *arc = &sets->arcs.items[i];
        uint32_t from = union_find_root(set, arc->from);
        *arc = (OneWayArc){from, union_find_root(set, arc->to), search.groups[from].arc};
        search.groups[from].arc = i + 1;
    }
    FOR_EACH (arc, &sets->arcs) {
        if (!search.groups[arc->from].low)
            explore(&search, arc->from);
    }
    for (uint32_t vertex = 0; vertex < sets->set.count; vertex++)
        set[vertex] = union_find_root(set, vertex);
    free(search.groups);
    vec_free(&search.path);
    vec_free(&search.open);
}

void strong_sets_free(StrongSets *sets)
{
    vec_free(&sets->set);
    vec_free(&sets->arcs);
}
