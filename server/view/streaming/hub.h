/* server/view/streaming/hub.h
 *
 * Which channels are watched, and when each is listed again. Private to view/.
 */
#pragma once
#include "view/layers/layers.h"
#include "view/streaming/views.h"

typedef enum {
    FOR_EVERYONE,     /* A panel that every client has. */
    FOR_PLAYER,       /* One with other rows for each. Its key's x is their id. */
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
    PACE_PLAYER, /* Likewise, and at once after that player's own command. */
    PACE_DAILY,  /* Midnight. */
    PACE_COMMANDS,
    PACE_EDITS,   /* To the map, in its tile. */
    PACE_ROUTING, /* Of a line's leg. */
    PACE_LINES,   /* A change to any or to the streets, or midnight. */
} Pace;

typedef struct {
    Audience audience;
    Pace pace;
    void (*list)(const Views *, const Channel *, RowSet *);
} LayerPolicy;

extern const LayerPolicy layer_policies[LAYERS];

Channel *views_watch(Views *views, ChannelKey key);
void views_unwatch(Views *views, Channel *channel);
/* Lists the channel's rows again if they may be out of date. */
void views_refresh(Views *views, Channel *channel);

/* Watches the channels that the viewer's latest wishes call for. */
void viewer_subscribe(Viewer *viewer);
