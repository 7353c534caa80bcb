/* Drafts about the town's daily figures: its size, its output and its good and bad times. */
#include "game/chronicle/draft.h"

#define SLUMP_PERCENT 11.0
#define RECOVERED_PERCENT 6.0
#define HUNGRY_PERCENT 1.0
/* What is news: a fall in population, a rise in output a head, one in a few years, and a record. */
#define DECLINE 0.9
#define RICHER 1.25
#define BOOM 1.12
#define RECORD_MARGIN 1.08
/* Output is compared over this long, and a record stands among at least so many years. */
#define SPAN_YEARS 3
#define RECORD_YEARS 12

/* Rows of daily, whose days run on with no gap. */
typedef struct {
    Row first, beyond;
} Period;

/* So many years that ended so many ago. False if memory does not hold them. */
static bool years_back(const Writer *writer, uint32_t ago, uint32_t years, Period *period)
{
    const World *world = writer->world;
    uint32_t year = (uint32_t)world->rules->clock.days_per_year, end = world->daily.rows.end;
    if ((ago + years) * year >
        least(world->daily.rows.count, world->daily.rows.info->retention.rows))
        return false;
    *period = (Period){end - (ago + years) * year, end - ago * year};
    return true;
}

static double sum_of(const uint32_t *column, Period period)
{
    double sum = 0;
    for (Row row = period.first; row < period.beyond; row++)
        sum += column[row];
    return sum;
}

static double output_per_head(const DailyTable *daily, Period period)
{
    double cents = 0;
    for (Row row = period.first; row < period.beyond; row++)
        cents += daily->output_cents[row];
    return cents / most(sum_of(daily->population, period), 1);
}

static double jobless_percent(const DailyTable *daily, Row row)
{
    return 100.0 * daily->unemployed[row] / most(daily->unemployed[row] + daily->employed[row], 1);
}

static void beginning(Writer *writer)
{
    const World *world = writer->world;
    uint32_t population = world->daily.population[writer->figures];
    Draft *draft = draft_add(writer, TOPIC_BEGINNING, 100, 0, population);
    say(draft, "The chronicle begins. The town has %s, %s and %s.",
        counted(population, "resident", "residents").text,
        counted(world->daily.companies[writer->figures], "company", "companies").text,
        counted(world->school.rows.count, "school", "schools").text);
}

/* The largest round number that is no more than this. */
static double milestone_below(double count)
{
    static const double steps[] = {1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5};
    double found = 0;
    for (int64_t scale = 100; (double)scale <= count; scale *= 10) {
        for (size_t i = 0; i < COUNT_OF(steps) && steps[i] * (double)scale <= count; i++)
            found = steps[i] * (double)scale;
    }
    return found;
}

static void growth(Writer *writer)
{
    const World *world = writer->world;
    double milestone = milestone_below(world->daily.population[writer->figures]);
    Row last = entry_latest(writer, TOPIC_POPULATION, ABOUT_ANY);
    last = last == NO_ROW ? entry_latest(writer, TOPIC_BEGINNING, ABOUT_ANY) : last;
    if (last == NO_ROW || milestone <= world->chronicle.figure[last])
        return;
    Draft *draft = draft_add(writer, TOPIC_POPULATION, 14, 0, milestone);
    say(draft, "The town passes %.0f residents, up from %.0f on day %u.", milestone,
        world->chronicle.figure[last], world->chronicle.day[last]);
    Row largest = 0;
    FOR_ROWS (row, &world->district)
        largest =
            world->district.population[row] > world->district.population[largest] ? row : largest;
    if (world->district.rows.count > 1)
        say(draft, " %s is its largest district, with %u.", mention_district(draft, world, largest),
            world->district.population[largest]);
}

static void decline(Writer *writer)
{
    const World *world = writer->world;
    const DailyTable *daily = &world->daily;
    Row peak = writer->figures, last = entry_latest(writer, TOPIC_DECLINE, ABOUT_ANY);
    FOR_RECENT (row, daily)
        peak = daily->population[row] > daily->population[peak] ? row : peak;
    bool told = last != NO_ROW && world->chronicle.day[last] > daily->day[peak];
    double now = daily->population[writer->figures],
           lost = 1 - now / most(daily->population[peak], 1);
    if (now >= DECLINE * (told ? world->chronicle.figure[last] : daily->population[peak]))
        return;
    Draft *draft = draft_add(writer, TOPIC_DECLINE, 10 + 100 * lost, 0, now);
    say(draft, "The town has shrunk to %s, %.0f%% fewer than the %u of day %u.",
        counted(now, "resident", "residents").text, 100 * lost, daily->population[peak],
        daily->day[peak]);
}

static void output(Writer *writer)
{
    const World *world = writer->world;
    const DailyTable *daily = &world->daily;
    Period lately, before;
    if (!years_back(writer, 0, SPAN_YEARS, &lately) ||
        !years_back(writer, SPAN_YEARS, SPAN_YEARS, &before))
        return;
    double now = output_per_head(daily, lately), earlier = output_per_head(daily, before);
    Row last = entry_latest(writer, TOPIC_OUTPUT, ABOUT_ANY), first = history_first(&daily->rows);
    double mark =
        last != NO_ROW
            ? world->chronicle.figure[last]
            : output_per_head(daily, (Period){first, first + lately.beyond - lately.first});
    if (mark > 0 && years_since_entry(writer, last) >= RECORD_YEARS &&
        (now >= RICHER * mark || now * RICHER <= mark)) {
        Draft *draft = draft_add(writer, TOPIC_OUTPUT, 15, 0, now);
        say(draft,
            "The town has grown %s: it makes %.0f%% %s for each resident than it did about day %u.",
            now > mark ? "richer" : "poorer", 100 * fabs(now / mark - 1),
            now > mark ? "more" : "less",
            last == NO_ROW ? daily->day[first] : world->chronicle.day[last]);
    } else if (earlier > 0 && now >= BOOM * earlier &&
               jobless_percent(daily, writer->figures) < RECOVERED_PERCENT &&
               years_since_entry(writer, entry_latest(writer, TOPIC_BOOM, ABOUT_ANY)) >
                   RECORD_YEARS) {
        Draft *draft = draft_add(writer, TOPIC_BOOM, 70 * (now / earlier - 1), 0, now);
        uint32_t jobless = daily->unemployed[writer->figures];
        say(draft,
            "Business booms. Output for each resident is up %.0f%% in %d years, and %s out of "
            "work.",
            100 * (now / earlier - 1), SPAN_YEARS,
            jobless ? counted(jobless, "person is", "people are").text : "nobody is");
    }
}

static Row district_most_jobless(const World *world)
{
    Row worst = 0;
    FOR_ROWS (row, &world->district)
        worst = world->district.unemployed[row] > world->district.unemployed[worst] ? row : worst;
    return worst;
}

static void slump(Writer *writer)
{
    const World *world = writer->world;
    const DailyTable *daily = &world->daily;
    double percent = jobless_percent(daily, writer->figures);
    Row began = entry_latest(writer, TOPIC_SLUMP, ABOUT_ANY);
    bool lasts = entry_follows(began, entry_latest(writer, TOPIC_RECOVERY, ABOUT_ANY));
    if (!lasts && percent >= SLUMP_PERCENT && years_since(writer, 0) >= SPAN_YEARS) {
        Draft *draft = draft_add(writer, TOPIC_SLUMP, percent, 0, percent);
        say(draft, "%s: %s out of work, %.0f%% of all who want it.",
            wording(writer, "A slump sets in", "Hard times come"),
            counted(daily->unemployed[writer->figures], "person is", "people are").text, percent);
        if (world->district.rows.count > 1)
            say(draft, " %s has most of them.",
                mention_district(draft, world, district_most_jobless(world)));
    } else if (lasts && percent < RECOVERED_PERCENT) {
        double worst = 0;
        FOR_RECENT (row, daily) {
            if (daily->day[row] >= world->chronicle.day[began])
                worst = most(worst, jobless_percent(daily, row));
        }
        Draft *draft = draft_add(writer, TOPIC_RECOVERY, worst, 0, worst);
        say(draft,
            "The slump of day %u is over. At its worst %.0f%% had no work, and now %.0f%% have "
            "none.",
            world->chronicle.day[began], worst, percent);
    }
}

static void hunger(Writer *writer)
{
    const World *world = writer->world;
    uint32_t hungry = world->daily.hungry[writer->figures];
    double percent = percent_of_town(writer, hungry);
    Row last = entry_latest(writer, TOPIC_HUNGER, ABOUT_ANY);
    if (percent < HUNGRY_PERCENT || (years_since_entry(writer, last) <= SPAN_YEARS &&
                                     hungry < 2 * world->chronicle.figure[last]))
        return;
    Draft *draft = draft_add(writer, TOPIC_HUNGER, 8 * percent, 0, hungry);
    say(draft, "%s hungry%s.", counted(hungry, "person goes", "people go").text,
        years_since_entry(writer, entry_latest(writer, TOPIC_HARVEST, ABOUT_ANY)) <= SPAN_YEARS
            ? " after the bad harvest"
            : "");
}

static void record(Writer *writer, const uint32_t *column, const char *what)
{
    Period year, old = {0};
    if (!years_back(writer, RECORD_YEARS, 1, &year))
        return;
    double best = 0;
    for (uint32_t ago = 1; years_back(writer, ago, 1, &year); ago++) {
        if (sum_of(column, year) > best) {
            best = sum_of(column, year);
            old = year;
        }
    }
    years_back(writer, 0, 1, &year);
    double count = sum_of(column, year);
    if (best == 0 || count < most(RECORD_MARGIN * best, best + 3))
        return;
    Draft *draft =
        draft_add(writer, TOPIC_RECORD, least(1 + 15 * (count - best) / (best + 10), 12), 0, count);
    say(draft, "Never have so many %s in a year: %.0f, against %.0f by day %u.", what, count, best,
        writer->world->daily.day[old.beyond - 1]);
}

void draft_figures(Writer *writer)
{
    const World *world = writer->world;
    const DailyTable *daily = &world->daily;
    if (writer->begins) {
        beginning(writer);
        return;
    }
    growth(writer);
    decline(writer);
    slump(writer);
    hunger(writer);
    if ((writer->day + 1) % (uint32_t)world->rules->clock.days_per_year)
        return;
    output(writer);
    record(writer, daily->births, "children been born");
    record(writer, daily->deaths, "people died");
    record(writer, daily->arrivals, "people moved to the town");
    record(writer, daily->departures, "people moved away");
    record(writer, daily->opened, "companies been founded");
    record(writer, daily->closed, "companies closed");
}
