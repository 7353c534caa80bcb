/* The troubles of a line: that it is halted, late, full or empty. */
#include "sim/economy/economy.h"
#include "sim/economy/line_books.h"
#include "sim/transit/frequencies.h"
#include "sim/transit/stop_sites.h"
#include "sim/transit/ways.h"
#include "view/cards/rail.h"
#include "view/cards/transit.h"
#include "world/land.h"
#include <stdarg.h>

/* With fewer riders for each run than this share of its places, it is empty. */
#define EMPTY_SHARE 0.03
#define CATCHMENT_M 400.0
#define WALKABLE_M 1200.0
#define LONG_HEADWAY_S 1200.0
#define HELD_S 60.0

enum {
    RUNS_TO_JUDGE = 8, /* On its first day. */
    FEW_PEOPLE = 300,
};

void explain_cuts(Card card, Row line)
{
    const World *world = card.world;
    const char *name = text_of(world, line, name, line);
    const char *kind = enum_transit_mode.values[world->line.mode[line]];
    Id id = world->line.rows.id[line];
    CourseCuts cuts = {0};
    FOR_ROWS (course, &world->course) {
        if (world->course.line[course] == id && !cuts.count)
            course_find_cuts(world, course, &cuts);
    }
    Cause cause = NO_CAUSE;
    FOR_ROWS (row, &world->cut_off)
        cause = world->cut_off.bus_line[row] == id ? by_deed(world->cut_off.deed[row]) : cause;
    if (cause.reason)
        card_trouble(card, cause, "The %s of %s cannot get round",
                     vehicles_word(world->line.mode[line], 2), name);
    FOR_EACH (cut, &cuts) {
        CardRow row = {.label = "Why", .at = {&cut->at, 1}, .part = PART_TROUBLE};
        if (cut->from)
            card_write(card, row, "%s is cut: a %s cannot get from stop %zu to stop %zu", name,
                       kind, cut->from, cut->to);
        else
            card_write(card, row, "%s is cut: stop %zu has no road for a %s", name, cut->to, kind);
    }
    vec_free(&cuts);
}

static void explain_stuck(Card card, Row line)
{
    const World *world = card.world;
    uint32_t stuck = 0;
    Cause first = NO_CAUSE;
    Row held = NO_ROW;
    FOR_ROWS (run, &world->run) {
        if (run_line(world, run) != line)
            continue;
        Row train = find_of(world, train, world->run.train[run]),
            vehicle = find_of(world, vehicle, world->run.vehicle[run]);
        if (train != NO_ROW && world->train.held_ticks[train] * TICK_S > HELD_S &&
            world->train.speed_m_per_s[train] == 0 && world->train.state[train] != TRAIN_AT_STOP)
            held = train;
        Cause cause = vehicle == NO_ROW ? NO_CAUSE : why_vehicle(world, vehicle);
        if (cause.reason == REASON_WAITING && stuck++ == 0)
            first = cause;
    }
    if (stuck)
        card_trouble(card, first, "%u of its %s %s stuck in traffic", stuck,
                     vehicles_word(world->line.mode[line], 2), stuck == 1 ? "is" : "are");
    if (held != NO_ROW)
        explain_train(card, held);
}

static void explain_timekeeping(Card card, Row row)
{
    const World *world = card.world;
    const LineTable *line = &world->line;
    Cause cause = cause_of(line, row);
    uint32_t dropped = line->dropped_today[row],
             late = line->calls_today[row] - line->punctual_today[row];
    Account owner = line_account(world, row);
    if (cause.reason == REASON_LINE_CUT)
        return;
    if (line->staffed[row] == 0 && owner.kind != ACCOUNT_TREASURY && funds(world, owner) <= 0)
        card_trouble(card, NO_CAUSE, "It is halted, as %s had no money for today's drivers",
                     text_of(world, line, player, row));
    else if (line->staffed[row] == 0)
        card_trouble(card, (Cause){REASON_NO_DRIVERS, line->rows.id[row]}, "It is halted");
    else if (dropped)
        card_trouble(card, cause, "It has dropped %u of today's %u runs", dropped,
                     dropped + line->runs_today[row]);
    else if (late)
        card_trouble(card, cause, "It has been late at %u of today's %u halts", late,
                     line->calls_today[row]);
    else if (cause.reason && line->punctuality[row] < 1)
        card_trouble(card, cause, "It was late at %.0f%% of yesterday's halts",
                     ceil(100 * (1 - line->punctuality[row])));
}

static void explain_crowding(Card card, Row line)
{
    const World *world = card.world;
    const float *crowding = world->course_stop.crowding;
    Row worst = NO_ROW;
    FOR_ROWS (call, &world->course_stop) {
        if (crowding[call] >= (worst == NO_ROW ? CROWDED_SHARE : crowding[worst]) &&
            call_line(world, call) == line)
            worst = call;
    }
    if (worst != NO_ROW)
        card_trouble(card, NO_CAUSE, "It is full from %.150s on, and needs to run more often",
                     stop_name(world, call_stop(world, worst)));
}

/* What lies along one of its courses. */
typedef struct {
    uint32_t residents, jobs;
    double span_m; /* From its first stop to the furthest. */
} Catchment;

static Catchment catchment_of(const World *world, Row course)
{
    Catchment found = {0};
    Point first = call_point(world, course_first_call(world, course));
    IdList near = {0};
    Map seen = {0};
    FOR_CALLS(call, world, course)
    {
        Point at = call_point(world, call);
        found.span_m = most(found.span_m, point_distance(first, at));
        grid_find(&world->building_grid, box_around(at, CATCHMENT_M), &near);
        FOR_EACH (id, &near) {
            Row building = row_of(world, building, *id),
                company = find_of(world, company, world->building.company[building]);
            if (point_distance(building_point(world, building), at) > CATCHMENT_M ||
                !map_add(&seen, *id))
                continue;
            found.residents += world->building.residents[building];
            found.jobs += company == NO_ROW ? 0 : company_workers(world, company);
        }
    }
    map_free(&seen);
    vec_free(&near);
    return found;
}

/* The most obvious cause, for the caller to free. */
static char *cause_of_emptiness(const World *world, Row line, double headway_s)
{
    Catchment near = catchment_of(world, line_first_course(world, line));
    double fare = world->line.fare_cents[line], usual = 100 * world->rules->lines.fare;
    if (economy_of(world)->has_accounts && fare >= 2 * usual && fare > 0)
        return text_format("Its fare is %s, where %s is usual", sum_text(fare).text,
                           sum_text(usual).text);
    if (near.residents < FEW_PEOPLE || near.jobs < FEW_PEOPLE / 3)
        return text_format("Only %u people live, and %u work, within %.0f m of its stops",
                           near.residents, near.jobs, CATCHMENT_M);
    if (near.span_m < WALKABLE_M)
        return text_format("It spans only %.0f m, which people walk in less time than they would "
                           "wait and ride",
                           near.span_m);
    if (headway_s >= LONG_HEADWAY_S)
        return text_format("It runs only every %.0f min", headway_s / 60);
    return text_format("The %u who live and the %u who work by its stops mostly go elsewhere, or "
                       "are better off walking, cycling or driving",
                       near.residents, near.jobs);
}

static void explain_emptiness(Card card, Row row, double headway_s)
{
    const World *world = card.world;
    const LineTable *line = &world->line;
    bool yesterday = line->runs[row] > 0;
    uint32_t runs = yesterday ? line->runs[row] : line->runs_today[row],
             riders = yesterday ? line->riders[row] : line->boardings_today[row];
    if (!world->person.rows.count || (!yesterday && runs < RUNS_TO_JUDGE) ||
        riders >= runs * EMPTY_SHARE * line_places(world, row))
        return;
    card_trouble(card, NO_CAUSE, "It runs %sempty: %u rider%s on %u run%s %s",
                 riders ? "nearly " : "", riders, riders == 1 ? "" : "s", runs,
                 runs == 1 ? "" : "s", yesterday ? "yesterday" : "today");
    char *cause = cause_of_emptiness(world, row, headway_s);
    card_write(card, (CardRow){.label = "because", .part = PART_CAUSE}, "%s", cause);
    free(cause);
}

void explain_line(Card card, Row line)
{
    const World *world = card.world;
    if (line_headway_s(world, line, period_of_hours(0, 24)) == 0) {
        card_trouble(card, NO_CAUSE, "It is halted, as its timetable has no runs today");
        return;
    }
    explain_cuts(card, line);
    explain_timekeeping(card, line);
    explain_stuck(card, line);
    explain_crowding(card, line);
    explain_emptiness(card, line, line_headway_s(world, line, period_of_hours(7, 19)));
}
