/* server/game/chronicle/draft.h
 *
 * Entries that might go into the chronicle, and what their writers look up. Private to this folder.
 */
#pragma once
#include "common/text.h"
#include "world/society.h"

/* A draft that weighs less is never chosen, and one that weighs this much always is. */
#define WEIGHT_LEAST 0.8
#define WEIGHT_CERTAIN 25.0

enum {
    LINKS_MAX = 4
};

typedef struct {
    Subject subject;
    Id id;
    char *name;
} Mention;

/* As in the chronicle table. */
typedef struct {
    Topic topic;
    double weight;
    Id about;
    double figure;
    Text text;
    struct {
        size_t count;
        Mention items[LINKS_MAX];
    } links;
} Draft;

typedef struct {
    const World *world;
    uint32_t day;   /* The one that has just ended. */
    Row figures;    /* Its row of daily. */
    bool begins;    /* The chronicle is empty. */
    uint32_t *jobs; /* By row of company: the staff of the whole firm that it heads. */
    Row largest;    /* The head of the firm with most, or NO_ROW. */
    VEC(Draft *) drafts;
} Writer;

/* Each adds the drafts of its subject. */
void draft_shocks(Writer *writer);
void draft_firms(Writer *writer);
void draft_trades(Writer *writer);
void draft_figures(Writer *writer);
void draft_people(Writer *writer);

Draft *draft_add(Writer *writer, Topic topic, double weight, Id about, double figure);
void draft_discard(Draft *draft);
#define say(draft, ...) text_append(&(draft)->text, __VA_ARGS__)

/* Each links the draft to a subject, and returns its name for the text. */
const char *mention(Draft *draft, Subject subject, Id id, const char *name);
const char *mention_company(Draft *draft, const World *world, Row company);
const char *mention_district(Draft *draft, const World *world, Row district);

/* The oldest row of a history table that memory is sure to hold, whenever the town was last saved
 * or loaded. Nothing older may be read. */
Row history_first(const Table *table);
/* Those rows, newest first. */
#define FOR_RECENT(row, table)                                                                     \
    for (Row row = (table)->rows.end, row##_first = history_first(&(table)->rows);                 \
         row-- > row##_first;)                                                                     \
        if (!(table)->rows.id[row]) {                                                              \
        } else

#define ABOUT_ANY UINT32_MAX
/* The latest entry on a topic, or NO_ROW. */
Row entry_latest(const Writer *writer, Topic topic, Id about);
/* Whether the first is an entry, and later than the second, which need not be one. */
static inline bool entry_follows(Row entry, Row other)
{
    return entry != NO_ROW && (other == NO_ROW || entry > other);
}

/* To the end of the writer's day. */
static inline double years_since(const Writer *writer, uint32_t day)
{
    return per_day(writer->world, (double)writer->day - day);
}

/* Infinite for NO_ROW. */
static inline double years_since_entry(const Writer *writer, Row entry)
{
    return entry == NO_ROW ? INFINITY : years_since(writer, writer->world->chronicle.day[entry]);
}

static inline double percent_of_town(const Writer *writer, double people)
{
    return 100 * people / most(writer->world->daily.population[writer->figures], 1);
}

/* The weight of a firm, by its share of the town's jobs and beside the largest firm. */
double firm_weight(const Writer *writer, double staff);
/* The name of a process's first output. */
const char *product_of(const World *world, Row process);

typedef struct {
    char text[48];
} Phrase;

/* Such as "1 year" or "12 years". */
Phrase counted(double count, const char *one, const char *many);
/* One of the ways to put something, which changes from day to day. */
#define wording(writer, ...)                                                                       \
    ((const char *const[]){__VA_ARGS__})[luck_mix((writer)->day + (writer)->drafts.count) %        \
                                         COUNT_OF(((const char *const[]){__VA_ARGS__}))]
