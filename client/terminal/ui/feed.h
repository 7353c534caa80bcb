/* client/terminal/ui/feed.h
 *
 * Which lines of chat, news or a scenario's messages to show. New ones lie over the map for a
 * while; all the chat, and who is here, shows while the player is talking. A zeroed Feed is ready.
 */
#pragma once
#include "client/terminal/draw/lines.h"
#include "protocol/replica.h"

typedef struct {
    int64_t newest_id;
    int64_t faded_id; /* Lines up to this one have had their time. */
    double fades_at_s;
} Feed;

/* The layer is `chat`, `news` or `cue`. */
void feed_on_frame(Feed *feed, const Replica *replica, Layer layer);
void feed_add_recent(const Feed *feed, const Replica *replica, Layer layer, Lines *lines);
void feed_add_all_chat(const Replica *replica, Lines *lines);
