#include "found/import/stages.h"

static const TagRule ranks[] = {
    {KEY_PLACE, 1, "city town borough"},
    {KEY_PLACE, 2, "suburb village"},
    {KEY_PLACE, 3, "quarter neighbourhood"},
    {KEY_PLACE, 6, "hamlet locality"},
};

void import_localities(Import *import, Localities *localities)
{
    const OsmData *data = import->data;
    FOR_EACH (node, &data->objects[OSM_NODE]) {
        int rank = node->tag_count ? tag_meaning(data, node, ranks, COUNT_OF(ranks)) : NO_MEANING;
        if (rank != NO_MEANING)
            vec_push(localities, (Locality){projection_apply(&import->projection, node), rank,
                                            value_name(osm_tag(data, node, KEY_NAME))});
    }
}
