/* server/host/relay/options.h
 *
 * Which Redis servers a town is attached to, as `borough serve` is told.
 */
#pragma once
#include "common/error.h"
#include <stddef.h>

enum {
    RELAYS_MAX = 16,
    RELAY_NAME_MAX = 64,
    RELAY_NAME_SIZE = RELAY_NAME_MAX * 4 + 1,
};

typedef struct {
    char host[256], user[256], password[512]; /* The last two may be empty. */
    int port;
    char space[RELAY_NAME_MAX + 1]; /* The namespace. */
    bool arena, system;
} RelayOptions;

typedef struct {
    size_t count;
    RelayOptions items[RELAYS_MAX];
} RelayList;

/* `role` is arena, system or both. No error repeats a password. */
bool relay_list_add(RelayList *list, const char *url, const char *space, const char *role,
                    Error *error);
