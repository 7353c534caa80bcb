#include "found/import/stretches.h"
#include "base/luck.h"
#include "base/union_find.h"
#include "found/import/road_tags.h"

enum {
    SEAM_UNITS = 10,          /* About 10 cm. */
    OFFSHORE_UNITS = 2000000, /* About 20 km. */
    /* Squares may share their edges, but not so often that the work outgrows the file. */
    REUSE_MAX = 4,
};

typedef struct {
    Import *import;
    const OsmData *data;
    const OsmObject *nodes;
    uint32_t *same_as;
    Stretches all;
    Map by_place;    /* Each stretch's index, plus one. */
    Map seam_ids[2]; /* Of the nodes on the antimeridian, on each side, by latitude. */
} Scan;

static void join_nodes(Scan *scan, uint32_t kept, uint32_t other)
{
    scan->same_as[union_find_root(scan->same_as, other)] = union_find_root(scan->same_as, kept);
}

/* OpenStreetMap cuts a road at the antimeridian, where it has a node at 180 E and another at 180 W.
 */
static void join_across_seam(Scan *scan, uint32_t position)
{
    const OsmObject *node = &scan->nodes[position];
    if (abs(node->lon) < 180 * (int32_t)OSM_UNITS_PER_DEGREE - SEAM_UNITS)
        return;
    for (int32_t lat = node->lat - SEAM_UNITS; lat <= node->lat + SEAM_UNITS; lat++) {
        uint32_t twin = map_get(&scan->seam_ids[node->lon < 0], (uint32_t)lat);
        if (twin) {
            join_nodes(scan, twin - 1, position);
            return;
        }
    }
    map_set(&scan->seam_ids[node->lon > 0], (uint32_t)node->lat, position + 1);
}

static uint64_t place_of(const Scan *scan, uint32_t node)
{
    return map_key((uint32_t)scan->nodes[node].lat, (uint32_t)scan->nodes[node].lon);
}

static OsmDirection flow_of(const Scan *scan, const Stretch *stretch)
{
    return way_flow(&(Tagged){scan->import->world->rules, scan->data, stretch->way}, stretch->kind);
}

/* Of two that lie in the same place, on the same layer, the higher class or else the fuller tags
 * are kept. One-way roads that run against each other are both. Returns whether to drop the new. */
static bool doubles(Scan *scan, Stretch *old, const Stretch *new)
{
    bool alike = place_of(scan, old->from) == place_of(scan, new->from);
    OsmDirection old_flow = flow_of(scan, old), new_flow = flow_of(scan, new);
    if (way_layer(scan->data, old->way) != way_layer(scan->data, new->way) ||
        (old_flow && new_flow && (old_flow == new_flow) != alike))
        return false;
    join_nodes(scan, old->from, alike ? new->from : new->to);
    join_nodes(scan, old->to, alike ? new->to : new->from);
    bool better =
        new->kind != old->kind ? new->kind < old->kind : new->way->tag_count > old->way->tag_count;
    const OsmObject *kept = better ? new->way : old->way, *dropped = better ? old->way : new->way;
    if (kept != dropped && !is_square(scan->data, kept) && !is_square(scan->data, dropped))
        map_set(&scan->import->kept_ways, (uint64_t)dropped->id,
                (uint32_t)(kept - scan->data->objects[OSM_WAY].items) + 1);
    if (better)
        old->way = NULL;
    return !better;
}

static void add_stretch(Scan *scan, Stretch stretch)
{
    join_across_seam(scan, stretch.from);
    join_across_seam(scan, stretch.to);
    uint64_t a = place_of(scan, stretch.from), b = place_of(scan, stretch.to);
    uint64_t key = luck_mix(a < b ? a : b) + (a < b ? b : a);
    uint32_t known = map_get(&scan->by_place, key);
    if (known && doubles(scan, &scan->all.items[known - 1], &stretch))
        return;
    vec_push(&scan->all, stretch);
    map_set(&scan->by_place, key, (uint32_t)scan->all.count);
}

/* Returns whether any of it is in the file. */
static bool add_way(Scan *scan, const OsmObject *owner, const OsmObject *way, RoadKind kind)
{
    bool found = false;
    const OsmObject *last = NULL;
    OsmRefs refs = osm_refs(scan->data, way);
    FOR_EACH (ref, &refs) {
        const OsmObject *node = osm_find(scan->data, OSM_NODE, ref->id);
        if (node && last && node != last) {
            add_stretch(scan, (Stretch){owner, (uint32_t)(last - scan->nodes),
                                        (uint32_t)(node - scan->nodes), (uint8_t)kind});
            found = true;
        }
        last = node;
    }
    return found;
}

static void add_square_relations(Scan *scan)
{
    size_t refs = 0;
    FOR_EACH (relation, &scan->data->objects[OSM_RELATION]) {
        OsmRefs members =
            is_square(scan->data, relation) ? osm_refs(scan->data, relation) : (OsmRefs){0};
        FOR_EACH (member, &members) {
            const OsmObject *way = osm_find(scan->data, OSM_WAY, member->id);
            if (way && member->role <= MEMBER_INNER &&
                (refs += way->ref_count) <= REUSE_MAX * scan->data->refs.count)
                add_way(scan, relation, way, (RoadKind)way_kind(scan->data, relation));
        }
    }
}

static Point place_in_units(const Scan *scan, uint32_t node)
{
    return (Point){scan->nodes[node].lon, scan->nodes[node].lat};
}

/* An extract keeps the whole of a ferry to some far port. What is far out goes, and then whatever
 * leads to no landing. */
static void drop_far_ferries(Scan *scan, size_t first)
{
    /* With one stretch left at a node, the exclusive or of their indexes is that one's. */
    struct {
        uint32_t count, indexes;
        bool ashore;
    } *at = memory_new(scan->data->objects[OSM_NODE].count, sizeof *at);
    Stretch *all = scan->all.items;
    Box land = EMPTY_BOX;
    for (size_t i = 0; i < first; i++) {
        at[all[i].from].ashore = at[all[i].to].ashore = true;
        land = box_join(land, box_around(place_in_units(scan, all[i].from), OFFSHORE_UNITS));
    }
    for (uint32_t i = (uint32_t)first; i < scan->all.count; i++) {
        const uint32_t ends[] = {all[i].from, all[i].to};
        for (int end = 0; end < 2; end++) {
            if (!boxes_touch(land, box_around(place_in_units(scan, ends[end]), 0)))
                all[i].way = NULL;
        }
        for (int end = 0; end < 2 && all[i].way; end++) {
            at[ends[end]].count++;
            at[ends[end]].indexes ^= i;
        }
    }
    for (size_t i = 2 * first; i < 2 * scan->all.count; i++) {
        uint32_t node = i % 2 ? all[i / 2].to : all[i / 2].from;
        while (at[node].count == 1 && !at[node].ashore) {
            uint32_t last = at[node].indexes;
            all[last].way = NULL;
            at[node].count = 0;
            node ^= all[last].from ^ all[last].to;
            at[node].count--;
            at[node].indexes ^= last;
        }
    }
    free(at);
}

Stretches stretches_find(Import *import, uint32_t *same_as)
{
    const OsmData *data = import->data;
    Scan scan = {import, data, data->objects[OSM_NODE].items, same_as, .all = {0}};
    for (uint32_t node = 0; node < data->objects[OSM_NODE].count; node++)
        same_as[node] = node;
    Stretches minor = {0}, ferries = {0};
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        int kind = way_kind(data, way);
        if (kind != NO_MEANING && road_kind_is_public(kind))
            count_shape(&import->roads, add_way(&scan, way, way, kind));
        else if (kind != NO_MEANING)
            vec_push(kind == ROAD_FERRY ? &ferries : &minor,
                     (Stretch){.way = way, .kind = (uint8_t)kind});
    }
    FOR_EACH (each, &minor)
        add_way(&scan, each->way, each->way, each->kind);
    add_square_relations(&scan);
    size_t on_land = scan.all.count, kept = 0;
    FOR_EACH (each, &ferries)
        add_way(&scan, each->way, each->way, each->kind);
    if (scan.all.count > on_land)
        drop_far_ferries(&scan, on_land);

    for (uint32_t node = 0; node < data->objects[OSM_NODE].count; node++)
        same_as[node] = union_find_root(same_as, node);
    FOR_EACH (stretch, &scan.all) {
        Stretch own = {stretch->way, same_as[stretch->from], same_as[stretch->to], stretch->kind};
        if (own.way && own.from != own.to)
            scan.all.items[kept++] = own;
    }
    scan.all.count = kept;
    vec_free(&minor);
    vec_free(&ferries);
    map_free(&scan.by_place);
    map_free(&scan.seam_ids[0]);
    map_free(&scan.seam_ids[1]);
    return scan.all;
}
