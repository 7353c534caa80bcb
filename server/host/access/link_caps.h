/* server/host/access/link_caps.h
 *
 * The host's caps on the districts and the stakes that the names of one link may take. They are
 * checked before a command is given, and never in a replay, which has no links.
 */
#pragma once
#include "host/access/access_list.h"

/* For a guest, by their row of player. A name counts with the link that it first came by. */
bool link_caps_allow(const AccessList *access, Row player, const Command *command, Error *error);
/* A link's row of link_cap, or NO_ROW. */
Row link_cap_of(const World *world, Id link);
