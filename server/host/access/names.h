/* server/host/access/names.h
 *
 * What makes a player's name, and when two are the same to the eye.
 */
#pragma once
#include "protocol/commands.h"

/* Checks a name, and fills PLAYER_NAME_SIZE bytes with it, less the spaces round it. */
bool name_tidy(const char *wanted, char *name, Error *error);
/* Equal for names that differ only in case, Unicode form, spacing or invisible characters. */
uint64_t name_likeness(const char *name);
/* Whether it looks like the name that only a host link opens. */
bool name_is_host(const char *name);
