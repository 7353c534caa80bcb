#include "world/closures.h"
#include "schema/users.h"
#include "world/roads.h"
#include "world/society.h"
#include <inttypes.h>

#define CLEARING_S 120.0

static uint8_t closure_users(const World *world, Row row)
{
    return users_read(text_of(world, closure, users, row)) & ACCESS_VEHICLES;
}

Closure closure_at(const World *world, Row row)
{
    const ClosureTable *closure = &world->closure;
    return (Closure){closure_users(world, row), closure->day[row],   closure->from_minute[row],
                     closure->minutes[row],     closure->daily[row], (Id)closure->deed[row]};
}

Row closure_add(World *world, Id link, const Closure *wanted)
{
    ClosureTable *closure = &world->closure;
    Row row = table_add(&closure->rows);
    closure->link[row] = link;
    closure->users[row] = table_store_text(&closure->rows, users_list(wanted->users).text);
    closure->day[row] = wanted->day;
    closure->from_minute[row] = wanted->from_minute;
    closure->minutes[row] = wanted->minutes;
    closure->daily[row] = wanted->daily;
    closure->deed[row] = wanted->deed;
    return row;
}

void closure_times_text(Text *text, const Closure *closure)
{
    int from = closure->from_minute, until = (int)((from + closure->minutes) % DAY_MINUTES);
    int64_t last_day = closure->day + (from + closure->minutes) / DAY_MINUTES;
    text_append(text, "%sfrom %02d:%02d", closure->daily ? "daily " : "", from / 60, from % 60);
    if (!closure->daily && last_day != closure->day)
        text_append(text, " on day %" PRId64, closure->day);
    text_append(text, " to %02d:%02d", until / 60, until % 60);
    if (!closure->daily)
        text_append(text, " on day %" PRId64, last_day);
}

/* Since it first closed, or less than 0 before that. */
static int64_t minutes_into(const World *world, Row row)
{
    return ((int64_t)world_day(world) - world->closure.day[row]) * DAY_MINUTES +
           world_minute(world) - world->closure.from_minute[row];
}

static bool holds_now(const World *world, Row row)
{
    int64_t into = minutes_into(world, row);
    return into >= 0 &&
           (world->closure.daily[row] ? into % DAY_MINUTES : into) < world->closure.minutes[row];
}

static bool is_over(const World *world, Row row)
{
    return !world->closure.daily[row] && minutes_into(world, row) >= world->closure.minutes[row];
}

static bool has_cleared(const World *world, Row row)
{
    return world->closure.clearing_tick[row] &&
           world->closure.clearing_tick[row] <= world_tick(world);
}

bool closures_are_due(const World *world)
{
    FOR_ROWS (row, &world->closure) {
        if (world->closure.in_force[row] != holds_now(world, row) || is_over(world, row) ||
            has_cleared(world, row))
            return true;
    }
    return false;
}

static void mark_links(const World *world, uint8_t *closed, uint8_t *clearing)
{
    FOR_ROWS (row, &world->closure) {
        Row link = find_of(world, link, world->closure.link[row]);
        if (world->closure.in_force[row] && link != NO_ROW)
            (world->closure.clearing_tick[row] ? clearing : closed)[link] |=
                closure_users(world, row);
    }
}

void closures_open(World *world)
{
    mark_links(world, world->link.closed, world->link.clearing);
}

static bool begins(const World *world, Row row)
{
    return !world->closure.in_force[row] && holds_now(world, row);
}

/* A vehicle on one link may need all the others of its deed to get out. */
static void follow_clock(World *world, const Map *traffic)
{
    ClosureTable *closure = &world->closure;
    Map busy_deeds = {0};
    FOR_ROWS (row, closure) {
        if (begins(world, row) && map_get(traffic, closure->link[row]) & closure_users(world, row))
            map_set(&busy_deeds, (uint64_t)closure->deed[row], 1);
    }
    FOR_ROWS (row, closure) {
        if (begins(world, row) && map_get(&busy_deeds, (uint64_t)closure->deed[row]))
            closure->clearing_tick[row] = world_tick(world) + (int64_t)(CLEARING_S / TICK_S);
        closure->in_force[row] = holds_now(world, row);
        if (!closure->in_force[row] || has_cleared(world, row))
            closure->clearing_tick[row] = 0;
        if (is_over(world, row) || find_of(world, link, closure->link[row]) == NO_ROW)
            table_remove(&closure->rows, row);
    }
    map_free(&busy_deeds);
}

void closures_enforce(World *world, const Map *traffic)
{
    LinkTable *link = &world->link;
    uint8_t *closed = memory_new(link->rows.end, 1), *clearing = memory_new(link->rows.end, 1);
    follow_clock(world, traffic);
    mark_links(world, closed, clearing);
    FOR_ROWS (row, link) {
        if (link->closed[row] == closed[row] && link->clearing[row] == clearing[row])
            continue;
        link_lift(world, row);
        link->closed[row] = closed[row];
        link->clearing[row] = clearing[row];
        link_lay(world, row);
    }
    free(closed);
    free(clearing);
}

void closures_split(World *world, Row first, Row second)
{
    world->link.closed[second] = world->link.closed[first];
    world->link.clearing[second] = world->link.clearing[first];
    FOR_ROWS (row, &world->closure) {
        if (world->closure.link[row] != world->link.rows.id[first])
            continue;
        Closure same = closure_at(world, row);
        Row added = closure_add(world, world->link.rows.id[second], &same);
        world->closure.in_force[added] = world->closure.in_force[row];
        world->closure.clearing_tick[added] = world->closure.clearing_tick[row];
    }
}
