#include "found/osm/pbf_block.h"
#include "base/geometry.h"

typedef struct {
    OsmData *data;
    const OSMPBF__PrimitiveBlock *block;
    Error *error;
} Reader;

/* Wraps round, as a damaged file may make it. */
static int64_t add_delta(int64_t sum, int64_t delta)
{
    return (int64_t)((uint64_t)sum + (uint64_t)delta);
}

static bool uneven(const Reader *reader)
{
    return error_set(reader->error, "lists that belong together differ in length");
}

static const ProtobufCBinaryData *find_string(const Reader *reader, uint32_t index)
{
    if (index < reader->block->stringtable->n_s)
        return &reader->block->stringtable->s[index];
    error_set(reader->error, "it has no string %u", index);
    return NULL;
}

static bool read_tag(const Reader *reader, OsmObject *object, uint32_t key_at, uint32_t value_at)
{
    const ProtobufCBinaryData *key = find_string(reader, key_at);
    const ProtobufCBinaryData *value = find_string(reader, value_at);
    if (!key || !value)
        return false;
    osm_add_tag(reader->data, object, (const char *)key->data, key->len, (const char *)value->data,
                value->len);
    return true;
}

/* As (longitude, latitude). */
static Point degrees(const OSMPBF__PrimitiveBlock *block, int64_t lat, int64_t lon)
{
    return (Point){((double)block->lon_offset + (double)lon * block->granularity) / 1e9,
                   ((double)block->lat_offset + (double)lat * block->granularity) / 1e9};
}

static bool read_place(const Reader *reader, OsmObject *node, int64_t lat, int64_t lon)
{
    Point at = degrees(reader->block, lat, lon);
    return node->deleted || osm_set_place(node, at.y, at.x, reader->error);
}

/* The fields that Node, Way and Relation share. */
typedef struct {
    int64_t id;
    const OSMPBF__Info *info;
    size_t n_keys, n_vals;
    const uint32_t *keys, *vals;
} Common;

#define COMMON(message)                                                                            \
    ((Common){(message)->id, (message)->info, (message)->n_keys, (message)->n_vals,                \
              (message)->keys, (message)->vals})

static bool read_common(const Reader *reader, Common common, OsmObject *object)
{
    *object = osm_begin(reader->data);
    object->id = common.id;
    if (common.info) {
        osm_set_version(object, common.info->version);
        object->deleted = common.info->has_visible && !common.info->visible;
    }
    if (common.n_keys != common.n_vals)
        return uneven(reader);
    for (size_t i = 0; i < common.n_keys; i++) {
        if (!read_tag(reader, object, common.keys[i], common.vals[i]))
            return false;
    }
    return true;
}

static bool read_node(const Reader *reader, const OSMPBF__Node *message)
{
    OsmObject node;
    return read_common(reader, COMMON(message), &node) &&
           read_place(reader, &node, message->lat, message->lon) &&
           osm_add(reader->data, OSM_NODE, &node, reader->error);
}

/* Each node's keys and values alternate, and end in a 0. */
static bool read_dense_tags(const Reader *reader, const OSMPBF__DenseNodes *dense, size_t *at,
                            OsmObject *node)
{
    for (; *at < dense->n_keys_vals && dense->keys_vals[*at] != 0; *at += 2) {
        if (*at + 1 == dense->n_keys_vals)
            return uneven(reader);
        if (!read_tag(reader, node, (uint32_t)dense->keys_vals[*at],
                      (uint32_t)dense->keys_vals[*at + 1]))
            return false;
    }
    ++*at;
    return true;
}

static bool read_dense(const Reader *reader, const OSMPBF__DenseNodes *dense)
{
    if (dense->n_lat != dense->n_id || dense->n_lon != dense->n_id)
        return uneven(reader);
    const OSMPBF__DenseInfo *info = dense->denseinfo;
    int64_t id = 0, lat = 0, lon = 0;
    for (size_t i = 0, tag_at = 0; i < dense->n_id; i++) {
        OsmObject node = osm_begin(reader->data);
        node.id = id = add_delta(id, dense->id[i]);
        lat = add_delta(lat, dense->lat[i]);
        lon = add_delta(lon, dense->lon[i]);
        if (info && i < info->n_version)
            osm_set_version(&node, info->version[i]);
        node.deleted = info && i < info->n_visible && !info->visible[i];
        if (!read_dense_tags(reader, dense, &tag_at, &node) ||
            !read_place(reader, &node, lat, lon) ||
            !osm_add(reader->data, OSM_NODE, &node, reader->error))
            return false;
    }
    return true;
}

/* `osmium add-locations-to-ways` gives the nodes' places here, and drops those without tags. */
static bool read_way_places(const Reader *reader, const OSMPBF__Way *message)
{
    if (message->n_lat != message->n_refs || message->n_lon != message->n_refs)
        return uneven(reader);
    int64_t id = 0, lat = 0, lon = 0;
    for (size_t i = 0; i < message->n_refs; i++) {
        OsmObject node = {.id = id = add_delta(id, message->refs[i])};
        lat = add_delta(lat, message->lat[i]);
        lon = add_delta(lon, message->lon[i]);
        /* The largest number stands for a node that it did not find. */
        bool unknown =
            round(degrees(reader->block, lat, lon).y * OSM_UNITS_PER_DEGREE) == INT32_MAX;
        if (!unknown && (!read_place(reader, &node, lat, lon) ||
                         !osm_add(reader->data, OSM_NODE, &node, reader->error)))
            return false;
    }
    return true;
}

static bool read_way(const Reader *reader, const OSMPBF__Way *message)
{
    OsmObject way;
    if (!read_common(reader, COMMON(message), &way))
        return false;
    OsmRef ref = {0};
    for (size_t i = 0; i < message->n_refs; i++) {
        ref.id = add_delta(ref.id, message->refs[i]);
        osm_add_ref(reader->data, &way, ref);
    }
    if ((message->n_lat || message->n_lon) && !read_way_places(reader, message))
        return false;
    return osm_add(reader->data, OSM_WAY, &way, reader->error);
}

static bool read_relation(const Reader *reader, const OSMPBF__Relation *message)
{
    OsmObject relation;
    if (!read_common(reader, COMMON(message), &relation))
        return false;
    if (message->n_types != message->n_memids || message->n_roles_sid != message->n_memids)
        return uneven(reader);
    int64_t id = 0;
    for (size_t i = 0; i < message->n_memids; i++) {
        const ProtobufCBinaryData *role = find_string(reader, (uint32_t)message->roles_sid[i]);
        if (!role)
            return false;
        id = add_delta(id, message->memids[i]);
        /* The format numbers the types as OsmType does. */
        osm_add_member(reader->data, &relation, (OsmType)message->types[i], id,
                       (const char *)role->data, role->len);
    }
    return osm_add(reader->data, OSM_RELATION, &relation, reader->error);
}

bool pbf_block_add(OsmData *data, const OSMPBF__PrimitiveBlock *block, Error *error)
{
    Reader reader = {data, block, error};
    bool ok = block->granularity > 0 || error_set(error, "its granularity is not positive");
    for (size_t at = 0; ok && at < block->n_primitivegroup; at++) {
        const OSMPBF__PrimitiveGroup *group = block->primitivegroup[at];
        ok = !group->dense || read_dense(&reader, group->dense);
        for (size_t i = 0; ok && i < group->n_nodes; i++)
            ok = read_node(&reader, group->nodes[i]);
        for (size_t i = 0; ok && i < group->n_ways; i++)
            ok = read_way(&reader, group->ways[i]);
        for (size_t i = 0; ok && i < group->n_relations; i++)
            ok = read_relation(&reader, group->relations[i]);
    }
    return ok;
}
