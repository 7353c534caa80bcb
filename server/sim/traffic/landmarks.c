/* The times between every junction and a few on the town's edge. By the triangle inequality
 * they bound the time between any two. */
#include "sim/traffic/router.h"

enum {
    FAR_MS = 1000000000,
    BUCKET_MS = 4096,
    SMALL_TOWN_JUNCTIONS = 5000,
};

/* The junction furthest one way, of those on the town's own roads that are not a mere stub. */
static uint32_t furthest(const World *world, Point direction)
{
    const Network *network = &world->network;
    uint32_t best = 0;
    double best_m = -INFINITY;
    for (uint32_t i = 0; i < network->junctions.count; i++) {
        const Junction *junction = &network->junctions.items[i];
        double reach_m = point_dot(junction->at, direction);
        if (junction->entry_count >= 2 && junction->exit_count >= 2 && reach_m > best_m &&
            world->graph.piece_of.items[junction->node] == world->graph.main_piece) {
            best = i;
            best_m = reach_m;
        }
    }
    return best;
}

typedef struct {
    uint32_t junction, ms;
} Hop;

/* The roads into, or out of, each junction, packed so that they stay in the cache. */
typedef struct {
    uint32_t *first; /* By junction, and one more. */
    Hop *hops;
} Hops;

typedef struct {
    size_t junctions;
    Hops ways[2]; /* Inwards, and outwards. */
    uint32_t landmarks[LANDMARKS];
    int32_t *times_ms; /* For each landmark, to it from every junction, and then from it. */
} LandmarkSearch;

static Hops pack(const Network *network, bool inwards)
{
    Hops packed = {memory_new(network->junctions.count + 1, sizeof *packed.first),
                   memory_new(network->roads.count, sizeof *packed.hops)};
    uint32_t size = 0;
    for (size_t at = 0; at < network->junctions.count; at++) {
        const Junction *junction = &network->junctions.items[at];
        for (uint32_t i = 0; i < (inwards ? junction->entry_count : junction->exit_count); i++) {
            const Road *road =
                &network->roads.items[inwards ? network->entries.items[junction->first_entry + i]
                                              : junction->first_exit + i];
            uint64_t ms = (uint64_t)road->least_turn_ms + road->usual_ms + road->delay_ms;
            packed.hops[size++] =
                (Hop){inwards ? road->from : road->to, ms < FAR_MS ? (uint32_t)ms : FAR_MS};
        }
        packed.first[at + 1] = size;
    }
    return packed;
}

/* Junctions to visit, listed by their time to within a few seconds, which is cheaper than a heap.
 * One that is then reached sooner is just visited again. */
typedef struct {
    uint32_t junction, ms;
    uint32_t next; /* One more than a position, as are the firsts. */
} Visit;

typedef struct {
    VEC(uint32_t) firsts;
    VEC(Visit) visits;
} Agenda;

static inline void plan_visit(Agenda *agenda, uint32_t junction, uint32_t ms)
{
    while (agenda->firsts.count <= ms / BUCKET_MS)
        vec_push(&agenda->firsts, 0);
    uint32_t *first = &agenda->firsts.items[ms / BUCKET_MS];
    vec_push(&agenda->visits, (Visit){junction, ms, *first});
    *first = (uint32_t)agenda->visits.count;
}

static void spread(Hops ways, uint32_t landmark, int32_t *times_ms)
{
    Agenda agenda = {0};
    times_ms[landmark] = 0;
    plan_visit(&agenda, landmark, 0);
    for (size_t bucket = 0; bucket < agenda.firsts.count; bucket++) {
        while (agenda.firsts.items[bucket]) {
            Visit visit = agenda.visits.items[agenda.firsts.items[bucket] - 1];
            agenda.firsts.items[bucket] = visit.next;
            if (visit.ms != (uint32_t)times_ms[visit.junction])
                continue;
            for (uint32_t i = ways.first[visit.junction]; i < ways.first[visit.junction + 1]; i++) {
                Hop hop = ways.hops[i];
                if (visit.ms + hop.ms < (uint32_t)times_ms[hop.junction]) {
                    times_ms[hop.junction] = (int32_t)(visit.ms + hop.ms);
                    plan_visit(&agenda, hop.junction, visit.ms + hop.ms);
                }
            }
        }
    }
    vec_free(&agenda.firsts);
    vec_free(&agenda.visits);
}

static void spread_some(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    const LandmarkSearch *search = context;
    for (size_t slot = begin; slot < end; slot++) {
        int32_t *times_ms = search->times_ms + slot * search->junctions;
        for (size_t i = 0; i < search->junctions; i++)
            times_ms[i] = FAR_MS;
        spread(search->ways[slot % 2], search->landmarks[slot / 2], times_ms);
    }
}

void router_prepare(World *world, Pool *pool)
{
    static const Point ways[LANDMARKS] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1},
                                          {1, 0}, {0, 1},  {-1, 0},  {0, -1}};
    Network *network = &world->network;
    size_t junctions = network->junctions.count;
    if (network->landmark_times.count == junctions)
        return;
    /* In a small town, searches are too short to repay them all. */
    bool small = junctions < SMALL_TOWN_JUNCTIONS;
    size_t slots = small ? LANDMARKS : 2 * LANDMARKS;
    LandmarkSearch search = {junctions,
                             {pack(network, true), pack(network, false)},
                             .times_ms = memory_new(slots * junctions, sizeof(int32_t))};
    for (size_t i = 0; i < slots / 2; i++)
        search.landmarks[i] = furthest(world, ways[i]);
    pool_run(small ? NULL : pool, slots, 1, spread_some, &search);

    vec_resize(&network->landmark_times, junctions);
    for (size_t i = 0; i < junctions; i++) {
        network->landmark_times.items[i] = (LandmarkTimes){0};
        for (size_t slot = 0; slot < slots; slot++)
            network->landmark_times.items[i].ms[slot] =
                search.times_ms[slot * junctions + i] * (slot % 2 ? -1 : 1);
    }
    free(search.times_ms);
    for (size_t i = 0; i < COUNT_OF(search.ways); i++) {
        free(search.ways[i].first);
        free(search.ways[i].hops);
    }
}
