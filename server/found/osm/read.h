/* server/found/osm/read.h
 *
 * Reads OpenStreetMap XML or PBF, gzipped or not. Any bytes are safe to give it. Errors do not
 * name the file, and the caller frees the data whether or not there was one.
 */
#pragma once
#include "found/osm/data.h"
#include "found/osm/source.h"

/* Tells the format from the content, and leaves the data finished. */
bool osm_read(OsmData *data, const char *path, Progress *progress, Error *error);

bool osm_read_xml(OsmData *data, Source *source, Error *error);
bool osm_read_pbf(OsmData *data, Source *source, Error *error);
