/* client/terminal/ui/progress.h
 *
 * Tells the player how they are getting on: what happened while they were away, the nearest
 * milestone, and each that they reach. A zeroed Progress is ready.
 */
#pragma once
#include "client/terminal/draw/lines.h"
#include "client/terminal/ui/orders.h"

typedef struct {
    bool begun;      /* The first frame has come, whose achievements are no news. */
    bool was_absent; /* As of the last frame. */
    Strings reached; /* Likewise. */
} Progress;

void progress_on_frame(Progress *progress, Session *session, Orders *orders, const Pane *pane);
/* A line for the nearest milestone, unless a scenario has set goals of its own. */
void progress_add_next(const Replica *replica, Lines *lines);
void progress_free(Progress *progress);
