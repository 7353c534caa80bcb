/* server/host/admission.h
 *
 * The access tables: which links open a town, and who owns each name.
 */
#pragma once
#include "command/command.h"
#include "net/access.h"

/* Adds a token to the town and returns it; only its hash is kept. */
Token admission_issue(World *world, Role role);
/* Every token's, for the caller to free. */
Passes admission_passes(const World *world);
/* In hex. The first call gives the town its id. */
Token admission_town_id(World *world);

/* Checks a name and its key, and records a name that is new. On success `name` holds
 * PLAYER_NAME_SIZE bytes of the name without the spaces round it. */
bool admission_claim(World *world, Role role, const char *wanted, const char *key, char *name,
                     Error *error);
