#include "found/osm/read.h"
#include "found/osm/member_geometry.h"
#include <stdio.h>
#include <string.h>

static bool read_any(OsmData *data, Source *source, Error *error)
{
    int first;
    if (!source_peek(source, &first, error))
        return false;
    if (first == EOF)
        return error_set(error, "the file is empty");
    /* PBF starts with a small big-endian length; XML with a tag, space or byte order mark. */
    if (first == 0)
        return osm_read_pbf(data, source, error);
    if (strchr("< \t\r\n\xEF\xFE\xFF", first))
        return osm_read_xml(data, source, error);
    return error_set(error, "not an OpenStreetMap file (.osm, .osm.gz or .osm.pbf); "
                            "unpack it first if it is .bz2 or .zip");
}

bool osm_read(OsmData *data, const char *path, Progress *progress, Error *error)
{
    Source source;
    if (!source_open(&source, path, progress, error))
        return false;
    bool ok = read_any(data, &source, error);
    source_close(&source);
    if (!ok)
        return false;
    osm_finish(data);
    member_geometry_connect(data);
    return true;
}
