/* server/view/layers/layers.h
 *
 * What the viewers share, and each layer's producer. Private to view/.
 */
#pragma once
#include "sim/travel/job_reach.h"
#include "view/channel.h"
#include "view/layers/bus_legs.h"
#include "view/layers/tracks.h"
#include "view/status.h"
#include "world/society.h"

typedef struct Views Views;

struct Views {
    const World *world;
    const ServerStatus *status;
    uint64_t frame;
    Id next_command;           /* As of the last frame. */
    Id first_command;          /* Of those given since the last frame. */
    uint64_t commanded_frames; /* In a row, up to this one. */
    /* What is left of this frame's budgets for new parts. Viewers that have yet to get a whole view
     * have their own, so that a rush of them holds up nobody else. */
    int64_t arriving_bytes, settled_bytes;
    RowSet listing; /* Room to work in, */
    Bytes patches;  /* likewise. */
    VEC(Channel *) channels;
    Map positions; /* One more than each channel's, by channel_code. */
    VEC(struct Viewer *) viewers;
    JobReach job_reach;
    uint64_t job_reach_stamp; /* The hour and the network of its last round. */
    Tracks tracks;
    bool reshaped; /* The map, since the tracks were renewed. */
    bool relined;  /* The lines or their streets have changed since the last frame. */
    BusLegs bus_legs;
    uint64_t road_changes; /* As of the last frame. */
    bool rerouted;         /* Any of those, in this frame. */
};

/* NULL if nobody watches it. */
static inline Channel *views_find(const Views *views, ChannelKey key)
{
    uint32_t position = map_get(&views->positions, channel_code(key));
    return position ? views->channels.items[position - 1] : NULL;
}

/* Whose it is, of a layer that has other rows for each player; or empty. */
static inline const char *channel_player(const World *world, const Channel *channel)
{
    Row row = find_of(world, player, (Id)channel->key.x);
    return row == NO_ROW ? "" : text_of(world, player, name, row);
}

/* Renews the tracks, and lists in each vehicle and crowd channel those that are in its tile. */
void tracks_update(Views *views);
/* Goes on with a watched paint that takes several frames to find, and starts it again each hour. */
void paint_advance(Views *views, Channel *channel);
/* Each fills the members of its layer's channels. */
void signals_enlist(Views *views);
void walkers_enlist(Views *views);

#define LAYER(name, ...) void list_##name(const Views *views, const Channel *channel, RowSet *rows);
#include "protocol/layers.def"
#undef LAYER
