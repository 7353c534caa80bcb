/* server/view/streaming/views.h
 *
 * What clients see. A view is made of channels: one layer of one tile, or a panel. Each channel's
 * rows and its latest deltas are encoded once, however many watch it. A viewer that keeps up
 * gets the deltas, and one that has missed more than a few gets the rows whole, so nothing is kept
 * for a slow client. Call from the simulation thread, between ticks.
 */
#pragma once
#include "protocol/encode.h"
#include "view/status.h"
#include "world/world.h"

enum {
    /* Once the world stands still, every layer has been listed again within so many frames. */
    VIEWS_SETTLE_FRAMES = 30
};

typedef struct Views Views;
typedef struct Viewer Viewer;

Views *views_new(void);
/* Close its viewers first. */
void views_free(Views *views);
/* Starts a frame, and takes the world's list of edits. The world and the status must stay as they
 * are until the last viewer_frame of it. */
void views_update(Views *views, World *world, const ServerStatus *status);

/* The player is a row of that table, or 0. */
Viewer *viewer_open(Views *views, Id player);
void viewer_close(Viewer *viewer);
void viewer_look(Viewer *viewer, const ViewMessage *view);
void viewer_inspect(Viewer *viewer, Subject subject, int64_t id);
/* False if the message is not about what a client looks at. */
bool viewer_hear(Viewer *viewer, const Message *message);
/* Appends a frame message, unless the viewer has nothing to learn. A frame may be left out for a
 * viewer, but one that is made must be delivered. */
bool viewer_frame(Viewer *viewer, Bytes *out);
