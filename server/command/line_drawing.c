/* Opening and closing lines, and changing their stops. */
#include "command/line_plan.h"
#include "command/lines.h"
#include "command/rail_owners.h"
#include "sim/economy/economy.h"
#include "sim/transit/dispatch.h"
#include "sim/transit/frequencies.h"
#include "sim/travel/line_closing.h"

static uint32_t run_minutes(const LinePlan *plan)
{
    return (planned_run_s(plan->courses.items) + 59) / 60;
}

static bool calls_alike(const World *world, Row course, const PlannedCourse *planned)
{
    size_t seen = 0;
    FOR_CALLS(call, world, course)
    {
        if (seen == planned->sites.count ||
            planned->sites.items[seen++].stop != world->course_stop.stop[call])
            return false;
    }
    return seen == planned->sites.count;
}

/* The payer's own line that has just these stops, or NO_ROW. */
static Row line_like(const World *world, const LinePlan *plan, const Outcome *outcome)
{
    FOR_ROWS (course, &world->course) {
        Row line = course_line(world, course);
        if (world->line.mode[line] == plan->mode &&
            calls_alike(world, course, plan->courses.items) &&
            strcmp(text_of(world, line, player, line),
                   outcome->firm == NO_ROW ? "" : outcome->player) == 0)
            return line;
    }
    return NO_ROW;
}

static bool quote_new(const World *world, const LinePlan *plan, Outcome *outcome)
{
    Row same = line_like(world, plan, outcome);
    if (same != NO_ROW)
        return outcome_unchanged(outcome, "%.150s has those stops already",
                                 text_of(world, line, name, same));
    const PlannedCourse *out = plan->courses.items;
    uint32_t vehicles = line_plan_vehicles(world, plan);
    bool ring = point_distance(out->points.items[0], out->points.items[out->points.count - 1]) == 0;
    outcome->cost = line_cost(world, plan->mode, vehicles, plan->new_stops);
    outcome_accept(outcome, "%zu stops in %u min, with %u %s", out->sites.count - ring,
                   run_minutes(plan), vehicles, vehicles_word(plan->mode, vehicles));
    if (economy_of(world)->has_prices && world->person.rows.count)
        outcome_accept(outcome, "%s that cost about %s a day to run", outcome->summary,
                       sum_text(100 * round(line_plan_daily_cents(world, plan) / 100)).text);
    return fleet_is_allowed(plan->mode, vehicles, &outcome->error);
}

bool check_build_line(const World *world, const BuildLineCommand *command, Outcome *outcome)
{
    LinePlan plan = {0};
    bool ok = lines_have_room(world, &outcome->error) &&
              line_plan_new(world, command, &plan, &outcome->error) &&
              quote_new(world, &plan, outcome);
    line_plan_free(&plan);
    return ok;
}

/* Its headsign is the name of its last stop. */
static Id add_course(World *world, Id line, PlannedCourse *course)
{
    CourseDraft *draft = &course->draft;
    for (size_t i = 0; i < draft->count; i++)
        draft->items[i].stop = stop_site_take(world, course->sites.items[i], course->guideway);
    Row last = row_of(world, stop, draft->items[draft->count - 1].stop);
    return course_add(world, &(NewCourse){line, course->direction, stop_name(world, last),
                                          course->guideway, draft->items, draft->count});
}

/* Such as "T2": the first number that no line of the town has. The caller frees it. */
static char *next_number(const World *world, TransitMode mode)
{
    static const char *const letters[TRANSIT_MODES] = {"", "T", "R", "M", "F"};
    for (int number = 1;; number++) {
        char *name = text_format("%s%d", letters[mode], number);
        bool taken = false;
        FOR_ROWS (line, &world->line)
            taken |= strcmp(text_of(world, line, short_name, line), name) == 0;
        if (!taken)
            return name;
        free(name);
    }
}

void apply_build_line(const Scene *scene, const BuildLineCommand *command)
{
    World *world = scene->world;
    LinePlan plan;
    bool ok = line_plan_new(world, command, &plan, &(Error){""});
    assert(ok);
    char name[sizeof command->name], *number = next_number(world, plan.mode);
    text_clean(name, sizeof name, command->name);
    bool caretaker = strcmp(scene->player.name, CARETAKER_NAME) == 0;
    Id line =
        line_add(world, &(NewLine){text_trim(name), number, plan.mode, .player = rail_owner(scene),
                                   .vehicles = (uint16_t)line_plan_vehicles(world, &plan),
                                   .agency = caretaker ? CARETAKER_NAME : NULL});
    FOR_EACH (course, &plan.courses)
        course_add_frequency(world, add_course(world, line, course),
                             period_of_hours(SERVICE_FROM_HOUR, 24), course->headway_s);
    lines_start(world);
    line_plan_free(&plan);
    free(number);
}

static bool check_change(const World *world, int64_t id, const Point *from, const Point *to,
                         Outcome *outcome)
{
    Row line;
    LinePlan plan = {0};
    bool ok = line_check_owner(world, id, outcome, &line) &&
              line_plan_change(world, line, from, to, &plan, &outcome->error);
    if (ok) {
        outcome->cost = line_cost(world, plan.mode, 0, plan.new_stops);
        outcome_accept(outcome, "%.150s %s%.150s, and takes %u min",
                       text_of(world, line, name, line),
                       !from ? "gains a stop"
                       : to  ? "moves its stop at "
                             : "leaves out ",
                       from ? stop_name(world, plan.stop) : "", run_minutes(&plan));
        ok = line_check_vehicles(world, line, line_plan_vehicles(world, &plan), outcome);
    }
    line_plan_free(&plan);
    return ok;
}

static void copy_departures(World *world, Id from, Id to)
{
    const DepartureTable *departure = &world->departure;
    FOR_ROWS (row, departure) {
        if (departure->course[row] != from)
            continue;
        char *trip = text_format("%s", text_of(world, departure, gtfs_id, row));
        departure_add(world,
                      &(NewDeparture){to, departure->calendar[row], departure->start_s[row],
                                      departure->headway_s[row], departure->until_s[row], trip});
        free(trip);
    }
}

static void apply_change(const Scene *scene, int64_t id, const Point *from, const Point *to)
{
    World *world = scene->world;
    Row line = line_to_change(scene, id);
    LinePlan plan;
    bool ok = line_plan_change(world, line, from, to, &plan, &(Error){""});
    assert(ok);
    IdList stops = {0};
    FOR_EACH (course, &plan.courses) {
        Row old = row_of(world, course, course->replaces);
        FOR_CALLS(call, world, old)
        vec_push(&stops, world->course_stop.stop[call]);
        copy_departures(world, course->replaces, add_course(world, (Id)id, course));
    }
    FOR_EACH (course, &plan.courses)
        course_close(world, row_of(world, course, course->replaces));
    FOR_EACH (stop, &stops) {
        if (find_of(world, stop, *stop) != NO_ROW)
            stop_close(world, row_of(world, stop, *stop));
    }
    line_buy_vehicles(world, line, line_plan_vehicles(world, &plan));
    world->line.started[line] = false;
    lines_start(world);
    vec_free(&stops);
    line_plan_free(&plan);
}

bool check_add_stop(const World *world, const AddStopCommand *command, Outcome *outcome)
{
    return check_change(world, command->line, NULL, command->at.items, outcome);
}

void apply_add_stop(const Scene *scene, const AddStopCommand *command)
{
    apply_change(scene, command->line, NULL, command->at.items);
}

bool check_move_stop(const World *world, const MoveStopCommand *command, Outcome *outcome)
{
    return check_change(world, command->line, command->from.items, command->to.items, outcome);
}

void apply_move_stop(const Scene *scene, const MoveStopCommand *command)
{
    apply_change(scene, command->line, command->from.items, command->to.items);
}

bool check_remove_stop(const World *world, const RemoveStopCommand *command, Outcome *outcome)
{
    return check_change(world, command->line, command->at.items, NULL, outcome);
}

void apply_remove_stop(const Scene *scene, const RemoveStopCommand *command)
{
    apply_change(scene, command->line, command->at.items, NULL);
}

bool check_close_line(const World *world, const CloseLineCommand *command, Outcome *outcome)
{
    Row line;
    return line_check_owner(world, command->line, outcome, &line) &&
           outcome_accept(outcome, "closes %.150s", text_of(world, line, name, line));
}

void apply_close_line(const Scene *scene, const CloseLineCommand *command)
{
    line_close(scene->world, row_of(scene->world, line, command->line));
}

bool check_remove_bus_line(const World *world, const RemoveBusLineCommand *command,
                           Outcome *outcome)
{
    return check_close_line(world, &(CloseLineCommand){.line = command->line}, outcome);
}

void apply_remove_bus_line(const Scene *scene, const RemoveBusLineCommand *command)
{
    apply_close_line(scene, &(CloseLineCommand){.line = command->line});
}
