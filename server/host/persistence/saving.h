/* server/host/persistence/saving.h
 *
 * The simulation thread's side of the journal and the snapshots. It acknowledges a command once
 * that is safe on disk.
 */
#pragma once
#include "host/state.h"

/* A trouble with the disk that is fit for guests to know, or empty. The log has its cause. */
const char *saving_warning(const Server *server);
/* Whether another command may be run. */
bool saving_has_room(const Server *server, Error *error);
/* Has the commands and the access list's changes since the last call journalled as one. Returns the
 * entry to wait for. */
uint64_t saving_record(Server *server);
/* Takes the disk writer's news, and acknowledges what is now safe. */
void saving_collect(Server *server);
/* Starts a snapshot if one is due. Returns when to ask again. */
double saving_schedule(Server *server, double round_began_s, double now_s);
/* Stops the disk writer and writes the last snapshot. */
bool saving_finish(Server *server, Error *error);
