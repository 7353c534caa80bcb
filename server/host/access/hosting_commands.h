/* server/host/access/hosting_commands.h
 *
 * A function for each ACCESS_COMMAND, and what they share. Private to hosting*.c.
 */
#pragma once
#include "host/access/hosting.h"

#define ACCESS_COMMAND(name, Type, ...)                                                            \
    bool hosting_##name(const Hosting *hosting, const Type##Command *command, Error *error);
#include "protocol/commands.def"

static inline World *hosting_world(const Hosting *hosting)
{
    return hosting->access->town->world;
}

/* These change nothing in a preview. The first returns true. */
bool hosting_set_flag(const Hosting *hosting, const Table *table, bool *flags, Row row, bool value);
void hosting_revoke_personal_links(const Hosting *hosting, Row player);
