/* Which function runs a command of access.def, and those about the town as a whole. */
#include "host/access/hosting_commands.h"
#include <inttypes.h>

bool hosting_set_flag(const Hosting *hosting, const Table *table, bool *flags, Row row, bool value)
{
    if (!hosting->preview) {
        flags[row] = value;
        access_list_note(hosting->access, table, row);
    }
    return true;
}

bool hosting_ping(const Hosting *hosting, const PingCommand *command, Error *error)
{
    (void)command;
    return hosting->online || error_set(error, "ping needs a running server");
}

bool hosting_pause_when_empty(const Hosting *hosting, const PauseWhenEmptyCommand *command,
                              Error *error)
{
    (void)error;
    IdentityTable *identity = &hosting_world(hosting)->identity;
    text_append(hosting->summary, "The town %s while nobody is connected",
                command->on ? "pauses" : "runs on");
    return hosting_set_flag(hosting, &identity->rows, identity->pause_when_empty, 0, command->on);
}

/* Returns the new value. */
static int64_t set_number(const Hosting *hosting, int64_t *setting, int64_t wanted)
{
    if (wanted && !hosting->preview)
        *setting = wanted;
    return wanted ? wanted : *setting;
}

bool hosting_set_quota(const Hosting *hosting, const SetQuotaCommand *command, Error *error)
{
    (void)error;
    SettingTable *setting = &hosting_world(hosting)->setting;
    text_append(hosting->summary,
                "In 24 hours a player may log %" PRId64 " commands and %" PRId64
                " kB, a link %" PRId64 " times that, and the relay %" PRId64 " times",
                set_number(hosting, setting->quota_commands, command->commands),
                set_number(hosting, setting->quota_kb, command->kb),
                set_number(hosting, setting->quota_link, command->link),
                set_number(hosting, setting->quota_relay, command->relay));
    if (!hosting->preview)
        access_list_note(hosting->access, &setting->rows, 0);
    return true;
}

bool hosting_run(const Hosting *hosting, const Command *command, Error *error)
{
    switch (command->kind) {
#define ACCESS_COMMAND(name, ...)                                                                  \
    case COMMAND_##name:                                                                           \
        return hosting_##name(hosting, &command->as.name, error);
#include "protocol/commands.def"
    default:
        abort();
    }
}
