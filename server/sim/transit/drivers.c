#include "sim/transit/drivers.h"
#include "sim/transit/timetable.h"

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

void driver_assign(World *world, Row run)
{
    DriverTable *driver = &world->driver;
    FOR_ROWS (row, driver) {
        Row person = driver->busy[row] ? NO_ROW : find_of(world, person, driver->person[row]);
        if (person == NO_ROW || world->person.activity[person] != ACTIVITY_AT_WORK ||
            world->person.company[person] != driver->company[row])
            continue;
        driver->busy[row] = true;
        world->run.driver[run] = driver->person[row];
        return;
    }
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
