#include "client/terminal/watch.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/net/session.h"
#include "common/stopwatch.h"
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* The view is what a window of this size would ask for, with room for the town to grow. */
#define WINDOW_PX 1000.0
#define MARGIN_M 500.0

/* Each layer's distinct rows, counted again only when it has changed. */
typedef struct {
    uint64_t revisions[LAYERS];
    json_int_t rows[LAYERS];
} Census;

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static json_int_t count_rows(Census *census, const Replica *replica, Layer layer)
{
    if (census->revisions[layer] == replica->revisions[layer])
        return census->rows[layer];
    VEC(int64_t) ids = {0};
    ReplicaCursor rows = replica_rows(replica, layer);
    for (const int64_t *id; (id = replica_next(&rows));)
        vec_push(&ids, *id);
    vec_sort(&ids, compare_ids);
    census->revisions[layer] = replica->revisions[layer];
    census->rows[layer] = 0;
    for (size_t i = 0; i < ids.count; i++)
        census->rows[layer] += i == 0 || ids.items[i] != ids.items[i - 1];
    vec_free(&ids);
    return census->rows[layer];
}

static json_int_t count_crowded(const Replica *replica)
{
    uint64_t vehicles = 0;
    ReplicaCursor rows = replica_rows(replica, LAYER_crowd);
    for (const CrowdRow *crowd; (crowd = replica_next(&rows));)
        vehicles += (uint64_t)crowd->vehicles;
    return (json_int_t)vehicles;
}

static bool print_frame(Census *census, const Session *session, size_t bytes)
{
    const Replica *replica = &session->replica;
    const TownRow *town = session_town(session);
    const struct {
        const char *key;
        json_int_t value;
    } figures[] = {
        {"tick", replica->tick},
        {"bytes", (json_int_t)bytes},
        {"day", town->day},
        {"minute", town->minute},
        {"population", town->population},
        {"players", count_rows(census, replica, LAYER_player)},
        {"roads", count_rows(census, replica, LAYER_road)},
        {"buildings", count_rows(census, replica, LAYER_building)},
        {"vehicles", count_rows(census, replica, LAYER_vehicle) + count_crowded(replica)},
    };
    json_t *line = json_object();
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        json_object_set_new(line, figures[i].key, json_integer(figures[i].value));
    json_dumpf(line, stdout, 0);
    json_decref(line);
    return putchar('\n') != EOF && fflush(stdout) == 0;
}

static void view_whole_town(Session *session)
{
    const Point *corners = session_bounds(session);
    ViewMessage view = {.west_m = corners[0].x - MARGIN_M,
                        .south_m = corners[0].y - MARGIN_M,
                        .east_m = corners[1].x + MARGIN_M,
                        .north_m = corners[1].y + MARGIN_M};
    view.m_per_px = fmax(view.east_m - view.west_m, view.north_m - view.south_m) / WINDOW_PX;
    session_send(session, &(Message){MESSAGE_view, .as.view = view});
}

/* Its time running out while the server is away is a failure, as the record is cut short. */
static bool print_frames(Session *session, double seconds, Error *error)
{
    Census census = {0};
    bool away = false;
    double end_s = stopwatch_s() + seconds;
    view_whole_town(session);
    while (!interrupted() && !hung_up(STDOUT_FILENO)) {
        if (session->state == SESSION_REFUSED || (away && stopwatch_s() >= end_s))
            return error_set(error, "%s", session->trouble.text);
        if (stopwatch_s() >= end_s)
            break;
        Event event = session_next(session);
        if (event.kind == EVENT_ENDED && session->state == SESSION_LOST && !away) {
            fprintf(stderr, "borough-client: reconnecting: %s\n", session->trouble.text);
            away = true;
        }
        if (event.kind == EVENT_JOINED) {
            fputs("borough-client: connected again\n", stderr);
            away = false;
            view_whole_town(session);
        }
        if (event.kind == EVENT_NONE)
            session_wait(session, end_s - stopwatch_s());
        if (event.kind == EVENT_FRAME && !print_frame(&census, session, event.bytes))
            return errno == EPIPE || errno == ECONNRESET || errno == EINTR ||
                   error_set(error, "cannot write the output: %s", strerror(errno));
    }
    return true;
}

bool watch_town(const Link *link, const Options *options, Error *error)
{
    Session session;
    if (!session_open(&session, link, options->name, error))
        return interrupted();
    bool ok = print_frames(&session, options->seconds, error);
    session_close(&session);
    return ok;
}
