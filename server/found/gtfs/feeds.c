#include "found/gtfs/feeds.h"
#include "common/date.h"
#include <string.h>

enum {
    WEEK_DAYS = 7,
    THURSDAY = 3,
    DAYS_TRIED = 371,
    /* A day is usual if the trips differ from the median's by no more than one in so many. */
    USUAL_ONE_IN = 100,
};

static int by_date(const void *key, const void *exception)
{
    return COMPARE(*(const int32_t *)key, ((const FeedException *)exception)->date);
}

bool service_runs_on(const Feed *feed, const FeedService *service, int32_t date)
{
    if (date > feed->last_date)
        date -= (date - feed->last_date + WEEK_DAYS - 1) / WEEK_DAYS * WEEK_DAYS;
    const FeedException *exception =
        service->exceptions.count ? bsearch(&date, service->exceptions.items,
                                            service->exceptions.count, sizeof *exception, by_date)
                                  : NULL;
    return exception ? exception->runs
                     : service->weekdays >> date_weekday(date) & 1 && date >= service->first_date &&
                           date <= service->last_date;
}

typedef struct {
    int32_t date;
    int rank; /* Higher for each feed that runs on it, and then for a weekday before another. */
    int64_t runs[2]; /* On it, and on the day after. */
} Candidate;

static Candidate weigh(const Feeds *feeds, int32_t date)
{
    Candidate day = {date, .rank = date_weekday(date) <= THURSDAY};
    FOR_EACH (feed, &feeds->all) {
        int64_t before = day.runs[0];
        FOR_EACH (service, &feed->services) {
            for (int next = 0; next < 2 && service->runs; next++)
                day.runs[next] += service_runs_on(feed, service, date + next) ? service->runs : 0;
        }
        day.rank += day.runs[0] > before ? 2 : 0;
    }
    return day;
}

static int by_rank_and_runs(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    return first->rank != second->rank ? COMPARE(second->rank, first->rank)
                                       : COMPARE(second->runs[0], first->runs[0]);
}

/* Holidays, and a feed's thin first and last weeks, are far from the median. */
static int32_t usual_date(const Feeds *feeds)
{
    int32_t first = INT32_MIN, last = INT32_MAX;
    FOR_EACH (feed, &feeds->all) {
        first = feed->first_date > first ? feed->first_date : first;
        last = feed->last_date < last ? feed->last_date : last;
    }
    last = last < first ? first + WEEK_DAYS - 1 : last;
    Candidate days[DAYS_TRIED];
    size_t count = 0, best = 0;
    for (; count < DAYS_TRIED && first + (int32_t)count <= last; count++)
        days[count] = weigh(feeds, first + (int32_t)count);
    memory_sort(days, count, sizeof *days, by_rank_and_runs);
    /* A service that runs all year may be all that a feed has outside its season. */
    while (best < count && days[best].rank == days[0].rank &&
           days[best].runs[0] * 2 >= days[0].runs[0])
        best++;
    int64_t median = days[(best - 1) / 2].runs[0], chosen_off = INT64_MAX;
    int32_t chosen = first;
    for (size_t i = 0; i < best; i++) {
        int64_t off = 2 * llabs(days[i].runs[0] - median) + llabs(days[i].runs[1] - median);
        off = off * USUAL_ONE_IN <= median ? 0 : off;
        if (off < chosen_off || (off == chosen_off && days[i].date < chosen)) {
            chosen_off = off;
            chosen = days[i].date;
        }
    }
    return chosen;
}

static bool are_alike(const Feed *a, const Feed *b)
{
    size_t size = a->name;
    return size == b->name && memcmp(a->text.items, b->text.items, size) == 0 &&
           a->calls.count == b->calls.count && a->first_date == b->first_date;
}

bool feeds_read(Feeds *feeds, const Strings *paths, const int32_t *date, Progress *progress,
                Error *error)
{
    for (size_t i = 0; i < paths->count; i++) {
        vec_push(&feeds->all, (Feed){0});
        const Feed *feed = &feeds->all.items[i];
        if (!feed_read(&feeds->all.items[i], paths->items[i], progress, error))
            return false;
        if (date && *date < feed->first_date)
            return error_set(error, "%s runs from %s to %s, and the date %s is before that",
                             paths->items[i], date_text(feed->first_date, true).text,
                             date_text(feed->last_date, true).text, date_text(*date, true).text);
        for (size_t other = 0; other < i; other++) {
            if (are_alike(feed, &feeds->all.items[other]))
                return error_set(error, "%s is the same feed as %s; give each feed once",
                                 paths->items[i], paths->items[other]);
        }
    }
    feeds->date = date ? *date : usual_date(feeds);
    return true;
}

void feeds_free(Feeds *feeds)
{
    FOR_EACH (feed, &feeds->all)
        feed_free(feed);
    vec_free(&feeds->all);
}
