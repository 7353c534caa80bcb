/* server/command/link_edit.h
 *
 * An edit is written once, as what it does to one link. A check tries it on copies of the selected
 * links, to see what would change and who would be cut off. Private to command/.
 */
#pragma once
#include "command/handlers.h"
#include "sim/roads/selection.h"

typedef struct {
    /* Changes a lifted link, reading nothing but it, the styles and the rules. The leg is 1 or -1,
     * and runs the selection's `forward`. */
    void (*change)(World *world, Row link, Leg forward, const void *command);
    const void *command;
    bool moves_doors; /* It may take a link's sidewalks or traffic lanes away, or bring them. */
} LinkEdit;

/* The parts that it would change, for the caller to free. Fills in the outcome's warning. */
Selection link_edit_check(const World *world, LinkEdit edit, Outcome *outcome);
/* As road works, cutting links where a part that changes ends. */
void link_edit_apply(const Scene *scene, LinkEdit edit);

/* Whether a command for one direction, or both, is for this leg. */
static inline bool flow_includes(Flow flow, Leg forward, Leg leg)
{
    return flow == FLOW_BOTH || (flow == FLOW_FORWARD) == (leg == forward);
}

/* For putting up signs along so many links. */
double signs_labour_days(const World *world, size_t links);
/* Starts the summary, as in "950 m of Mill Lane". */
void describe_extent(Outcome *outcome, const Selection *changed);
/* Adds such as " towards the east", unless the flow is both ways. */
void describe_direction(const World *world, Flow flow, Outcome *outcome);
