/* The town's feeds may end on different days, and each then repeats its last week. One feed has one
 * end, so the calendars of the others are written on until then. */
#include "common/date.h"
#include "export/gtfs/writer.h"
#include "world/week.h"

enum {
    /* Day 0 of a town with no feed is in the week of Monday 2024-01-01, and its lines run a year.
     */
    UNDATED_MONDAY = 19723,
    UNDATED_DAYS = 364,
    /* A week that no calendar's row can express is written out date by date, for so long. */
    SPELLED_DAYS_MAX = 3 * 366,
    EVERY_DAY = (1 << DAYS_OF_WEEK) - 1,
};

typedef struct {
    FeedWriter *writer;
    size_t weeks, exceptions; /* Files. */
    int32_t day_0;
    int64_t last_day;
} Calendars;

static uint8_t weekday_bit(const Calendars *calendars, int64_t day)
{
    return (uint8_t)(1 << date_weekday(calendars->day_0 + day));
}

static void write_week(Calendars *calendars, Row row, uint8_t weekdays, int64_t first, int64_t last)
{
    FeedWriter *writer = calendars->writer;
    writer_cell(writer, calendars->weeks, writer->calendars.items[row]);
    for (int day = 0; day < DAYS_OF_WEEK; day++)
        writer_print(writer, calendars->weeks, "%d,", weekdays >> day & 1);
    writer_print(writer, calendars->weeks, "%s,%s\n",
                 date_text(calendars->day_0 + first, false).text,
                 date_text(calendars->day_0 + last, false).text);
}

static void write_exception(Calendars *calendars, Row row, int64_t day, bool runs)
{
    FeedWriter *writer = calendars->writer;
    writer_cell(writer, calendars->exceptions, writer->calendars.items[row]);
    writer_print(writer, calendars->exceptions, "%s,%d\n",
                 date_text(calendars->day_0 + day, false).text, runs ? 1 : 2);
}

static int64_t feed_end(const Calendars *calendars, Row calendar)
{
    const World *world = calendars->writer->world;
    Row feed = find_of(world, feed, world->calendar.feed[calendar]);
    return feed == NO_ROW ? calendars->last_day : world->feed.last_day[feed];
}

/* By row: the weekdays on which each runs in its feed's last week. The caller frees them. */
static uint8_t *write_exceptions(Calendars *calendars)
{
    const World *world = calendars->writer->world;
    const CalendarTable *calendar = &world->calendar;
    const CalendarDayTable *exception = &world->calendar_day;
    uint8_t *last_weeks = memory_new(calendar->rows.end, 1);
    FOR_ROWS (row, calendar) {
        int64_t end = feed_end(calendars, row);
        for (int64_t day = end; day > end - DAYS_OF_WEEK; day--) {
            if (day >= calendar->first_day[row] && day <= calendar->last_day[row])
                last_weeks[row] |= calendar->weekdays[row] & weekday_bit(calendars, day);
        }
    }
    FOR_ROWS (row, exception) {
        Row of = row_of(world, calendar, exception->calendar[row]);
        int64_t day = exception->day[row], before_end = feed_end(calendars, of) - day;
        uint8_t bit =
            before_end >= 0 && before_end < DAYS_OF_WEEK ? weekday_bit(calendars, day) : 0;
        last_weeks[of] =
            (uint8_t)(exception->runs[row] ? last_weeks[of] | bit : last_weeks[of] & ~bit);
        if (before_end >= 0)
            write_exception(calendars, of, day, exception->runs[row]);
    }
    return last_weeks;
}

static void write_calendar(Calendars *calendars, Row row, uint8_t last_week)
{
    const CalendarTable *calendar = &calendars->writer->world->calendar;
    int64_t end = feed_end(calendars, row);
    bool goes_on = last_week == calendar->weekdays[row] && calendar->last_day[row] >= end;
    write_week(calendars, row, calendar->weekdays[row], calendar->first_day[row],
               goes_on ? calendars->last_day : calendar->last_day[row]);
    for (int64_t day = end + 1;
         !goes_on && day <= calendars->last_day && day <= end + SPELLED_DAYS_MAX; day++) {
        if (last_week & weekday_bit(calendars, day))
            write_exception(calendars, row, day, true);
    }
}

static bool has_daily_departures(const World *world)
{
    FOR_ROWS (row, &world->departure) {
        if (!world->departure.calendar[row])
            return true;
    }
    return false;
}

void write_calendars(FeedWriter *writer)
{
    const World *world = writer->world;
    Calendars calendars = {.writer = writer,
                           .day_0 = UNDATED_MONDAY + world->rules->week.first_day,
                           .last_day = world->feed.rows.count ? INT32_MIN : UNDATED_DAYS};
    calendars.weeks = writer_begin(
        writer, "calendar.txt",
        "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date");
    calendars.exceptions =
        writer_begin(writer, "calendar_dates.txt", "service_id,date,exception_type");
    FOR_ROWS (row, &world->feed) {
        date_parse(table_text(&world->feed.rows, world->feed.date[row]), &calendars.day_0);
        if (world->feed.last_day[row] > calendars.last_day)
            calendars.last_day = world->feed.last_day[row];
    }
    if (has_daily_departures(world)) {
        int64_t first = calendars.last_day < DAYS_OF_WEEK ? calendars.last_day - DAYS_OF_WEEK : 0;
        write_week(&calendars, world->calendar.rows.end, EVERY_DAY, first, calendars.last_day);
    }
    uint8_t *last_weeks = write_exceptions(&calendars);
    FOR_ROWS (row, &world->calendar)
        write_calendar(&calendars, row, last_weeks[row]);
    free(last_weeks);
}
