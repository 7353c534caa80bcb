/* Relations of one mode, network and number are the variants of one line. */
#include "found/transit/placer.h"
#include "found/transit/railways.h"
#include "found/transit/sources.h"
#include "sim/transit/ways.h"
#include <string.h>

/* Lines set out this much after one another, so that they do not all come at once. */
#define STAGGER_S 420
/* A route that ends this near to where it began is a loop. */
#define LOOP_M 300.0

typedef struct {
    const MappedRoute *route;
    Match match;
    uint8_t direction;
} Variant;

typedef VEC(Variant) Variants;

typedef struct {
    Placer placer;
    SourceReport report;
    Map stops, missed; /* By a MappedStop's key. */
} Importer;

static bool share_a_line(const MappedRoute *a, const MappedRoute *b)
{
    return a == b || (a->mode == b->mode && *a->ref.text && strcmp(a->ref.text, b->ref.text) == 0 &&
                      strcmp(a->network.text, b->network.text) == 0);
}

static Point heading_of(const Match *match)
{
    const Passage *last = &match->passages.items[match->passages.count - 1];
    return point_sub(last->items[last->count - 1].at, match->passages.items[0].items[0].at);
}

static void add_variant(Importer *importer, const MappedRoute *route, Variants *variants)
{
    VEC(const char *) names = {0};
    FOR_EACH (stop, &route->stops)
        vec_push(&names, stop->name.text);
    Match match = placer_match(&importer->placer, route->mode, &route->pattern, names.items);
    vec_free(&names);
    for (size_t i = 0; i < route->stops.count; i++) {
        if (match.fates.items[i] != STOP_SERVED &&
            map_add(&importer->missed, route->stops.items[i].key))
            report_stop(&importer->report, match.fates.items[i], route->stops.items[i].name.text);
    }
    if (!match.passages.count) {
        match_free(&match);
        return;
    }
    bool back =
        variants->count && point_dot(heading_of(&match), heading_of(&variants->items[0].match)) < 0;
    vec_push(variants, (Variant){route, match, back});
}

static double usual_headway_s(const World *world, const MappedRoute *route)
{
    const MappedLinesRules *rules = &world->rules->mapped_lines;
    const double minutes[TRANSIT_MODES] = {[TRANSIT_BUS] = rules->bus_minutes,
                                           [TRANSIT_TRAM] = rules->tram_minutes,
                                           [TRANSIT_TRAIN] = rules->train_minutes,
                                           [TRANSIT_METRO] = rules->metro_minutes,
                                           [TRANSIT_FERRY] = rules->ferry_minutes};
    return 60 * (route->long_distance ? rules->long_distance_minutes : minutes[route->mode]);
}

/* The variants of one direction take turns. */
static NewDeparture plan_departures(const World *world, Id line, const Variants *variants,
                                    const Variant *variant)
{
    const MappedLinesRules *rules = &world->rules->mapped_lines;
    double turn = 0, turns = 0;
    FOR_EACH (other, variants) {
        turns += other->direction == variant->direction;
        turn += other->direction == variant->direction && other < variant;
    }
    double from_s = rules->from * 60.0;
    double span_s = fmod(rules->until * 60.0 - from_s + DAY_S - 1, DAY_S) + 1;
    double given_s = variant->route->headway_s;
    double headway_s =
        clamp(given_s ? given_s : usual_headway_s(world, variant->route) * turns, 60, span_s);
    double offset_s = fmod((double)line * STAGGER_S + headway_s * turn / turns, headway_s);
    return (NewDeparture){.start_s = (uint32_t)(from_s + 60 * floor(offset_s / 60)),
                          .headway_s = (uint32_t)headway_s,
                          .until_s = (uint32_t)(from_s + span_s)};
}

static Id provide_stop(Importer *importer, const MappedStop *stop)
{
    if (!map_get(&importer->stops, stop->key)) {
        map_set(
            &importer->stops, stop->key,
            stop_add(importer->placer.world, &(NewStop){.name = stop->name.text, .at = stop->at}));
        importer->report.stops++;
    }
    return map_get(&importer->stops, stop->key);
}

static Id add_course(Importer *importer, Id line, const Variant *variant, const Passage *passage)
{
    World *world = importer->placer.world;
    double now_s = 0;
    NewCalls calls = {0};
    FOR_EACH (halt, passage) {
        const MappedStop *stop =
            halt->stop == NO_STOP ? NULL : &variant->route->stops.items[halt->stop];
        NewCall call = placer_call(&importer->placer, &variant->match, halt,
                                   stop ? provide_stop(importer, stop) : 0);
        call.pickup = stop && !stop->picks_up ? PICKUP_NONE : PICKUP_REGULAR;
        call.drop_off = stop && !stop->sets_down ? PICKUP_NONE : PICKUP_REGULAR;
        call.arrive_s = (uint32_t)least(ceil(now_s), DAY_S);
        now_s += calls.count ? halt_planned_s(world) : 0;
        call.leave_s = (uint32_t)least(ceil(now_s), DAY_S);
        now_s += halt->onward_s;
        vec_push(&calls, call);
    }
    Id course = course_add(world, &(NewCourse){line, variant->direction, variant->route->to.text,
                                               variant->match.guideway, calls.items, calls.count});
    vec_free(&calls);
    return course;
}

/* "Bus 360: Bad Hersfeld => Eiterfeld" names a variant of "Bus 360". */
static CleanName line_name(const MappedRoute *route)
{
    CleanName name = route->name;
    char *colon = strchr(name.text, ':');
    if (colon)
        *colon = '\0';
    return name;
}

static void add_line(Importer *importer, Variants *variants)
{
    World *world = importer->placer.world;
    const MappedRoute *first = variants->items[0].route;
    Id line = line_add(world, &(NewLine){.name = line_name(first).text,
                                         .short_name = first->ref.text,
                                         .mode = first->mode,
                                         .colour = first->colour,
                                         .agency = first->network.text});
    importer->report.lines++;
    FOR_EACH (variant, variants) {
        NewDeparture departure = plan_departures(world, line, variants, variant);
        FOR_EACH (passage, &variant->match.passages) {
            departure.course = add_course(importer, line, variant, passage);
            departure_add(world, &departure);
        }
    }
}

/* The caller frees its stops and its pattern. */
static MappedRoute reversed(const MappedRoute *route)
{
    MappedRoute back = *route;
    back.stops = (MappedStops){0};
    back.pattern = (Pattern){0};
    back.to = (CleanName){""};
    for (size_t i = route->stops.count; i-- > 0;) {
        MappedStop stop = route->stops.items[i];
        stop.picks_up = stop.sets_down = true;
        vec_push(&back.stops, stop);
        vec_push(&back.pattern.stops, stop.at);
    }
    const ShapePoint *shape = route->pattern.shape.items;
    for (size_t count = route->pattern.shape.count, i = count; i-- > 0;)
        vec_push(&back.pattern.shape,
                 (ShapePoint){shape[i].at, i + 1 < count && shape[i + 1].after_gap});
    return back;
}

static void add_route(Importer *importer, const MappedRoute *route, Variants *variants)
{
    SourceReport *report = &importer->report;
    size_t before = variants->count;
    add_variant(importer, route, variants);
    bool runs = variants->count > before, crosses = runs || route->stops.count > 1;
    report->listed++;
    report->crossing += crosses;
    report->running += runs;
    if (!runs)
        report_omit(report, crosses ? ROUTES_WITHOUT_WAY : ROUTES_OFF_MAP, 1,
                    *route->name.text ? route->name.text : route->ref.text);
}

static void add_routes(Importer *importer, const MappedRoutes *routes)
{
    bool *done = memory_new(routes->count, sizeof *done);
    for (size_t i = 0; i < routes->count; i++) {
        Variants variants = {0};
        for (size_t other = done[i] ? routes->count : i; other < routes->count; other++) {
            if (!share_a_line(&routes->items[i], &routes->items[other]))
                continue;
            done[other] = true;
            add_route(importer, &routes->items[other], &variants);
        }
        MappedRoute back = {0};
        if (variants.count == 1 && variants.items[0].route->both_ways &&
            point_distance(heading_of(&variants.items[0].match), (Point){0, 0}) > LOOP_M) {
            back = reversed(variants.items[0].route);
            add_variant(importer, &back, &variants);
        }
        if (variants.count)
            add_line(importer, &variants);
        FOR_EACH (variant, &variants)
            match_free(&variant->match);
        vec_free(&variants);
        vec_free(&back.stops);
        pattern_free(&back.pattern);
    }
    free(done);
}

void transit_from_map(World *world, const MappedRoutes *routes, TransitReport *report)
{
    world_settle(world);
    Importer importer = {.placer = placer_open(world)};
    add_routes(&importer, routes);
    MappedRoutes railways = railways_unserved(world);
    add_routes(&importer, &railways);
    mapped_routes_free(&railways);
    if (importer.report.listed)
        vec_push(report, importer.report);
    placer_close(&importer.placer);
    map_free(&importer.stops);
    map_free(&importer.missed);
}
