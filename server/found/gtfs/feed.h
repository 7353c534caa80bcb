/* server/found/gtfs/feed.h
 *
 * A GTFS feed in memory, checked, with positions in place of its references. Any bytes are safe to
 * give the reader. A repeated row counts once, and rows may be in any order.
 */
#pragma once
#include "base/progress.h"
#include "common/text.h"

#define NO_ITEM UINT32_MAX

enum {
    DAY_S = 86400,
    NO_TIME = -1,
    TRIP_STOPS_MAX = 10000,
    FEED_RUNS_MAX = 5000000,  /* Departures by frequencies. */
    FEED_ROWS_MAX = 25000000, /* In one file. */
};

/* A position in Feed.text. 0 is the empty text. */
typedef uint32_t FeedText;

/* Some items that stand together in another list. */
typedef struct {
    uint32_t first, count;
} FeedRange;

typedef struct {
    double lon, lat;
} Degrees;

typedef enum {
    LOCATION_STOP,
    LOCATION_STATION,
    LOCATION_ENTRANCE,
    LOCATION_NODE,
    LOCATION_BOARDING_AREA,
} LocationType;

typedef struct {
    FeedText id, name, parent_id;
    uint32_t parent;
    Degrees at; /* NAN where the feed need not say. */
    LocationType type;
    bool has_calls;
    bool edge; /* The column borough_edge, which an export writes. */
} FeedStop;

typedef struct {
    FeedText id, short_name, long_name, agency;
    int32_t type;
    uint32_t colour; /* 0 for none. */
} FeedRoute;

typedef struct {
    int32_t date;
    bool runs;
} FeedException;

/* Dates count days from 1970-01-01. */
typedef struct {
    FeedText id;
    uint8_t weekdays; /* A bit for each, from Monday. 0 without a row in calendar.txt. */
    int32_t first_date, last_date;
    VEC(FeedException) exceptions; /* In order. */
    int64_t runs;                  /* Of all its trips, on a day that it runs. */
} FeedService;

typedef struct {
    uint32_t shape, sequence;
    Degrees at;
} FeedShapePoint;

typedef struct {
    uint32_t trip, sequence, stop, line;
    int32_t arrive_s, depart_s; /* Both or neither are NO_TIME. */
    uint8_t pickup, drop_off;
} FeedCall;

typedef struct {
    uint32_t trip, line;
    int32_t from_s, until_s, headway_s;
} FeedFrequency;

/* What keeps a trip from running, in a feed that is otherwise sound. */
typedef enum {
    TRIP_SOUND,
    TRIP_WITHOUT_DATES,
    TRIP_WITHOUT_STOPS,
    TRIP_ON_DEMAND,
} TripFault;

typedef struct {
    FeedText id, headsign;
    uint32_t route, service, shape;
    uint8_t direction;
    TripFault fault;
    FeedRange calls; /* Their times never fall, and the first and last have some. */
    FeedRange frequencies;
    uint32_t runs; /* In a day: 1, or as its frequencies say. */
} FeedTrip;

typedef struct {
    uint32_t from_stop, to_stop, from_route, to_route; /* The routes may be NO_ITEM. */
    int32_t least_s;
    bool forbidden;
} FeedTransfer;

typedef struct {
    Text text;
    FeedText name;                 /* Of its file. It is the last text. */
    int32_t first_date, last_date; /* Of the services that have trips. */
    FeedText url, timezone;        /* Of an agency. */
    VEC(FeedStop) stops;
    VEC(FeedRoute) routes;
    VEC(FeedService) services;
    VEC(FeedRange) shapes;
    VEC(FeedShapePoint) shape_points;
    VEC(FeedTrip) trips;
    VEC(uint32_t) trip_order; /* By the ids of their routes, and then their own. */
    VEC(FeedCall) calls;
    VEC(FeedFrequency) frequencies;
    VEC(FeedTransfer) transfers;
    size_t trip_transfers;  /* Rules for single trips, which are not kept. */
    size_t stray_transfers; /* Nor are those that name what the feed lacks. */
} Feed;

/* Fills a zeroed feed, which the caller frees either way. The error names the feed, and the file
 * and line at fault. */
bool feed_read(Feed *feed, const char *path, Progress *progress, Error *error);
void feed_free(Feed *feed);

static inline const char *feed_text(const Feed *feed, FeedText text)
{
    return feed->text.items + text;
}
