/* server/sim/seasons.h
 *
 * A season is a stretch of days with goals, an announced crisis and a score for each district. The
 * town lives on after it.
 */
#pragma once
#include "world/society.h"

enum {
    GOALS = 5,
    GOAL_POINTS = 3,
};

typedef struct {
    const char *text;
    bool met;
} Goal;

/* NO_ROW unless one is running. */
Row season_running(const World *world);
void season_start(World *world, uint32_t days, Crisis crisis);
void season_clear(World *world);
/* At the start of each day, once residents have taken stock. */
void season_turn(World *world);

/* For the running or last season: its residents' mean happiness over the days so far, weighed by
 * how they have grown in number and less what it owes, plus the points for its goals. */
double season_score(const World *world, Row district);
/* Returns how many are met. */
int season_goals(const World *world, Row row, Goal goals[GOALS]);
/* Such as "A blight halves the harvest". */
const char *crisis_text(Crisis crisis);
