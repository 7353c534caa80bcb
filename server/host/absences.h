/* server/host/absences.h
 *
 * Keeps the absence table, from which `away` tells a player what has changed. It is saved with
 * snapshots and not journalled, so after a crash an absence counts from the last of those.
 */
#pragma once
#include "host/state.h"

/* As a session joins, before it has a viewer. */
void absence_end(Server *server, const Session *session);
/* As one that has joined goes. */
void absence_begin(Server *server, const Session *session);
/* Notes how things stand for everyone who is connected. */
void absences_note_present(Server *server);
