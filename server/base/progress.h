/* server/base/progress.h
 *
 * How long work says where it has got to, without knowing who listens. NULL is a listener too.
 */
#pragma once

typedef struct Progress Progress;
struct Progress {
    void (*report)(Progress *progress, const char *stage, double share);
    void (*warn)(Progress *progress, const char *text); /* May be NULL. */
};

/* `stage` is a literal such as "Reading the map", and `share` runs from 0 to 1 within it.
 * Cheap enough to call every few thousand rows. */
static inline void progress_report(Progress *progress, const char *stage, double share)
{
    if (progress)
        progress->report(progress, stage, share);
}

/* Of something that a user should know, but that does not stop the work. */
static inline void progress_warn(Progress *progress, const char *text)
{
    if (progress && progress->warn)
        progress->warn(progress, text);
}
