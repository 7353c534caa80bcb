/* server/view/away/report.h
 *
 * The entries that might go into a player's account, each with a weight. Private to this folder.
 */
#pragma once
#include "view/cards/card.h"

/* Weights are about the per cent of what the player has that a thing touches. */
#define GRAVE 100.0

typedef enum {
    SECTION_NEEDS,
    SECTION_OWN,
    SECTION_OTHERS,
    SECTION_TOWN,
    SECTIONS
} Section;

typedef struct {
    double weight;
    Subject subject;
    Id id;
    char *text;
    size_t order;
} Entry;

typedef struct {
    const World *world;
    Row absence;
    const char *player;
    int64_t since_tick;
    Row district, entrepreneur; /* Theirs now. Either may be NO_ROW. */
    VEC(Entry) entries[SECTIONS];
} Report;

static inline Entry about(Subject subject, Id id, double weight)
{
    return (Entry){.weight = weight, .subject = subject, .id = id};
}

static inline const char *way(double before, double now)
{
    return now > before ? "up" : "down";
}

void add(Report *report, Section section, Entry entry, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Each adds an entry, weighed by the change, unless there is next to none. */
void add_sum(Report *report, Entry entry, const char *what, double before, double now);
void add_count(Report *report, Entry entry, const char *holder, const char *what, double before,
               double now);

/* Each adds the entries of its subject. Only the firm's needs the player to have one. */
void add_district(Report *report);
void add_firm(Report *report);
void add_newcomers(Report *report);
void add_deals(Report *report);
