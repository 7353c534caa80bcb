/* The caretaker's bus lines. It tries one along the way that most commuters go who have none, if
 * that should pay, and closes one of its own that does not. */
#include "command/deeds.h"
#include "command/line_plan.h"
#include "command/outcome.h"
#include "game/caretaker.h"
#include "sim/economy/economy.h"
#include "sim/economy/public_debt.h"
#include "world/land.h"
#include "world/roads.h"

#define WALK_M 400.0
#define SPACING_M 450.0
#define SHORTEST_COMMUTE_M 1000.0

enum {
    REVIEW_YEARS = 5,
    RESIDENTS_ASKED = 4000, /* Of a larger town's, every so many stand for the rest. */
    WAYS_TRIED = 48,
};

typedef VEC(Segment) Commutes;

typedef struct {
    Commutes commutes; /* From home to work. */
    uint32_t stride;
} Survey;

/* The squares of WALK_M that have a stop in them or beside them. */
static uint64_t square_of(Point at, int east, int north)
{
    return map_key((uint32_t)((at.x + 2 * MAP_LIMIT_M) / WALK_M + east),
                   (uint32_t)((at.y + 2 * MAP_LIMIT_M) / WALK_M + north));
}

static Survey survey_unserved(const World *world)
{
    Map served = {0};
    FOR_ROWS (stop, &world->stop) {
        for (int around = 0; around < 9; around++)
            map_add(&served, square_of(stop_position(world, stop), around % 3 - 1, around / 3 - 1));
    }
    Survey survey = {.stride = world->person.rows.count / RESIDENTS_ASKED + 1};
    FOR_ROWS (person, &world->person) {
        if (world->person.rows.id[person] % survey.stride || !world->person.company[person])
            continue;
        Row work = company_building(world, row_of(world, company, world->person.company[person]));
        Segment way = {building_point(world, person_home(world, person)),
                       building_point(world, work)};
        if (point_distance(way.a, way.b) >= SHORTEST_COMMUTE_M &&
            !(map_get(&served, square_of(way.a, 0, 0)) && map_get(&served, square_of(way.b, 0, 0))))
            vec_push(&survey.commutes, way);
    }
    map_free(&served);
    return survey;
}

/* A line from the district's own homes, that the most commutes lie along. */
static bool find_corridor(const World *world, const Commutes *commutes, Segment *best)
{
    size_t most_along = 0;
    for (size_t i = 0; i < commutes->count; i += commutes->count / WAYS_TRIED + 1) {
        Segment way = commutes->items[i];
        if (!caretaker_governs(world, district_at(world, way.a)) ||
            land_nearest_bus_road(world, way.a) == NO_ROW ||
            land_nearest_bus_road(world, way.b) == NO_ROW)
            continue;
        size_t along = 0;
        FOR_EACH (other, commutes)
            along +=
                most(segment_distance(way, other->a), segment_distance(way, other->b)) < WALK_M;
        *best = along > most_along ? way : *best;
        most_along = along > most_along ? along : most_along;
    }
    return most_along > 0;
}

/* Spreads the stops of a line that has only its ends along the way that its buses take. */
static void add_stops(const World *world, BuildLineCommand *build)
{
    LinePlan plan;
    PointList way = {0};
    if (line_plan_new(world, build, &plan, &(Error){""}))
        way = line_plan_trace(world, &plan, plan.courses.items);
    double length_m = path_length_m(points_of(&way)), gone_m = 0;
    size_t room = COUNT_OF(build->stops.items) - 1,
           hops = (size_t)clamp(round(length_m / SPACING_M), 1, (double)room);
    Point last = build->stops.items[--build->stops.count];
    for (size_t i = 1; i < way.count; i++) {
        Segment stretch = {way.items[i - 1], way.items[i]};
        double metres = point_distance(stretch.a, stretch.b);
        while (build->stops.count < hops) {
            double next_m = length_m * (double)build->stops.count / (double)hops - gone_m;
            if (next_m > metres)
                break;
            build->stops.items[build->stops.count++] =
                point_round_cm(segment_at(stretch, next_m / metres));
        }
        gone_m += metres;
    }
    build->stops.items[build->stops.count++] = last;
    vec_free(&way);
    line_plan_free(&plan);
}

static bool is_by_a_stop(Points stops, Point at)
{
    FOR_EACH (stop, &stops) {
        if (point_distance(*stop, at) < WALK_M)
            return true;
    }
    return false;
}

static bool should_pay(const World *world, const BuildLineCommand *build, const Survey *survey)
{
    const LinesRules *rules = &world->rules->lines;
    Points stops = points_of(&build->stops);
    double commuters = 0;
    FOR_EACH (way, &survey->commutes)
        commuters += survey->stride * (is_by_a_stop(stops, way->a) && is_by_a_stop(stops, way->b));
    LinePlan plan;
    bool pays = line_plan_new(world, build, &plan, &(Error){""}) &&
                commuters * rules->rides_per_commuter * rules->fare * 100 >=
                    rules->least_cover * line_plan_daily_cents(world, &plan);
    line_plan_free(&plan);
    return pays;
}

/* While it remembers that one did not pay, or that a player closed one, it tries no other. */
static bool has_lately_closed(const World *world)
{
    FOR_ROWS (deed, &world->deed) {
        CommandKind kind = command_find(text_of(world, deed, command, deed));
        if ((kind == COMMAND_close_line || kind == COMMAND_remove_bus_line) &&
            !world->deed.company[deed])
            return true;
    }
    return false;
}

static void open_line(World *world)
{
    Survey survey = survey_unserved(world);
    Segment corridor = {0};
    if (find_corridor(world, &survey.commutes, &corridor)) {
        Row district = district_at(world, corridor.a);
        Command command;
        BuildLineCommand *build = COMMAND_INIT(&command, build_line);
        build->stops.items[build->stops.count++] = point_round_cm(corridor.a);
        build->stops.items[build->stops.count++] = point_round_cm(corridor.b);
        add_stops(world, build);
        if (!debt_is_worrying(world, district) && should_pay(world, build, &survey) &&
            caretaker_do(world, &command))
            news_tell(world, district, corridor.a,
                      "The caretaker has opened a bus line from %.100s to %.100s",
                      place_name_for_stop(world, corridor.a),
                      place_name_for_stop(world, corridor.b));
    }
    vec_free(&survey.commutes);
}

static void close_line(World *world, Row line)
{
    Point at = line_point(world, line);
    char *name = text_format("%s", text_of(world, line, name, line));
    Command command;
    COMMAND_INIT(&command, close_line)->line = world->line.rows.id[line];
    if (caretaker_do(world, &command))
        news_tell(world, district_at(world, at), at,
                  "The caretaker has closed %.100s, which did not pay", name);
    free(name);
}

void caretaker_review_lines(World *world)
{
    if (!economy_of(world)->has_accounts)
        return;
    FOR_ROWS (line, &world->line) {
        if (line_is_the_caretakers(world, line) &&
            world->line.losing_days[line] >= (uint32_t)world->rules->lines.losing_days &&
            caretaker_governs(world, district_at(world, line_point(world, line)))) {
            close_line(world, line);
            return;
        }
    }
    uint32_t every_days = REVIEW_YEARS * (uint32_t)world->rules->clock.days_per_year;
    if ((world_day(world) + 1) % every_days == 0 && !has_lately_closed(world))
        open_line(world);
}
