/* server/lab/time/comparison.h
 *
 * What differs between two towns. Rows are paired by id, and persons by their luck, which one
 * more birth or arrival does not shift.
 */
#pragma once
#include "common/text.h"
#include "lab/study/paired_runs.h"

typedef struct {
    const TableInfo *table;
    uint32_t only[2], changed;
    Text columns; /* Those that differ, with commas. */
} TableDifference;

typedef enum {
    FACET_PRESENCE,
    FACET_PARTNER,
    FACET_CHILDREN,
    FACET_WORK,
    FACET_SCHOOL,
    FACET_HOME,
    FACET_HEALTH,
    FACET_SKILLS,
    FACET_HAPPINESS,
    FACETS
} Facet;

/* The weightiest first. */
extern const char *const facet_names[FACETS];

typedef struct {
    Row rows[2];     /* In each town's person table, or NO_ROW. */
    unsigned facets; /* A bit for each that differs, the weightiest highest. */
} Life;

typedef struct {
    const World *towns[2];
    const char *names[2];
    const PairedRuns *ahead; /* May be NULL. */
    int64_t parting_day;     /* The first that ended differently, or -1. */
    VEC(TableDifference) tables;
    VEC(Life) lives; /* The most changed first. */
} Comparison;

static inline bool life_differs(const Life *life, Facet facet)
{
    return life->facets >> (FACETS - 1 - facet) & 1;
}

/* Fills in what follows `ahead`. */
void comparison_make(Comparison *comparison);
void comparison_free(Comparison *comparison);
/* Appends one side of a life in words, such as "works at Weber's Bakery". */
void life_describe(Text *text, const World *town, Row row, Facet facet);
/* Appends a page that needs no other file. */
void comparison_report(Text *html, const Comparison *comparison);
/* Its part about people. */
void comparison_report_lives(Text *html, const Comparison *comparison);
