#include "found/import/strands.h"

enum {
    /* Relations may share ways, but not so often that the work outgrows the file. */
    REUSE_MAX = 16
};

typedef VEC(OsmRef) Path;

/* End 2N is the first node of way N, and end 2N + 1 its last. */
typedef struct {
    const OsmData *data;
    const Ways *ways;
    Map first_end;      /* By node id, plus one. */
    uint32_t *next_end; /* At the same node, plus one. */
    bool *used;
} Joiner;

bool way_is_closed(const OsmData *data, const OsmObject *way)
{
    OsmRefs refs = osm_refs(data, way);
    return refs.count >= 4 && refs.items[0].id == refs.items[refs.count - 1].id;
}

static Strand trace(const Import *import, OsmRefs refs)
{
    Strand strand = {.whole = true};
    strand.closed = refs.count > 1 && refs.items[0].id == refs.items[refs.count - 1].id;
    refs.count -= strand.closed;
    FOR_EACH (ref, &refs) {
        const OsmObject *node = osm_find(import->data, OSM_NODE, ref->id);
        if (node)
            vec_push(&strand.line, projection_apply(&import->projection, node));
        else
            strand.whole = false;
    }
    return strand;
}

Strand strands_of_way(const Import *import, const OsmObject *way)
{
    return trace(import, osm_refs(import->data, way));
}

static void append_from(Joiner *joiner, uint32_t end, Path *path)
{
    OsmRefs refs = osm_refs(joiner->data, joiner->ways->items[end / 2]);
    joiner->used[end / 2] = true;
    for (size_t i = path->count ? 1 : 0; i < refs.count; i++)
        vec_push(path, refs.items[end % 2 ? refs.count - 1 - i : i]);
}

/* Extends the path until it closes or meets no more ways, then turns it round. */
static void extend_and_turn(Joiner *joiner, Path *path)
{
    while (path->count && path->items[0].id != path->items[path->count - 1].id) {
        uint64_t node = (uint64_t)path->items[path->count - 1].id;
        uint32_t end = map_get(&joiner->first_end, node);
        if (!end)
            break;
        map_set(&joiner->first_end, node, joiner->next_end[end - 1]);
        if (!joiner->used[(end - 1) / 2])
            append_from(joiner, end - 1, path);
    }
    for (size_t i = 0; i < path->count / 2; i++) {
        OsmRef swapped = path->items[i];
        path->items[i] = path->items[path->count - 1 - i];
        path->items[path->count - 1 - i] = swapped;
    }
}

Strands strands_join(const Import *import, const Ways *ways)
{
    Joiner joiner = {.data = import->data,
                     .ways = ways,
                     .next_end = memory_new(ways->count * 2, sizeof(uint32_t)),
                     .used = memory_new(ways->count, sizeof(bool))};
    for (uint32_t end = 0; end < ways->count * 2; end++) {
        OsmRefs refs = osm_refs(import->data, ways->items[end / 2]);
        if (refs.count < 2 || way_is_closed(import->data, ways->items[end / 2]))
            continue;
        uint64_t node = (uint64_t)refs.items[end % 2 ? refs.count - 1 : 0].id;
        joiner.next_end[end] = map_get(&joiner.first_end, node);
        map_set(&joiner.first_end, node, end + 1);
    }

    Strands strands = {0};
    Path path = {0};
    for (uint32_t way = 0; way < ways->count; way++) {
        if (joiner.used[way])
            continue;
        path.count = 0;
        append_from(&joiner, way * 2, &path);
        extend_and_turn(&joiner, &path);
        extend_and_turn(&joiner, &path);
        Strand strand = trace(import, (OsmRefs){path.items, path.count});
        if (strand.line.count >= 2)
            vec_push(&strands, strand);
        else
            vec_free(&strand.line);
    }
    vec_free(&path);
    map_free(&joiner.first_end);
    free(joiner.next_end);
    free(joiner.used);
    return strands;
}

Strands strands_of_relation(Import *import, const OsmObject *relation, bool inner)
{
    Ways ways = {0};
    OsmRefs members = osm_refs(import->data, relation);
    FOR_EACH (member, &members) {
        const OsmObject *way = osm_find(import->data, OSM_WAY, member->id);
        if (!way || member->role != (inner ? MEMBER_INNER : MEMBER_OUTER))
            continue;
        import->joined_refs += way->ref_count;
        if (import->joined_refs <= import->data->refs.count * REUSE_MAX)
            vec_push(&ways, way);
    }
    Strands strands = strands_join(import, &ways);
    vec_free(&ways);
    return strands;
}

void strands_free(Strands *strands)
{
    FOR_EACH (strand, strands)
        vec_free(&strand->line);
    vec_free(strands);
}
