#include "sim/boarding.h"
#include "base/maths.h"
#include "sim/economy/line_books.h"
#include "sim/transit/runs.h"
#include "sim/travel/riding/riding.h"
#include "world/travellers.h"

/* A rider takes another line than the one that they planned on, if it is no dearer, and no more
 * than this much slower. */
#define SLOWER_S 300
#define CROWDING_MEMORY 0.1f

typedef struct {
    Router *router;
    World *world;
    Rows riders, later; /* Scratch. */
    Row run, call, line;
    uint32_t room, boarded, alighted, left_behind;
} Exchange;

static void let_off(Exchange *exchange)
{
    World *world = exchange->world;
    const uint16_t *position = world->course_stop.position;
    riders_aboard(world, world->run.rows.id[exchange->run], &exchange->riders);
    FOR_EACH (rider, &exchange->riders) {
        /* Their own stop may have been out of reach. */
        if (position[row_of(world, course_stop, world->rider.to_call[*rider])] <=
            position[exchange->call]) {
            rider_alight(exchange->router, world, *rider, exchange->call);
            exchange->alighted++;
        }
    }
    double aboard = (double)exchange->riders.count - exchange->alighted;
    exchange->room = (uint32_t)most(line_places(world, exchange->line) - aboard, 0);
}

static void list_later_calls(Exchange *exchange)
{
    const World *world = exchange->world;
    for (Row call = exchange->later.count ? NO_ROW : call_after(world, exchange->call);
         call != NO_ROW; call = call_after(world, call)) {
        if (world->course_stop.drop_off[call] != PICKUP_NONE)
            vec_push(&exchange->later, call);
    }
}

/* The call of this run at which a rider would get off, or NO_ROW if it is no use to them. */
static Row call_for(Exchange *exchange, Row rider)
{
    const World *world = exchange->world;
    const CourseStopTable *calls = &world->course_stop;
    Row from = row_of(world, course_stop, world->rider.from_call[rider]),
        to = row_of(world, course_stop, world->rider.to_call[rider]);
    if (from == exchange->call)
        return to;
    if (world->line.fare_cents[exchange->line] > world->line.fare_cents[call_line(world, from)])
        return NO_ROW;
    list_later_calls(exchange);
    FOR_EACH (call, &exchange->later) {
        if (calls->stop[*call] == calls->stop[to])
            return calls->arrive_s[*call] - calls->leave_s[exchange->call] <=
                           calls->arrive_s[to] - calls->leave_s[from] + SLOWER_S
                       ? *call
                       : NO_ROW;
    }
    return NO_ROW;
}

static void board(Exchange *exchange, Row rider, Row to_call)
{
    World *world = exchange->world;
    Row person = find_of(world, person, world->rider.person[rider]);
    rider_board(world, rider, exchange->run, to_call);
    int64_t cents = line_take_fare(
        world, exchange->line, person == NO_ROW ? OUTSIDE : PURSE(person_household(world, person)));
    if (person != NO_ROW)
        traveller_add_leg(world, person, 0, (uint32_t)cents);
    exchange->room--;
    exchange->boarded++;
}

static void take_on(Exchange *exchange)
{
    World *world = exchange->world;
    riders_for_stop(world, world->course_stop.stop[exchange->call], &exchange->riders);
    FOR_EACH (rider, &exchange->riders) {
        Row to_call =
            world->rider.stage[*rider] == RIDER_AT_STOP ? call_for(exchange, *rider) : NO_ROW;
        if (to_call != NO_ROW && exchange->room)
            board(exchange, *rider, to_call);
        else
            exchange->left_behind += to_call != NO_ROW;
    }
}

/* How many times more of them ride than would at the usual fare. They mind it as residents do. */
static double fare_response(const World *world, Row line)
{
    double more_cents = world->line.fare_cents[line] - 100 * world->rules->lines.fare,
           wage = world->world.wage_cents[0];
    return wage > 0 ? maths_exp(clamp(-more_cents * world->rules->choice.day_wage / wage, -50, 1))
                    : 1;
}

/* The day's outsiders are shared among the places on the runs from beyond the map. They come in for
 * any stop, and as many get on for the way out. */
static void take_on_outsiders(Exchange *exchange)
{
    World *world = exchange->world;
    Row course = call_course(world, exchange->call), last = course_last_call(world, course);
    bool inward = world->stop.edge[call_stop(world, exchange->call)];
    if (!inward && !world->stop.edge[call_stop(world, last)])
        return;
    double places = planner_refresh(world)->edge_places;
    list_later_calls(exchange);
    if (places <= 0 || !exchange->later.count)
        return;
    double expected = world->rules->riding.outsiders_per_resident * world->person.rows.count *
                      fare_response(world, exchange->line) * line_places(world, exchange->line) /
                      places * least(world->world.day_ticks[0] * TICK_S / 86400, 1) /
                      (inward ? 1 : world->course_stop.position[last]);
    Luck luck =
        luck_for(world_seed(world), "outside riders", world->course_stop.rows.id[exchange->call],
                 (uint64_t)world->run.start_tick[exchange->run]);
    for (double left = floor(expected + luck_share(&luck)); left > 0 && exchange->room; left--) {
        Row to = inward ? exchange->later.items[luck_below(&luck, (uint32_t)exchange->later.count)]
                        : last;
        board(exchange, rider_add_outsider(world, exchange->call, to), to);
    }
}

static void count(const Exchange *exchange)
{
    World *world = exchange->world;
    BoardingNowTable *now = &world->boarding_now;
    Id stop = world->course_stop.stop[exchange->call], line = world->line.rows.id[exchange->line];
    Row row =
        find_of(world, boarding_now, map_get(&world->transit.boarding_ids, map_key(stop, line)));
    if (row == NO_ROW) {
        row = table_add(&now->rows);
        now->stop[row] = stop;
        now->line[row] = line;
        map_set(&world->transit.boarding_ids, map_key(stop, line), now->rows.id[row]);
    }
    now->boardings[row] += exchange->boarded;
    now->alightings[row] += exchange->alighted;
    now->left_behind[row] += exchange->left_behind;
}

static void exchange_at(Exchange *exchange, Row run)
{
    World *world = exchange->world;
    Row call = run_call(world, run);
    *exchange = (Exchange){exchange->router,
                           world,
                           exchange->riders,
                           exchange->later,
                           run,
                           call,
                           .line = run_line(world, run)};
    exchange->later.count = 0;
    /* Doors are offered again before they close, for latecomers. */
    bool first = world->run.exchanges[run] <= world->course_stop.position[call];
    world->run.exchanges[run] = world->course_stop.position[call] + 1u;
    let_off(exchange);
    if (world->course_stop.pickup[call] != PICKUP_NONE && world->course_stop.next_call[call]) {
        take_on(exchange);
        if (first)
            take_on_outsiders(exchange);
    }
    run_exchange(world, run, exchange->boarded, exchange->alighted);
    if (first) {
        float load =
            (float)least((double)world->run.aboard[run] / line_places(world, exchange->line), 1);
        world->course_stop.crowding[call] +=
            CROWDING_MEMORY * (load - world->course_stop.crowding[call]);
    } else {
        exchange->left_behind = 0;
    }
    if (exchange->boarded || exchange->alighted || exchange->left_behind)
        count(exchange);
}

static void close_hour(World *world)
{
    BoardingNowTable *now = &world->boarding_now;
    BoardingTable *past = &world->boarding;
    FOR_ROWS (row, now) {
        Row record = table_add(&past->rows);
        past->day[record] = world_day(world);
        past->hour[record] =
            (uint8_t)((uint64_t)(world->world.day_tick[0] - 1) * 24 / world->world.day_ticks[0]);
        past->stop[record] = now->stop[row];
        past->line[record] = now->line[row];
        past->boardings[record] = now->boardings[row];
        past->alightings[record] = now->alightings[row];
        past->left_behind[record] = now->left_behind[row];
        table_remove(&now->rows, row);
    }
    map_free(&world->transit.boarding_ids);
}

void riders_exchange(Router *router, World *world)
{
    Exchange exchange = {.router = router, .world = world};
    FOR_EACH (id, &world->transit.open)
        exchange_at(&exchange, row_of(world, run, *id));
    FOR_EACH (id, &world->transit.over) {
        Row run = row_of(world, run, *id);
        if (world->run.aboard[run])
            riders_leave_run(router, world, run, run_point(world, run));
    }
    if (world->boarding_now.rows.count && world_hour_begins(world))
        close_hour(world);
    vec_free(&exchange.riders);
    vec_free(&exchange.later);
}
