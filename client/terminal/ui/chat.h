/* client/terminal/ui/chat.h
 *
 * Which chat lines to show. New ones lie over the map for a while; all of them, and who is
 * here, show while the player is talking. A zeroed Chat is ready.
 */
#pragma once
#include "client/terminal/draw/lines.h"
#include "protocol/replica.h"

typedef struct {
    int64_t newest_id;
    int64_t faded_id; /* Lines up to this one have had their time. */
    double fades_at_s;
} Chat;

void chat_on_frame(Chat *chat, const Replica *replica);
void chat_add_recent(const Chat *chat, const Replica *replica, Lines *lines);
void chat_add_all(const Replica *replica, Lines *lines);
