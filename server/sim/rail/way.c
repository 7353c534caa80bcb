#include "sim/rail/way.h"

/* What a way only seems to take, in seconds: for each metre from a stop to its track, */
#define OFF_STOP_S_PER_M 1.0
/* and for turning back. */
#define TURNING_S 120.0
/* The tracks at a stop that take this much longer to reach than the nearest are passed over. */
#define SLACK_S 300.0
/* Factors for a track that is meant for the other direction, for a siding, and for one that was
 * built for another kind of train. */
#define WRONG_WAY 4.0
#define SIDING 2.0
#define OTHER_KIND 2.0
/* At a switch, a train turns by little more than a right angle. */
#define SWITCH_COSINE (-0.1)
#define STANDING_REACH_M 1.0

enum {
    NO_LABEL = -1
};

/* A way as far as the start of a leg, or a stop on it. */
typedef struct {
    int before;
    Leg leg;
    bool is_stop;
    double along_m, cost_s;
} Label;

typedef struct {
    const World *world;
    TrainKind kind;
    VEC(Label) labels;
    VEC(int) reached;  /* The labels at the last stop, */
    VEC(Label) wanted; /* and the places that would serve the next, with what they add. */
    Heap open;
    Map entered; /* Legs, since the last stop. */
} Search;

static double seconds_per_m(const Search *search, Leg leg)
{
    const TrackTable *track = &search->world->track;
    Row row = leg_track(search->world, leg);
    double kmh =
        least(track->speed_limit_kmh[row], search->world->rules->train[search->kind].top_kmh);
    return 3.6 / kmh * (track->way[row] == (leg > 0 ? TRACK_BACK : TRACK_FORWARD) ? WRONG_WAY : 1) *
           (track->siding[row] ? SIDING : 1) * (track->kind[row] == search->kind ? 1 : OTHER_KIND);
}

static double leg_length_m(const World *world, Leg leg)
{
    return world->track.length_m[leg_track(world, leg)];
}

static void find_platforms(Search *search, Point stop, const Point *heading)
{
    const World *world = search->world;
    double reach_m = heading ? STANDING_REACH_M : PLATFORM_REACH_M;
    IdList near = {0};
    grid_find(&world->railway.grid, box_around(stop, reach_m), &near);
    search->wanted.count = 0;
    FOR_EACH (id, &near) {
        for (int sign = 1; sign >= -1; sign -= 2) {
            Leg leg = sign * (Leg)*id;
            Segment segment = track_leg_segment(world, leg);
            double off_m = segment_distance(segment, stop);
            if (off_m > reach_m ||
                (heading && point_dot(*heading, segment_direction(segment)) < 0.5))
                continue;
            vec_push(&search->wanted,
                     (Label){NO_LABEL, leg, true,
                             segment_nearest(segment, stop) * leg_length_m(world, leg),
                             off_m * OFF_STOP_S_PER_M});
        }
    }
    vec_free(&near);
}

static void offer(Search *search, Label label)
{
    heap_push(&search->open, (uint64_t)(label.cost_s * 1000), (uint32_t)search->labels.count);
    vec_push(&search->labels, label);
}

static void go_on(Search *search, int index, bool may_turn)
{
    const World *world = search->world;
    Label from = search->labels.items[index];
    double rate = seconds_per_m(search, from.leg);
    FOR_EACH (stop, &search->wanted) {
        if (stop->leg == from.leg && stop->along_m >= from.along_m)
            offer(search,
                  (Label){index, from.leg, true, stop->along_m,
                          from.cost_s + stop->cost_s + rate * (stop->along_m - from.along_m)});
    }
    double cost_s = from.cost_s + rate * (leg_length_m(world, from.leg) - from.along_m);
    Route onward = track_node_legs(world, track_leg_end(world, from.leg));
    FOR_EACH (leg, &onward) {
        bool back = *leg == -from.leg;
        if (back ? may_turn
                 : onward.count == 2 || track_turn_cosine(world, from.leg, *leg) > SWITCH_COSINE)
            offer(search, (Label){index, *leg, false, 0, cost_s + (back ? TURNING_S : 0)});
    }
}

/* Replaces `reached` with the labels at the wanted places, the cheapest first. */
static void reach_next(Search *search, bool may_turn)
{
    search->open.count = 0;
    FOR_EACH (index, &search->reached)
        go_on(search, *index, may_turn);
    search->reached.count = 0;
    double limit_s = INFINITY;
    while (search->open.count) {
        int index = (int)heap_pop(&search->open).value;
        const Label *label = &search->labels.items[index];
        if (label->cost_s > limit_s)
            break;
        if (!map_add(&search->entered, map_key(label->is_stop, (uint32_t)label->leg)))
            continue;
        if (label->is_stop) {
            limit_s = least(limit_s, label->cost_s + SLACK_S);
            vec_push(&search->reached, index);
        } else {
            go_on(search, index, false);
        }
    }
    map_free(&search->entered);
    search->entered = (Map){0};
}

/* Adds the straightest legs on from one, in `sign`'s direction, for so many metres. */
static void run_on(const World *world, Leg leg, int sign, double metres, RailWay *way)
{
    while (metres > 0) {
        Leg best = 0;
        double straightest = 0.7;
        Route onward = track_node_legs(world, track_leg_end(world, leg));
        FOR_EACH (next, &onward) {
            double cosine = track_turn_cosine(world, leg, *next);
            if (cosine > straightest) {
                straightest = cosine;
                best = *next;
            }
        }
        if (!best)
            return;
        vec_push(&way->legs, sign * (leg = best));
        metres -= most(leg_length_m(world, leg), 1);
    }
}

static void reverse_legs(RailWay *way)
{
    for (size_t i = 0, k = way->legs.count - 1; i < k; i++, k--) {
        Leg leg = way->legs.items[i];
        way->legs.items[i] = way->legs.items[k];
        way->legs.items[k] = leg;
    }
}

static void trace(const Search *search, size_t stops, bool standing, RailWay *way)
{
    const World *world = search->world;
    double half_m = world->rules->train[search->kind].length_m / 2;
    assert(search->labels.items && search->reached.items);
    const Label *last = &search->labels.items[search->reached.items[0]], *label = last;
    vec_resize(&way->stops, stops);
    for (;; label = &search->labels.items[label->before]) {
        if (label->is_stop)
            way->stops.items[--stops] = point_round_cm(
                segment_at(track_leg_segment(world, label->leg),
                           label->along_m / most(leg_length_m(world, label->leg), 0.01)));
        if (!label->is_stop || label->before == NO_LABEL)
            vec_push(&way->legs, label->leg);
        if (label->before == NO_LABEL)
            break;
    }
    if (!standing)
        run_on(world, -label->leg, -1, half_m - label->along_m, way);
    reverse_legs(way);
    run_on(world, last->leg, 1, half_m - (leg_length_m(world, last->leg) - last->along_m), way);
}

static bool reach_stops(Search *search, Points stops, const Point *heading, Error *error)
{
    for (size_t i = 0; i < stops.count; i++) {
        find_platforms(search, stops.items[i], i == 0 ? heading : NULL);
        if (!search->wanted.count)
            return error_set(error, "stop %zu is over %.0f m from any track", i + 1,
                             PLATFORM_REACH_M);
        for (size_t k = 0; i == 0 && k < search->wanted.count; k++) {
            vec_push(&search->reached, (int)k);
            vec_push(&search->labels, search->wanted.items[k]);
        }
        if (i > 0)
            reach_next(search, i > 1);
        if (!search->reached.count)
            return error_set(error, "no track leads from stop %zu to stop %zu", i, i + 1);
    }
    return true;
}

bool rail_way_find(const World *world, TrainKind kind, Points stops, const Point *heading,
                   RailWay *way, Error *error)
{
    assert(stops.count >= 2 && !world->railway.stale);
    Search search = {world, .kind = kind};
    *way = (RailWay){0};
    bool found = reach_stops(&search, stops, heading, error);
    if (found)
        trace(&search, stops.count, heading != NULL, way);
    vec_free(&search.labels);
    vec_free(&search.reached);
    vec_free(&search.wanted);
    vec_free(&search.open);
    return found;
}

void rail_way_free(RailWay *way)
{
    vec_free(&way->legs);
    vec_free(&way->stops);
}
