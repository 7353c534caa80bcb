/* server/found/import/localities.h
 *
 * The suburbs and villages that a map names, after which its town's districts are called.
 */
#pragma once
#include "base/geometry.h"
#include "found/import/tags.h"

typedef struct {
    Point at;
    int rank; /* From 1 for a town; a lesser place has a higher one. */
    CleanName name;
} Locality;

typedef VEC(Locality) Localities;
