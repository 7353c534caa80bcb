/* server/host/access/quota.h
 *
 * How much a guest may add to the command log, which is kept whole. Each player, each link and the
 * relay has 24 hours of real time that begin with their first command. docs/hosting.md states the
 * limits.
 */
#pragma once
#include "host/access/access_list.h"

/* A player and the link that they came by. With neither, the relay. */
typedef struct {
    Id player, link;
} QuotaUser;

/* Whether they may log another command. A refusal says when they may. */
bool quota_allows(const World *world, QuotaUser user, Error *error);
/* Counts the rows of command_log from this seq on. A crash forgets at most a thousandth of a
 * player's quota. */
void quota_charge(AccessList *access, QuotaUser user, Id first_seq);
