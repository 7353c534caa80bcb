/* server/view/hub.h
 *
 * What the viewers share, and each layer's producer. Private to view/.
 */
#pragma once
#include "view/channel.h"
#include "view/tracks.h"

struct Views {
    const World *world;
    const ServerStatus *status;
    uint64_t frame;
    Id next_command; /* As of the last frame. */
    VEC(Channel *) channels;
    Map positions; /* One more than each channel's, by channel_code. */
    VEC(Viewer *) viewers;
    Tracks tracks;
};

/* NULL if nobody watches it. */
Channel *views_find(const Views *views, ChannelKey key);
Channel *views_watch(Views *views, ChannelKey key);
void views_unwatch(Views *views, Channel *channel);
/* Lists the channel's rows again if they may be out of date. */
void views_refresh(Views *views, Channel *channel);

/* Watches the channels that the viewer's latest wishes call for. */
void viewer_subscribe(Viewer *viewer);

/* Each fills the members of its layer's channels. */
void signals_enlist(Views *views);
void walkers_enlist(Views *views);

#define LAYER(name, ...) void list_##name(const Views *views, const Channel *channel, RowSet *rows);
#include "protocol/layers.def"
#undef LAYER
