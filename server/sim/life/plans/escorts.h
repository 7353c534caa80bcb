/* server/sim/life/plans/escorts.h
 *
 * Taking a child, or an adult who cannot drive, to a place and fetching them: on a round trip of
 * its own, on the way to or from work, or by staying with them.
 */
#pragma once
#include "sim/life/plans/day.h"

/* For a stop that they have just planned. If it is a round trip that they would make alone, and
 * they want to be taken, it looks for adults with the time. A young child whom nobody can take
 * stays at home. */
void escort_arrange(Days *days, Day *charge, size_t at, Luck *luck);
