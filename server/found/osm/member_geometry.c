#include "found/osm/member_geometry.h"

/* Made-up ids lie far below the negative ones that editors use. */
#define CROPPED_ID INT64_MIN
#define MADE_UP_MAX_ID (INT64_MIN / 8)

static int64_t id_of_place(const OsmObject *node)
{
    int64_t north = (int64_t)node->lat + (int64_t)(90 * OSM_UNITS_PER_DEGREE);
    return CROPPED_ID + 1 + (north << 32) + (uint32_t)node->lon;
}

void member_geometry_begin(MemberGeometry *geometry, OsmType type, int64_t id)
{
    geometry->in_way = type == OSM_WAY;
    geometry->next = (MemberNode){.way = id, .first = true};
}

bool member_geometry_add(MemberGeometry *geometry, OsmData *data, const OsmObject *place,
                         Error *error)
{
    if (!geometry->in_way)
        return true;
    OsmObject node = place ? *place : (OsmObject){.deleted = true};
    node.id = geometry->next.node = place ? id_of_place(place) : CROPPED_ID;
    vec_push(&geometry->nodes, geometry->next);
    geometry->next.first = false;
    return osm_add(data, OSM_NODE, &node, error);
}

bool member_geometry_end(const MemberGeometry *geometry, OsmData *data, Error *error)
{
    const MemberNode *nodes = geometry->nodes.items;
    for (size_t i = 0; i < geometry->nodes.count;) {
        OsmObject way = osm_begin(data);
        way.id = nodes[i].way;
        do
            osm_add_ref(data, &way, (OsmRef){.id = nodes[i++].node});
        while (i < geometry->nodes.count && !nodes[i].first);
        if (!osm_add(data, OSM_WAY, &way, error))
            return false;
    }
    return true;
}

void member_geometry_free(MemberGeometry *geometry)
{
    vec_free(&geometry->nodes);
}

typedef VEC(OsmRef *) Ends;

static Ends ends_of_members(OsmData *data)
{
    Ends ends = {0};
    FOR_EACH (relation, &data->objects[OSM_RELATION]) {
        OsmRefs members = osm_refs(data, relation);
        FOR_EACH (member, &members) {
            const OsmObject *way = osm_find(data, OSM_WAY, member->id);
            if (!way || !way->ref_count || member->role > MEMBER_INNER)
                continue;
            vec_push(&ends, &data->refs.items[way->first_ref]);
            vec_push(&ends, &data->refs.items[way->first_ref + way->ref_count - 1]);
        }
    }
    return ends;
}

void member_geometry_connect(OsmData *data)
{
    const OsmObject *nodes = data->objects[OSM_NODE].items;
    if (data->objects[OSM_NODE].count == 0 || nodes[0].id > MADE_UP_MAX_ID)
        return;
    Ends ends = ends_of_members(data);
    Map real = {0}; /* One more than a node's position, by the id of its place. */
    FOR_EACH (end, &ends) {
        const OsmObject *node = osm_find(data, OSM_NODE, (*end)->id);
        if (node && node->id > MADE_UP_MAX_ID)
            map_set(&real, (uint64_t)id_of_place(node), (uint32_t)(node - nodes) + 1);
    }
    FOR_EACH (end, &ends) {
        uint32_t position = map_get(&real, (uint64_t)(*end)->id);
        if (position)
            (*end)->id = nodes[position - 1].id;
    }
    map_free(&real);
    vec_free(&ends);
}
