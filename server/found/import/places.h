/* server/found/import/places.h
 *
 * Puts the map's shops, schools, surgeries and offices in its buildings, whether they are tagged on
 * a building, as a point, or as grounds. One takes the whole building unless people live above it;
 * the others are parts.
 */
#pragma once
#include "found/import/stages.h"

/* What the map says of a building that has been added. */
typedef struct {
    const OsmObject *object; /* NULL if another outline of the same object stands for it. */
    bool use_tagged, floors_tagged;
} Shell;

typedef VEC(Shell) Shells; /* By row. */

/* Those that have no building go to Import.unhoused. */
void places_house(Import *import, const Shells *shells);
