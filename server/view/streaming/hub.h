/* server/view/streaming/hub.h
 *
 * What the viewers share, and each layer's producer. Private to view/.
 */
#pragma once
#include "view/layers/bus_legs.h"
#include "view/layers/tracks.h"
#include "view/streaming/channel.h"

typedef enum {
    FOR_EVERYONE,     /* A panel that every client has. */
    FOR_ASKERS,       /* One that a message asks for. */
    FOR_ANY_TILES,    /* In every view, */
    FOR_FINE_TILES,   /* in those up to 4 km wide, */
    FOR_CLOSE_TILES,  /* in those up to 2 km wide, */
    FOR_CHOSEN_TILES, /* or as viewer.c chooses. */
} Audience;

/* After what a layer is listed again. Ticks include commands. */
typedef enum {
    PACE_FRAMES,
    PACE_TICKS,
    PACE_SLOWLY, /* Ticks, but at most twice a second. */
    PACE_RARELY, /* Likewise, every three seconds. */
    PACE_COMMANDS,
    PACE_EDITS,   /* To the map, in its tile. */
    PACE_ROUTING, /* Of a bus line's leg. */
} Pace;

typedef struct {
    Audience audience;
    Pace pace;
    void (*list)(const Views *, const Channel *, RowSet *);
} LayerPolicy;

extern const LayerPolicy layer_policies[LAYERS];

struct Views {
    const World *world;
    const ServerStatus *status;
    uint64_t frame;
    Id next_command;           /* As of the last frame. */
    uint64_t commanded_frames; /* In a row, up to this one. */
    /* What is left of this frame's budgets for new parts. Viewers that have yet to get a whole view
     * have their own, so that a rush of them holds up nobody else. */
    int64_t arriving_bytes, settled_bytes;
    RowSet listing; /* Room to work in, */
    Bytes patches;  /* likewise. */
    VEC(Channel *) channels;
    Map positions; /* One more than each channel's, by channel_code. */
    VEC(Viewer *) viewers;
    Tracks tracks;
    bool reshaped; /* The map, since the tracks were renewed. */
    BusLegs bus_legs;
    bool rerouted; /* Any of those, in this frame. */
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
