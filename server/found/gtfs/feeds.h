/* server/found/gtfs/feeds.h
 *
 * The feeds that a town is founded with, and the date of its day 0.
 */
#pragma once
#include "common/text.h"
#include "found/gtfs/feed.h"

typedef struct {
    VEC(Feed) all;
    int32_t date;
} Feeds;

/* Fills zeroed feeds, which the caller frees either way. With a NULL date, it chooses a usual
 * weekday within them all, that has another after it. */
bool feeds_read(Feeds *feeds, const Strings *paths, const int32_t *date, Progress *progress,
                Error *error);
void feeds_free(Feeds *feeds);

/* After the feed's last date, its last week repeats. */
bool service_runs_on(const Feed *feed, const FeedService *service, int32_t date);
