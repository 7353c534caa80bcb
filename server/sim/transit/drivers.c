#include "sim/transit/drivers.h"
#include "sim/transit/timetable.h"
#include "world/week.h"

enum {
    FIRST_START_MIN = 4 * 60,
    LAST_HOME_MIN = 23 * 60,
};

bool line_lacks_driver(const World *world, Row row)
{
    const LineTable *line = &world->line;
    double due = line->runs_today[row] + line->dropped_today[row] + 1;
    return line->staffed[row] < 1 && line->runs_today[row] + 0.5 > line->staffed[row] * due;
}

static bool is_at_work(const World *world, Row driver)
{
    Row person = find_of(world, person, world->driver.person[driver]);
    return person != NO_ROW && world->person.activity[person] == ACTIVITY_AT_WORK &&
           world->person.company[person] == world->driver.company[driver];
}

/* A short day's shift does a true shift's work, so there a driver may have several runs at once. */
void driver_assign(World *world, Row run)
{
    DriverTable *driver = &world->driver;
    bool may_share = world->world.day_ticks[0] < TRUE_DAY_TICKS;
    Row found = NO_ROW;
    FOR_ROWS (row, driver) {
        if ((driver->busy[row] && (!may_share || found != NO_ROW)) || !is_at_work(world, row))
            continue;
        found = row;
        if (!driver->busy[row])
            break;
    }
    if (found == NO_ROW)
        return;
    driver->busy[found] = true;
    world->run.driver[run] = driver->person[found];
}

void driver_release(World *world, Row run)
{
    Row row = driver_of(world, world->run.driver[run]);
    if (row != NO_ROW)
        world->driver.busy[row] = false;
}

/* Each shift has an equal share of the day's runs about its middle, and keeps within the day. */
static void spread_shifts(World *world)
{
    DriverTable *driver = &world->driver;
    RunStarts starts = {0};
    timetable_list(world, world_day(world) + 1, &starts);
    double shift_min = (double)world->rules->work.shift_minutes, done = 0;
    FOR_ROWS (row, driver) {
        size_t middle = (size_t)((done++ + 0.5) / driver->rows.count * (double)starts.count);
        double minute =
            starts.count
                ? (double)(starts.items[middle].tick - tick_today(world, 1440)) / ticks_in(world, 1)
                : 720;
        driver->start_min[row] = (uint16_t)most(
            least(minute - shift_min / 2, LAST_HOME_MIN - shift_min), FIRST_START_MIN);
    }
    vec_free(&starts);
}

void drivers_roster(World *world, const Map *operators)
{
    DriverTable *driver = &world->driver;
    FOR_ROWS (row, driver)
        table_remove(&driver->rows, row);
    if (!operators->count)
        return;
    FOR_ROWS (person, &world->person) {
        if (!world->person.company[person] || !map_get(operators, world->person.company[person]))
            continue;
        Row row = table_add(&driver->rows);
        driver->person[row] = world->person.rows.id[person];
        driver->company[row] = world->person.company[person];
    }
    FOR_ROWS (run, &world->run) {
        Row row = driver_of(world, world->run.driver[run]);
        if (row != NO_ROW)
            driver->busy[row] = true;
    }
    spread_shifts(world);
}
