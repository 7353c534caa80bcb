/* server/command/rail_owners.h
 *
 * Track and stations belong to the player whose firm paid for them, for as long as they have a
 * firm, and are otherwise public. Private to command/.
 */
#pragma once
#include "command/handlers.h"
#include "sim/economy/entrepreneurs.h"
#include <string.h>

/* Of what a deed builds; NULL if it is public. */
static inline const char *rail_owner(const Scene *scene)
{
    return scene->outcome->firm == NO_ROW ? NULL : scene->player.name;
}

/* Whether the payer may remove what has this owner, who may be empty. */
static inline bool rail_check_owner(const World *world, const char *owner, const char *what,
                                    Outcome *outcome)
{
    if (outcome->role == ROLE_HOST || strcmp(owner, outcome->player) == 0)
        return true;
    if (*owner && player_firm(world, owner) != NO_ROW)
        return error_set(&outcome->error, "that %s belongs to %s's firm", what, owner);
    return outcome->firm == NO_ROW ||
           error_set(&outcome->error, "that %s is public, and only a steward may remove it", what);
}
