/* client/terminal/net/identity.h
 *
 * The secret key that owns a name in a town, kept under $XDG_STATE_HOME/borough where only its
 * user can read it. Clients that start together get the same key. A new name gets the key that the
 * town already knows, so that what the host has decided about a player follows them.
 */
#pragma once
#include "common/error.h"

enum {
    IDENTITY_KEY_LENGTH = 64
};

typedef struct {
    char key[IDENTITY_KEY_LENGTH + 1];
} Identity;

/* A random one, stored nowhere. */
Identity identity_new(void);
/* Reads the key, or makes and stores one. After a failure the key is still fit for this run. */
bool identity_load(Identity *identity, const char *town_id, const char *name, Error *error);
