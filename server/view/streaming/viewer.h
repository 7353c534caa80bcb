/* server/view/streaming/viewer.h
 *
 * What one client watches, and how much of it that client has. Private to view/.
 */
#pragma once
#include "view/streaming/hub.h"

typedef struct {
    Channel *channel;
    uint64_t version; /* 0 until the viewer has had room for it. */
    bool has_part;    /* An empty channel is not sent until it has rows. */
} Subscription;

typedef VEC(Subscription) Subscriptions;

/* All of a viewport that decides its channels. Most moves leave it as it is. */
typedef struct {
    int level;
    bool close, far;
    ChannelKey first, last;
} Outlook;

struct Viewer {
    Views *views;
    Id player;
    bool looking, changed, busy_streets;
    bool settled; /* It has once had all of a view. */
    Point centre;
    Outlook outlook;
    ChannelKey card, page;
    ChannelKey focuses[MEASURE_FOCUSES]; /* The last card that each can be measured from. */
    AskMessage asked;
    int64_t tick;                /* Of its last frame. */
    Subscriptions subscriptions; /* In the order of sending. */
    VEC(Channel *) traffic;      /* Those of them that hold vehicles or crowds. */
    /* What the client holds and should not, until the next frame tells it. */
    VEC(ChannelKey) left;
};
