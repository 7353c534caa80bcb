/* server/command/remedy_junctions.h
 *
 * Remedies for a junction that is jammed or dangerous, tried one at a time.
 */
#pragma once
#include "command/check.h"

enum {
    JAM_MS = 40000 /* A road that delays each driver by more than this is jammed. */
};

/* Whether it has been changed too lately to judge. */
bool junction_is_on_trial(const World *world, Row node);
/* For near misses at a junction, or else for delays there. */
bool junction_remedy(const World *world, Row node, bool dangerous, Command *remedy);
