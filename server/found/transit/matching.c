#include "found/transit/matching.h"
#include "sim/transit/ways.h"
#include "world/roads.h"

/* What it is worth to pass a waypoint: the detour that is made for it. */
#define TERMINUS_WORTH_M 2500.0
#define STOP_WORTH_M 700.0
#define SHAPE_WORTH_M 150.0
/* What it costs to begin again: in the middle of the map, and after leaving it. */
#define BREAK_M 5000.0
#define RETURN_M 200.0
/* A spot whose score is this far below the best for its waypoint is given up. */
#define BEAM_M 600.0
#define WRONG_WAY_M 30.0
#define WRONG_SIDE_M 25.0
/* Without a shape, a way's length over the crow's is only a hint. */
#define UNSHAPED_SHARE 0.1
/* A waypoint with no way this near is off the map. */
#define EDGE_M 250.0
/* No vehicle goes round the block for a stop that it has passed by less than this. */
#define SAME_PLACE_M 30.0
/* It runs on for so far past its last waypoint, to leave the map. */
#define RUN_OUT_M 150.0
#define NO_STATE UINT32_MAX

enum {
    SPOTS_MAX = 6,
    LOOK_BACK = 12, /* Waypoints. */
};

typedef struct {
    Waypoint point;
    bool has_spots;
    uint32_t first_state, end_state;
} Stage;

/* The best way of getting to a spot at a stage. */
typedef struct {
    StreetSpot spot;
    double score_m;
    uint32_t stage, before;
    bool begins; /* `before` is then the end of the passage before, if there is one. */
} State;

typedef struct {
    Streets *streets;
    const Pattern *pattern;
    bool shaped;
    VEC(Stage) stages;
    VEC(State) states;
    uint32_t best, best_at_edge; /* Of all states, and of those before it last left the map. */
    uint32_t stages_at_edge;     /* How many there were then. */
    StreetSpots spots;
} Search;

static double score_of(const Search *search, uint32_t state)
{
    return state == NO_STATE ? 0 : search->states.items[state].score_m;
}

static int by_dislike(const void *a, const void *b)
{
    const StreetSpot *first = a, *second = b;
    return first->dislike_m != second->dislike_m ? COMPARE(first->dislike_m, second->dislike_m)
                                                 : COMPARE(first->on.road, second->on.road);
}

static void keep_best_spots(Search *search)
{
    vec_sort(&search->spots, by_dislike);
    search->spots.count = search->spots.count < SPOTS_MAX ? search->spots.count : SPOTS_MAX;
}

/* Returns whether the waypoint is on the map. */
static bool find_spots(Search *search, const Waypoint *point)
{
    search->spots.count = 0;
    if (point->beyond)
        return false;
    streets_find_spots(search->streets, point->at, STOP_FROM_WAY_M, &search->spots);
    if (!search->spots.count) {
        streets_find_spots(search->streets, point->at, EDGE_M, &search->spots);
        bool on_map = search->spots.count;
        search->spots.count = 0;
        return on_map;
    }
    size_t kept = 0;
    FOR_EACH (spot, &search->spots) {
        if (point->stop == NO_STOP || point_distance(search->pattern->stops.items[point->stop],
                                                     spot->pose.at) <= STOP_FROM_WAY_M)
            search->spots.items[kept++] = *spot;
    }
    search->spots.count = kept;
    bool headed = point->heading.x || point->heading.y;
    FOR_EACH (spot, &search->spots) {
        Point aside = point_sub(point->at, spot->pose.at);
        spot->dislike_m += point_distance(point->at, spot->pose.at);
        if (headed)
            spot->dislike_m += WRONG_WAY_M * (1 - point_dot(point->heading, spot->pose.heading));
        else if (point_dot(aside, kerb_side(search->streets->world, spot->pose.heading)) < -1)
            spot->dislike_m += WRONG_SIDE_M;
    }
    keep_best_spots(search);
    return true;
}

/* Takes a way to the spot from an earlier state, if that gives a score over `floor_m`. */
static void try_from(Search *search, uint32_t from, StreetSpot spot, double gain_m, double floor_m,
                     State *state)
{
    const State *before = &search->states.items[from];
    double slack_m = before->score_m + gain_m - floor_m;
    if (slack_m <= 0)
        return;
    if (spot.on.road == before->spot.on.road && spot.on.offset_m < before->spot.on.offset_m &&
        spot.on.offset_m > before->spot.on.offset_m - SAME_PLACE_M)
        spot = before->spot;
    double share = search->shaped ? 1 : UNSHAPED_SHARE;
    double along_m = search->stages.items[state->stage].point.along_m -
                     search->stages.items[before->stage].point.along_m;
    double length_m =
        streets_find_way(search->streets, before->spot.on, spot.on, along_m + slack_m / share);
    double loss_m = length_m > along_m ? (length_m - along_m) * share
                    : search->shaped || before->stage < search->stages_at_edge ? along_m - length_m
                                                                               : 0;
    if (loss_m < slack_m)
        *state = (State){spot, before->score_m + gain_m - loss_m, state->stage, from, false};
}

static State best_state(Search *search, StreetSpot spot, double worth_m, double beam_m)
{
    double gain_m = worth_m - spot.dislike_m;
    double returning_m =
        score_of(search, search->best_at_edge) - (search->best_at_edge == NO_STATE ? 0 : RETURN_M);
    bool breaks = score_of(search, search->best) - BREAK_M > returning_m;
    State state = {spot, gain_m + (breaks ? score_of(search, search->best) - BREAK_M : returning_m),
                   (uint32_t)search->stages.count - 1, breaks ? search->best : search->best_at_edge,
                   true};
    for (uint32_t i = state.stage, seen = 0; i-- > 0 && seen < LOOK_BACK;) {
        const Stage *stage = &search->stages.items[i];
        seen += stage->has_spots;
        for (uint32_t from = stage->first_state; from < stage->end_state; from++)
            try_from(search, from, spot, gain_m, most(state.score_m, beam_m), &state);
    }
    return state;
}

/* For the spots that have been found. */
static void add_stage(Search *search, Waypoint point, double worth_m)
{
    uint32_t first = (uint32_t)search->states.count, best = search->best;
    vec_push(&search->stages, (Stage){point, search->spots.count > 0, first, first});
    double top_m = -INFINITY;
    FOR_EACH (spot, &search->spots) {
        State state = best_state(search, *spot, worth_m, top_m - BEAM_M);
        if (state.score_m <= top_m - BEAM_M)
            continue;
        top_m = most(top_m, state.score_m);
        if (!state.begins && state.score_m > score_of(search, best))
            best = (uint32_t)search->states.count;
        vec_push(&search->states, state);
    }
    search->best = best;
    search->stages.items[search->stages.count - 1].end_state = (uint32_t)search->states.count;
    if (point.beyond) {
        search->best_at_edge = best;
        search->stages_at_edge = (uint32_t)search->stages.count;
    }
}

/* With no shape to follow, a line crosses the edge by a dead end that lies on its way. */
static void add_crossing(Search *search, const Waypoint *from, const Waypoint *to)
{
    const StreetSpots *ends = to->beyond ? &search->streets->exits : &search->streets->entries;
    Point inside = to->beyond ? from->at : to->at, outside = to->beyond ? to->at : from->at;
    search->spots.count = 0;
    FOR_EACH (end, ends) {
        StreetSpot spot = *end;
        spot.dislike_m +=
            point_distance(spot.pose.at, outside) + 0.6 * point_distance(spot.pose.at, inside);
        vec_push(&search->spots, spot);
    }
    keep_best_spots(search);
    if (!search->spots.count)
        return;
    StreetSpot best = search->spots.items[0];
    FOR_EACH (spot, &search->spots)
        spot->dislike_m -= best.dislike_m;
    double before_m = point_distance(from->at, best.pose.at);
    double share = before_m / most(before_m + point_distance(best.pose.at, to->at), 1);
    add_stage(search,
              (Waypoint){.at = best.pose.at,
                         .along_m = from->along_m + share * (to->along_m - from->along_m),
                         .stop = NO_STOP},
              STOP_WORTH_M);
}

/* A line is off the map from where it loses the streets on its way out, until it finds them again.
 */
static void mark_beyond(Search *search, Waypoints *points)
{
    bool *adrift = memory_new(points->count, sizeof *adrift);
    for (size_t i = 0; i < points->count; i++) {
        points->items[i].beyond = !find_spots(search, &points->items[i]);
        adrift[i] = !search->spots.count;
        points->items[i].beyond |= i > 0 && adrift[i] && points->items[i - 1].beyond;
    }
    for (size_t i = points->count; i-- > 1;)
        points->items[i - 1].beyond |= adrift[i - 1] && points->items[i].beyond;
    free(adrift);
}

static void search_through(Search *search, Waypoints *points, Match *match)
{
    mark_beyond(search, points);
    FOR_EACH (point, points) {
        if (!search->shaped && point > points->items && point->beyond != point[-1].beyond)
            add_crossing(search, point - 1, point);
        find_spots(search, point);
        bool terminus = point->stop == 0 || point->stop + 1 == match->fates.count;
        add_stage(search, *point,
                  point->stop == NO_STOP ? SHAPE_WORTH_M
                  : terminus             ? TERMINUS_WORTH_M
                                         : STOP_WORTH_M);
        if (point->stop == NO_STOP)
            continue;
        match->fates.items[point->stop] = point->beyond         ? STOP_BEYOND
                                          : search->spots.count ? STOP_OUT_OF_THE_WAY
                                                                : STOP_WITHOUT_WAY;
    }
}

/* Whether, going on from a stage in a direction, the line is off the map before it has passed by a
 * few more of its stops. */
static bool leads_beyond(const Search *search, uint32_t stage, int step)
{
    for (uint32_t i = stage + step, missed = 0; i < search->stages.count && missed < 3; i += step) {
        const Stage *next = &search->stages.items[i];
        if (next->point.beyond)
            return true;
        missed += next->point.stop != NO_STOP && next->has_spots;
    }
    return false;
}

typedef struct {
    Passage passage;
    StreetSpot last;
} Tracing;

static void drive_to(Search *search, Tracing *tracing, StreetSpot spot)
{
    if (tracing->passage.count) {
        MatchedHalt *halt = &tracing->passage.items[tracing->passage.count - 1];
        halt->onward_m += streets_find_way(search->streets, tracing->last.on, spot.on, INFINITY);
        for (size_t i = halt->route.count > 0; i < search->streets->legs.count; i++)
            vec_push(&halt->route, search->streets->legs.items[i]);
    }
    tracing->last = spot;
}

/* Before the state (-1) or after it (1), if the line crosses the edge there. */
static void halt_at_edge(Search *search, Tracing *tracing, const State *state, int step)
{
    if (!leads_beyond(search, state->stage, step))
        return;
    StreetSpot spot = streets_move(search->streets, state->spot, step * RUN_OUT_M);
    double along_m = search->stages.items[state->stage].point.along_m + spot.on.offset_m -
                     state->spot.on.offset_m;
    drive_to(search, tracing, spot);
    vec_push(&tracing->passage, (MatchedHalt){.stop = NO_STOP,
                                              .along_m = along_m,
                                              .at = spot.pose.at,
                                              .link = spot.leg,
                                              .offset_m = spot.on.offset_m});
}

static void add_passage(Search *search, const uint32_t *path, size_t count, Match *match)
{
    Tracing tracing = {0};
    halt_at_edge(search, &tracing, &search->states.items[path[0]], -1);
    for (size_t i = 0; i < count; i++) {
        const State *state = &search->states.items[path[i]];
        const Waypoint *point = &search->stages.items[state->stage].point;
        drive_to(search, &tracing, state->spot);
        if (point->stop != NO_STOP)
            vec_push(&tracing.passage,
                     (MatchedHalt){point->stop, point->along_m, .at = state->spot.pose.at,
                                   .link = state->spot.leg, .offset_m = state->spot.on.offset_m});
    }
    halt_at_edge(search, &tracing, &search->states.items[path[count - 1]], 1);
    for (size_t i = 0; i + 1 < tracing.passage.count; i++) {
        MatchedHalt *halt = &tracing.passage.items[i];
        Itinerary way = {.legs = {halt->route.items, halt->route.count, 0},
                         .start_m = halt->offset_m,
                         .end_m = halt[1].offset_m};
        halt->onward_s = way_planned_s(search->streets->world, search->streets->kind, &way);
    }
    match_add_passage(match, tracing.passage);
}

static void trace_back(Search *search, Match *match)
{
    size_t count = search->stages.count, first = count;
    uint32_t *path = memory_new(count, sizeof *path);
    for (uint32_t state = search->best; state != NO_STATE;
         state = search->states.items[state].before)
        path[--first] = state;
    for (size_t end = first + 1; end <= count; end++) {
        if (end < count && !search->states.items[path[end]].begins)
            continue;
        add_passage(search, path + first, end - first, match);
        first = end;
    }
    free(path);
}

Match match_to_streets(Streets *streets, const Pattern *pattern)
{
    Waypoints points = waypoints_of(pattern, box_grow(streets->world->graph.bounds, EDGE_M));
    Match match = match_begin(GUIDEWAY_STREET, &points);
    Search search = {streets, pattern, points.shaped, .best = NO_STATE, .best_at_edge = NO_STATE};
    search_through(&search, &points, &match);
    trace_back(&search, &match);
    vec_free(&points);
    vec_free(&search.stages);
    vec_free(&search.states);
    vec_free(&search.spots);
    return match;
}
