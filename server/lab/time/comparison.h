/* server/lab/time/comparison.h
 *
 * What differs between two towns. Rows are paired by id, and persons by their luck, which one
 * more birth or arrival does not shift.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

typedef struct {
    const TableInfo *table;
    uint32_t only[2], changed;
    Text columns; /* Those that differ, with commas. */
} TableDifference;

typedef enum {
    ASPECT_PRESENCE,
    ASPECT_PARTNER,
    ASPECT_CHILDREN,
    ASPECT_WORK,
    ASPECT_SCHOOL,
    ASPECT_HOME,
    ASPECT_HEALTH,
    ASPECT_SKILLS,
    ASPECT_HAPPINESS,
    ASPECTS
} Aspect;

/* The weightiest first. */
extern const char *const aspect_names[ASPECTS];

typedef struct {
    Row rows[2];      /* In each town's person table, or NO_ROW. */
    unsigned aspects; /* A bit for each that differs, the weightiest highest. */
} Life;

typedef struct {
    const World *towns[2];
    const char *names[2];
    int64_t parting_day; /* The first that ended differently, or -1. */
    VEC(TableDifference) tables;
    VEC(Life) lives; /* The most changed first. */
} Comparison;

static inline bool life_differs(const Life *life, Aspect aspect)
{
    return life->aspects >> (ASPECTS - 1 - aspect) & 1;
}

/* Fills in what follows the towns and their names. */
void comparison_make(Comparison *comparison);
void comparison_free(Comparison *comparison);
/* Appends one side of a life in words, such as "works at Weber's Bakery". */
void life_describe(Text *text, const World *town, Row person, Aspect aspect);
/* Appends a page that needs no other file. */
void comparison_report(Text *html, const Comparison *comparison);
