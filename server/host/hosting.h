/* server/host/hosting.h
 *
 * The host's commands of protocol/commands/access.def, as far as they concern the access tables,
 * on a running town or a stopped one. The caller checks the role, makes the roster's changes
 * durable, and brings whoever is connected into line with them.
 */
#pragma once
#include "host/roster.h"

typedef struct {
    Roster *roster;
    const char *host;  /* Who gives the command. */
    Id host_link;      /* The link that makes them the host, or 0. */
    const Map *online; /* Connections by player's id; NULL on a stopped town. */
    Token token;       /* For the link that `invite` makes. */
    bool preview;
    Text *summary;
} Hosting;

/* Whether access.def declares it. */
bool is_hosting(const Command *command);
bool hosting_only_lists(const Command *command);
bool hosting_run(const Hosting *hosting, const Command *command, Error *error);

void hosting_list_links(const Hosting *hosting);
void hosting_list_players(const Hosting *hosting);
