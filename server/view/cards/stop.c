/* The card of a stop, and the next departures from it. */
#include "sim/transit/runs.h"
#include "sim/transit/stop_sites.h"
#include "sim/transit/timetable.h"
#include "view/cards/transit.h"
#include "world/riders.h"
#include "world/tracks.h"

#define LATE_S 60

enum {
    DEPARTURES_SHOWN = 8
};

typedef struct {
    int64_t tick; /* When it is due. */
    Row call;
    uint32_t late_s;
} Leaving;

typedef VEC(Leaving) Leavings;

static int soonest_first(const void *a, const void *b)
{
    const Leaving *first = a, *second = b;
    return first->tick != second->tick ? COMPARE(first->tick, second->tick)
                                       : COMPARE(first->call, second->call);
}

static void add_under_way(const World *world, const Rows *calls, Leavings *list)
{
    const uint16_t *position = world->course_stop.position;
    FOR_ROWS (run, &world->run) {
        FOR_EACH (call, calls) {
            if (world->course_stop.course[*call] != world->run.course[run] ||
                position[run_call(world, run)] > position[*call])
                continue;
            int64_t overdue = world_tick(world) - run_leave_tick(world, run, run_call(world, run));
            vec_push(list,
                     (Leaving){run_leave_tick(world, run, *call), *call,
                               (uint32_t)most(world->run.late_s[run], (double)overdue * TICK_S)});
        }
    }
}

/* The dispatcher's list serves, unless the lines have changed since the last tick. */
static void add_to_come(const World *world, const Rows *calls, Leavings *list)
{
    RunStarts own = {0};
    const RunStarts *starts = &world->transit.starts;
    if (world->transit.starts_changes != world->transit.changes) {
        timetable_list(world, world_day(world), &own);
        timetable_list(world, world_day(world) + 1, &own);
        starts = &own;
    }
    int64_t begun = world_tick(world) + ticks_of_s(world->rules->lines.ready_s);
    FOR_EACH (call, calls) {
        int found = 0;
        for (size_t i = 0; i < starts->count && found < DEPARTURES_SHOWN; i++) {
            const RunStart *start = &starts->items[i];
            if (start->course != world->course_stop.course[*call] || start->tick <= begun)
                continue;
            found++;
            vec_push(list, (Leaving){start->tick + ticks_of_s(world->course_stop.leave_s[*call]),
                                     *call, 0});
        }
    }
    vec_free(&own);
}

static void write_leaving(Card card, const Leaving *leaving)
{
    const World *world = card.world;
    int64_t day_ticks = world->world.day_ticks[0];
    int64_t into_day = ((leaving->tick - tick_today(world, 0)) % day_ticks + day_ticks) % day_ticks;
    int minute = (int)(into_day * 1440 / day_ticks);
    Row course = call_course(world, leaving->call), line = course_line(world, course);
    char *label = text_format("%02d:%02d", minute / 60, minute % 60);
    char *late =
        leaving->late_s >= LATE_S ? text_format(", %u min late", leaving->late_s / 60) : NULL;
    card_write(
        card,
        (CardRow){
            .label = label, .subject = SUBJECT_BUS_LINE, .subject_id = world->line.rows.id[line]},
        "%s to %s%s%s", text_of(world, line, name, line), course_destination(world, course),
        late ? late : "", leaving->tick >= tick_today(world, 0) + day_ticks ? ", tomorrow" : "");
    free(late);
    free(label);
}

/* Takes the calls, and frees them. */
static void describe_departures(Card card, Rows calls)
{
    const World *world = card.world;
    size_t kept = 0;
    FOR_EACH (call, &calls) {
        if (world->course_stop.next_call[*call] && world->course_stop.pickup[*call] != PICKUP_NONE)
            calls.items[kept++] = *call;
    }
    calls.count = kept;
    Leavings list = {0};
    add_under_way(world, &calls, &list);
    add_to_come(world, &calls, &list);
    vec_sort(&list, soonest_first);
    card_heading(card, "Next departures");
    if (!list.count)
        card_line(card, "None", "Today or tomorrow");
    for (size_t i = 0; i < list.count && i < DEPARTURES_SHOWN; i++)
        write_leaving(card, &list.items[i]);
    vec_free(&list);
    vec_free(&calls);
}

/* Those at its platforms too. The caller frees them. */
static Rows calls_at(const World *world, Row stop)
{
    Rows calls = {0};
    Id id = world->stop.rows.id[stop];
    FOR_ROWS (call, &world->course_stop) {
        if (world->course_stop.stop[call] == id ||
            (world->stop.is_station[stop] && world->stop.station[call_stop(world, call)] == id))
            vec_push(&calls, call);
    }
    return calls;
}

void describe_station_departures(Card card, Row station)
{
    const World *world = card.world;
    Rows calls = {0};
    FOR_ROWS (course, &world->course) {
        for (Row call = world->course.guideway[course] == GUIDEWAY_TRACK
                            ? course_first_call(world, course)
                            : NO_ROW;
             call != NO_ROW; call = call_after(world, call)) {
            if (station_near(world, call_point(world, call), STATION_REACH_M) == station)
                vec_push(&calls, call);
        }
    }
    if (calls.count)
        describe_departures(card, calls);
}

static void list_lines(Card card, const Rows *calls)
{
    const World *world = card.world;
    Map listed = {0};
    card_heading(card, "Lines");
    FOR_EACH (call, calls) {
        Row line = call_line(world, *call);
        Id id = world->line.rows.id[line];
        if (map_add(&listed, id))
            card_link(card, mode_title(world->line.mode[line]), SUBJECT_BUS_LINE, id);
    }
    map_free(&listed);
}

void describe_stop(Card card, Row row)
{
    const World *world = card.world;
    const BoardingNowTable *now = &world->boarding_now;
    Id id = world->stop.rows.id[row];
    uint32_t on = 0, off = 0;
    FOR_ROWS (each, now) {
        on += now->stop[each] == id ? now->boardings[each] : 0;
        off += now->stop[each] == id ? now->alightings[each] : 0;
    }
    card_line(card, "Waiting", "%u", riders_waiting(world, id));
    card_line(card, "This hour", "%u got on, and %u off", on, off);
    if (world->stop.edge[row])
        card_line(card, "Beyond", "It stands for all the stops beyond the map");
    Rows calls = calls_at(world, row);
    list_lines(card, &calls);
    describe_departures(card, calls);
}

void explain_stop(Card card, Row stop)
{
    const World *world = card.world;
    Rows calls = calls_at(world, stop);
    Map told = {0};
    FOR_EACH (call, &calls) {
        Row line = call_line(world, *call);
        const char *name = text_of(world, line, name, line);
        Cause cause = cause_of(&world->line, line);
        bool crowded = world->course_stop.crowding[*call] >= CROWDED_SHARE;
        if ((!crowded && !cause.reason) || !map_add(&told, world->line.rows.id[line]))
            continue;
        if (crowded)
            card_trouble(card, NO_CAUSE, "%.150s leaves here full", name);
        else
            card_trouble(card, cause, "%.150s is not keeping to its timetable", name);
    }
    map_free(&told);
    vec_free(&calls);
}
