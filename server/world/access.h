/* server/world/access.h
 *
 * Who may use a link in each direction, and who may pass a node. Sets of users are bits: one for
 * each VehicleKind, and ACCESS_FOOT. Nothing else decides who may go where.
 */
#pragma once
#include "world/world.h"

/* What the law says of one direction of a link, whatever its lanes. Zeroed, it is open to all. */
typedef struct {
    uint8_t barred, only_to_reach;
} Rights;

Rights leg_rights(const World *world, Row link, Leg leg);
/* The link must be lifted. */
void leg_set_rights(World *world, Row link, Leg leg, Rights rights);

/* Those who have the right, and a lane or a sidewalk, and fit under its limits. No closure may
 * keep them out. A settled world has the same in each Arm. */
Access leg_access(const World *world, Row link, Leg leg);
/* Those who may use it in one direction or the other. */
uint8_t link_users(const World *world, Row link);
/* Likewise, but for its closures and its limits. */
uint8_t link_lawful_users(const World *world, Row link);

uint8_t node_passers(const World *world, Row node);
/* `name` is such as "bollard", or NULL with ACCESS_ALL for none. Lift the node's links first. */
void node_set_barrier(World *world, Row node, const char *name, uint8_t passers);

/* Those on whom a ban falls. */
uint8_t turn_ban_users(const World *world, Row ban);
void turn_ban_set_users(World *world, Row ban, uint8_t users);
