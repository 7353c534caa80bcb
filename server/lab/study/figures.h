/* server/lab/study/figures.h
 *
 * The few figures by which two towns are set side by side.
 */
#pragma once
#include "world/world.h"

typedef enum {
    FIGURE_COMMUTE,
    FIGURE_EMPLOYED,
    FIGURE_JOBLESS,
    FIGURE_HAPPINESS,
    FIGURE_BUDGET,
    FIGURE_POPULATION,
    FIGURE_HUNGRY,
    FIGURE_PUPILS,
    FIGURE_INCOME, /* The median adult's. */
    FIGURE_WEALTH, /* The median household's. */
    FIGURES
} Figure;

typedef struct {
    const char *name, *unit;
    int better; /* 1 if more is better, and -1 if less is. */
} FigureInfo;

extern const FigureInfo figure_infos[FIGURES];

/* As the town stands, to a tenth. */
void figures_take(const World *world, double figures[FIGURES]);
/* What a district has, less what it owes, in dollars. */
double district_balance(const World *world, Row district);
