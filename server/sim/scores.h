/* server/sim/scores.h
 *
 * A district's score in the running or last season. Each starts at START_POINTS, and gains or loses
 * by the change from how it stood then, which its row of scorecard holds. Its funds, works and
 * health count as of midnight, when the day's books are whole.
 */
#pragma once
#include "world/society.h"

/* The share of their price at which a district's works and its stored food count. */
#define WORKS_SHARE 0.75

enum {
    START_POINTS = 100,
    GOALS = 5,
    GOAL_POINTS = 3,
    TAKEOVER_POINTS = 25,
    LOST_POINTS = 25, /* From every district, if the season is lost. */
};

typedef struct {
    char text[96];
    bool met;
} Goal;

typedef struct {
    double lives;  /* Its residents' happiness, health and numbers, as a mean over the days. */
    double legacy; /* Its funds and works, less its debt and the repairs that are due. */
} ScoreParts;

typedef struct {
    double start, now; /* 0 with no residents. */
} HealthyYears;

/* Notes how each district stands as the season begins, */
void scores_begin(World *world);
/* and how it stands now. */
void scores_take_stock(World *world);
/* Adds the day that has just ended. */
void scores_add_day(World *world);
/* For a district that is being taken from its stewards: their score falls, and cannot rise again.
 */
void score_oust(World *world, Row district);
/* Those who lost it so in the running or last season, one to a line; or empty. */
const char *score_ousted(const World *world, Row district);

/* While the season runs. */
ScoreParts score_parts(const World *world, Row district);
HealthyYears score_healthy_years(const World *world, Row district);
/* With today. */
double score_days_left(const World *world);
/* The change in a final score from being poorer by so much, and from being happier from now on. */
double score_of_loss(const World *world, Row district, double cents);
double score_of_happiness(const World *world, double points);
double season_score(const World *world, Row district);
/* Returns how many are met. */
int season_goals(const World *world, Row row, Goal goals[GOALS]);
/* Who answers for it in the table, with commas between. The caller frees it. */
char *season_stewards(const World *world, Row district);
/* Its stewards' names. The caller frees them. */
char *district_stewards(const World *world, Row district, const char *between);
