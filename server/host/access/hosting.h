/* server/host/access/hosting.h
 *
 * The commands that are declared by ACCESS_COMMAND, on a running town or a stopped one. The caller
 * checks the role, makes the access list's changes durable together with any commands that they
 * have added to the log, and brings whoever is connected into line with them.
 */
#pragma once
#include "host/access/access_list.h"

typedef struct {
    AccessList *access;
    const char *sender; /* Who gives the command. */
    Id host_link;       /* The link that makes them the host, or 0. */
    const Map *online;  /* Connections by player's id; NULL on a stopped town. */
    Token token;        /* For a new link. */
    bool preview;
    Text *summary;
} Hosting;

bool hosting_run(const Hosting *hosting, const Command *command, Error *error);
