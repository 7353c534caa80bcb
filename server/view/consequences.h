/* server/view/consequences.h
 *
 * What a preview adds to a deed's summary: how it would change the happiness of the district's
 * residents and, in a season, its final score. These are the direct effects, all else being equal.
 */
#pragma once
#include "command/outcome.h"
#include "common/text.h"

/* For a command whose check has passed. It appends nothing where they are too small to matter. */
void consequences_tell(Text *text, const World *world, const Command *command,
                       const Outcome *outcome);
