#include "host/outside.h"
#include "host/access/quota.h"
#include "host/persistence/saving.h"
#include <stdio.h>
#include <string.h>

bool outside_run(Server *server, Player player, const Command *command, Error *error)
{
    World *world = server->town->world;
    Outcome outcome;
    bool relayed = command_has(command, CMD_RELAYED);
    if (!saving_has_room(server, error) || (relayed && !quota_allows(world, (QuotaUser){0}, error)))
        return false;
    Id seq = world->command_log.rows.next_id;
    if (!command_run(world, &server->controls, player, command, &outcome))
        return error_set(error, "%s", outcome.error.text);
    if (relayed)
        quota_charge(&server->access, (QuotaUser){0}, seq);
    saving_record(server);
    return true;
}

static bool can_hold(const Server *server, const char *player)
{
    FOR_EACH (each, &server->sessions) {
        const Session *session = *each;
        if (session->viewer && !session->dismissed && session->role >= ROLE_STEWARD &&
            strcmp(session->name, player) == 0)
            return true;
    }
    return false;
}

static bool find_absent_holder(const Server *server, char name[PLAYER_NAME_SIZE])
{
    const World *world = server->town->world;
    FOR_ROWS (row, &world->carry) {
        if (world->carry.held[row] && !can_hold(server, text_of(world, carry, player, row))) {
            snprintf(name, PLAYER_NAME_SIZE, "%s", text_of(world, carry, player, row));
            return true;
        }
    }
    return false;
}

void outside_release_holds(Server *server)
{
    char name[PLAYER_NAME_SIZE];
    Error error;
    while (find_absent_holder(server, name) &&
           outside_run(server, (Player){name, ROLE_STEWARD}, &(Command){.kind = COMMAND_put_back},
                       &error))
        continue;
}
