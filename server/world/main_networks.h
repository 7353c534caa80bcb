/* server/world/main_networks.h
 *
 * A user's *network* is a set of links among which they can get from any to any, and their main one
 * is the longest. It heeds rights, lanes, closures, barriers and banned turns, but not bans by way
 * of another link. Anyone may turn round at a node, unless that is banned. Needs the graph's arms.
 */
#pragma once
#include "world/world.h"

/* Who would use a link, in place of those who do. */
typedef struct {
    Row link;
    uint8_t users[2]; /* Towards its to_node, and back. */
} LinkTrial;

typedef VEC(LinkTrial) LinkTrials;

/* Fills a list by link row with the users in whose main network each is. */
void main_networks_find(const World *world, const LinkTrials *trials, uint8_t *users);
/* Likewise for one user's network that has this link, if any has. */
void network_find_round(const World *world, const LinkTrials *trials, uint8_t user, Row link,
                        uint8_t *users);
