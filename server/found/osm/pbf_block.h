/* server/found/osm/pbf_block.h
 *
 * The objects of one unpacked PBF block, none of whose counts or indexes is trusted.
 */
#pragma once
#include "found/osm/data.h"
#include "osmformat.pb-c.h"

bool pbf_block_add(OsmData *data, const OSMPBF__PrimitiveBlock *block, Error *error);
