/* server/sim/land/great_work_sites.h
 *
 * Where a great work would stand. It changes nothing.
 */
#pragma once
#include "sim/land/lots.h"

/* About the nearest open land to a point that is in the district and beside a street or, failing
 * that, a short way behind one. A harbour's is by the water. If the district has none, it may be in
 * one that has no steward. */
bool work_find_site(const World *world, Row work, Row district, Point near, Siting *siting);
