/* server/view/milestones.h
 *
 * A player's milestones and the town's, in words.
 */
#pragma once
#include "common/text.h"
#include "sim/milestones.h"

typedef struct {
    Ladder ladder;
    bool is_own; /* Rather than the town's, or one that they have yet to set out on. */
    int percent;
    const char *holder; /* In the world's tables. */
    char title[120], reading[200], reward[160];
    Subject subject;
    Id subject_id;
} Milestone;

typedef struct {
    size_t count;
    Milestone items[LADDERS];
} Milestones;

/* The next on each ladder that has one: the player's own first, and of those the nearest. */
void milestones_next(const World *world, const char *player, Milestones *next);
/* The last that a row of the table has passed, with only its holder, title, reward and subject. */
Milestone milestone_reached(const World *world, Row row);
/* Answers `milestones`, under headings and with each entry indented. */
void milestones_write(const World *world, const char *player, Text *answer);
