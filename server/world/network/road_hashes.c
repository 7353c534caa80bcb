/* The hashes by which an edit knows the roads that it left alone. */
#include "base/luck.h"
#include "world/network/build.h"
#include <string.h>

/* Of every bit, as an offset may be the very end of its lane. */
static uint64_t fold(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return luck_mix(hash + bits + 1);
}

void hash_roads(Build *build)
{
    Network *network = build->network;
    FOR_EACH (road, &network->roads) {
        if (keeps_turns(build, road))
            continue;
        Point end = build->network->ends.items[road - network->roads.items].end.at;
        uint64_t hash = fold(fold(fold(fold(0, road->key), road->length_m), end.x), end.y);
        hash = fold(fold(hash, road->users), road->only_to_reach);
        for (uint32_t lane = 0; lane < road->lane_count; lane++)
            hash = fold(hash, network->lanes.items[road->first_lane + lane].kind);
        road->shape_hash = (uint32_t)hash;
    }
    FOR_EACH (road, &network->roads) {
        if (keeps_turns(build, road))
            continue;
        uint64_t hash = road->shape_hash;
        for (uint32_t i = 0; i < road->turn_count; i++) {
            const Turn *turn = &network->turns.items[road->first_turn + i];
            hash = fold(fold(fold(hash, turn->length_m), turn->users),
                        network->roads.items[turn->to].shape_hash);
        }
        road->exits_hash = (uint32_t)hash;
    }
}
