/* server/sim/milestones.h
 *
 * A ladder is a series of milestones. The milestone table says how far the town, each steward's
 * district and each entrepreneur have come on each of theirs. No system acts on it.
 */
#pragma once
#include "world/society.h"

typedef enum {
    HOLDER_TOWN,
    HOLDER_DISTRICT,
    HOLDER_ENTREPRENEUR,
    HOLDER_KINDS
} HolderKind;

static inline HolderKind ladder_holder(Ladder ladder)
{
    return ladder < LADDER_RESIDENTS ? HOLDER_TOWN
           : ladder < LADDER_SITES   ? HOLDER_DISTRICT
                                     : HOLDER_ENTREPRENEUR;
}

/* The ids that a player's rows of the table have as their holder, by kind; 0 for none. */
typedef struct {
    Id ids[HOLDER_KINDS];
} Holders;

Holders player_holders(const World *world, const char *player);

static inline bool holders_have(const Holders *holders, const World *world, Row milestone)
{
    return holders->ids[ladder_holder(world->milestone.ladder[milestone])] ==
           world->milestone.holder[milestone];
}

/* On a ladder of rising figures: the one that it takes to have passed so many milestones. */
double ladder_goal(const World *world, Ladder ladder, uint32_t passed);

/* Brings the table up to date. */
void milestones_review(World *world);
/* Only the rows of one player's district and firm. */
void milestones_review_player(World *world, const char *player);
