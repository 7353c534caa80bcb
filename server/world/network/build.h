/* server/world/network/build.h
 *
 * The stages that derive the network, in order. Each depends on ids and values alone, so a loaded
 * town gets the network that it was saved with. Private to world/.
 */
#pragma once
#include "world/approaches.h"
#include "world/course.h"

typedef struct {
    World *world;
    Network *network;
    uint8_t *controls; /* By node row, after signals have moved to the junction that they guard. */

    /* Before the edit. Only its indexes hold good, as the tables' rows may have moved. */
    Network old;
    uint32_t *old_steps; /* By link row. */
    bool *undisturbed;   /* By node row: none of its links has been lifted or laid. */

    Map turn_bans; /* See banned_between. */

    uint32_t *chain_was; /* By chain: the same in the old network, or NO_INDEX. */
    bool *junction_kept; /* By junction: its chains and its bans are all as they were. */
    uint32_t *road_was;  /* By road: likewise the same, or NO_INDEX. */
    uint32_t *road_is;   /* The other way round, for those that are kept. */
} Build;

void build_chains(Build *build);
void build_junctions(Build *build);
void trace_bans(Build *build);
void find_kept(Build *build);
void build_roads(Build *build);
void build_turns(Build *build);
void build_banned_runs(Build *build);
bool link_is_slip_road(const World *world, Row link);
void build_controls(Build *build);
void hash_roads(Build *build);

/* By chain: whether a ban by way of other links starts or ends on it. The caller frees the list. */
bool *find_ban_ends(const Build *build);
/* Those whom such a ban keeps from turning from one road into the next. */
uint8_t banned_between(const Build *build, const Road *from, const Road *to);
/* Sets the `lanes` of each of a road's turns. */
void assign_lanes(const Build *build, const Road *road);

/* A road is the same if both of its junctions are. */
static inline bool keeps_turns(const Build *build, const Road *road)
{
    return build->junction_kept[road->to] && build->junction_kept[road->from];
}

/* Between its stop lines. */
static inline double room_m(const Chain *chain)
{
    return chain->length_m - chain->trims_m[0] - chain->trims_m[1];
}

/* The link and leg at the start (0) or end (1) of a road. */
static inline Step road_step(const Network *network, const Road *road, int end)
{
    const Chain *chain = &network->chains.items[road->chain];
    Step step = network->steps
                    .items[chain->first_step + (end != road->backward ? chain->step_count - 1 : 0)];
    step.leg = road->backward ? -step.leg : step.leg;
    return step;
}
