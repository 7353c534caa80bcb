/* server/view/cards/advice.h
 *
 * What a petition offers its steward at this moment. The remedy in the table is one that the land
 * and the roads allow, whoever pays; here it is offered only if the steward can apply it now.
 */
#pragma once
#include "world/world.h"

typedef struct {
    const char *remedy; /* A command line in the world's tables, or empty. */
    char *advice;       /* For the caller to free. It is empty only if there is a remedy. */
} Guidance;

Guidance petition_guidance(const World *world, Row petition_row);
