/* server/host/access/keys.h
 *
 * Which keys open which names. A name has its owner's first key, and those that personal links have
 * added. One key may open several names, which are then aliases of each other.
 */
#pragma once
#include "host/access/access_list.h"

typedef VEC(Row) PlayerRows;

bool key_opens(const World *world, const SecretHash *key, Row player);
/* The names that a key opens. The caller frees them. */
PlayerRows key_names(const World *world, const SecretHash *key);
/* The player, and then each other name that one of their keys opens. The caller frees them. */
PlayerRows key_aliases(const World *world, Row player);

/* Records that a key has been used for a name, which it opens from then on. */
void key_use(AccessList *access, const SecretHash *key, Row player);
/* Leaves a name with no key. The caller notes the player's row. */
void key_forget_all(AccessList *access, Row player);
