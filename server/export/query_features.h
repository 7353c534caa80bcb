/* server/export/query_features.h
 *
 * Puts a query's rows on the map, by the names of their columns. Private to export/.
 */
#pragma once
#include "export/geometry.h"

/* JSON's null for what is no longer there, and NULL if no column says where the row is. */
json_t *geometry_of_row(Geometries *geometries, const World *world, const json_t *row);
