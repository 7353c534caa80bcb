/* server/sim/life/plans/escorts.h
 *
 * Taking a child, or an adult who cannot drive, to a place and fetching them: on a round trip of
 * its own, on the way to or from work, or by staying with them.
 */
#pragma once
#include "sim/life/plans/day.h"

/* For a round trip with one stop, which they have just planned to make alone. If they want to be
 * taken, it looks for adults with the time. A young child whom nobody can take stays at home. */
void escort_arrange(Days *days, Day *charge, size_t at, Luck *luck);
