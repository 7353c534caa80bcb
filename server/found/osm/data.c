#include "found/osm/data.h"
#include "base/geometry.h"
#include "base/luck.h"
#include <string.h>
#include <xxhash.h>

enum {
    VALUE_MAX_BYTES = 1020, /* OpenStreetMap allows 255 characters. */
    ENTRIES_MAX = 60000000,
    KEYS_REMEMBERED = 4096,
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
};

OsmObject osm_begin(const OsmData *data)
{
    return (OsmObject){.first_tag = (uint32_t)data->tags.count,
                       .first_ref = (uint32_t)data->refs.count};
}

#define KEY(CONSTANT, name) name,
static const char *const key_names[] = {OSM_KEYS(KEY)};
#undef KEY

const char *osm_key_name(OsmKey key)
{
    return key_names[key];
}

static OsmKey find_key(OsmData *data, const char *text, size_t size)
{
    if (!data->keys_by_hash.count) {
        for (OsmKey key = 0; key < OSM_KEY_COUNT; key++)
            map_set(&data->keys_by_hash, XXH3_64bits(key_names[key], strlen(key_names[key])),
                    key + 1);
    }
    uint64_t hash = XXH3_64bits(text, size);
    uint32_t known = map_get(&data->keys_by_hash, hash);
    if (known)
        return known - 1;
    uint32_t qualified = qualified_key_parse(text, size);
    OsmKey key = qualified ? qualified : OSM_KEY_COUNT;
    if (data->keys_by_hash.count < KEYS_REMEMBERED)
        map_set(&data->keys_by_hash, hash, key + 1);
    return key;
}

/* Each value is stored once, since a PBF file can repeat a long one for a byte a time. */
static uint32_t store_text(OsmData *data, const char *text, size_t size)
{
    uint64_t hash = XXH3_64bits(text, size);
    uint32_t known = map_get(&data->text_by_hash, hash);
    if (known)
        return known - 1;
    size_t at = data->text.count;
    vec_resize(&data->text, at + size + 1);
    memcpy(data->text.items + at, text, size);
    data->text.items[at + size] = '\0';
    map_set(&data->text_by_hash, hash, (uint32_t)at + 1);
    return (uint32_t)at;
}

void osm_add_tag(OsmData *data, OsmObject *object, const char *key, size_t key_size,
                 const char *value, size_t value_size)
{
    OsmKey known = find_key(data, key, key_size);
    if (known == OSM_KEY_COUNT || value_size == 0 || *value == '\0' ||
        object->tag_count == UINT8_MAX || *osm_tag(data, object, known))
        return;
    size_t size = value_size < VALUE_MAX_BYTES ? value_size : VALUE_MAX_BYTES;
    vec_push(&data->tags, (OsmTag){known, store_text(data, value, size)});
    object->tag_count++;
}

void osm_add_ref(OsmData *data, OsmObject *object, OsmRef ref)
{
    /* Past the limit, osm_add is going to refuse the object. */
    if (data->refs.count > ENTRIES_MAX)
        return;
    vec_push(&data->refs, ref);
    object->ref_count++;
}

static bool role_has(const char *role, size_t role_size, const char *word)
{
    return role_size && memmem(role, role_size, word, strlen(word));
}

void osm_add_member(OsmData *data, OsmObject *relation, OsmType type, int64_t id, const char *role,
                    size_t role_size)
{
    static const char *const names[] = {[MEMBER_INNER] = "inner",
                                        [MEMBER_FROM] = "from",
                                        [MEMBER_VIA_WAY] = "via",
                                        [MEMBER_TO] = "to"};
    OsmRole known = MEMBER_OUTER;
    for (OsmRole each = MEMBER_INNER; each < COUNT_OF(names); each++) {
        if (role_size == strlen(names[each]) && memcmp(role, names[each], role_size) == 0)
            known = each;
    }
    if (role_has(role, role_size, "platform"))
        known = type == OSM_WAY ? MEMBER_PLATFORM_WAY : MEMBER_PLATFORM_NODE;
    else if (type == OSM_NODE && known == MEMBER_VIA_WAY)
        known = MEMBER_VIA_NODE;
    else if (type == OSM_NODE && (!role_size || role_has(role, role_size, "stop")))
        known = MEMBER_STOP;
    if (type == (known < MEMBER_VIA_NODE ? OSM_WAY : OSM_NODE))
        osm_add_ref(data, relation,
                    (OsmRef){id, known, role_has(role, role_size, "entry_only"),
                             role_has(role, role_size, "exit_only")});
}

void osm_set_version(OsmObject *object, int64_t version)
{
    object->version = (uint16_t)clamp((double)version, 0, UINT16_MAX);
}

bool osm_set_place(OsmObject *node, double lat_deg, double lon_deg, Error *error)
{
    if (fabs(lat_deg) > 90 || fabs(lon_deg) > 180)
        return error_set(error, "node %lld is not on Earth: latitude %.9g, longitude %.9g",
                         (long long)node->id, lat_deg, lon_deg);
    node->lat = (int32_t)round(lat_deg * OSM_UNITS_PER_DEGREE);
    node->lon = (int32_t)round(lon_deg * OSM_UNITS_PER_DEGREE);
    return true;
}

static uint64_t fingerprint(const OsmData *data, const OsmObject *object)
{
    uint64_t hash = luck_mix(map_key((uint32_t)object->lat, (uint32_t)object->lon));
    OsmRefs refs = osm_refs(data, object);
    FOR_EACH (ref, &refs)
        hash = luck_mix(hash + (uint64_t)ref->id) + ref->role;
    for (size_t i = 0; i < object->tag_count; i++) {
        OsmTag tag = data->tags.items[object->first_tag + i];
        const char *value = data->text.items + tag.value;
        hash += XXH3_64bits_withSeed(value, strlen(value), tag.key);
    }
    return hash;
}

/* Never depends on which came first in the file. */
static bool supersedes(const OsmData *data, const OsmObject *a, const OsmObject *b)
{
    if (a->version != b->version)
        return a->version > b->version;
    if (a->deleted != b->deleted)
        return a->deleted;
    if (a->tag_count != b->tag_count)
        return a->tag_count > b->tag_count;
    if (a->ref_count != b->ref_count)
        return a->ref_count > b->ref_count;
    return fingerprint(data, a) > fingerprint(data, b);
}

bool osm_add(OsmData *data, OsmType type, const OsmObject *object, Error *error)
{
    size_t entries = data->tags.count + data->refs.count;
    for (OsmType each = 0; each < OSM_TYPES; each++)
        entries += data->objects[each].count;
    if (entries > ENTRIES_MAX)
        return error_set(error,
                         "it has over %d million objects, tags and references; cut the "
                         "town out of it with `osmium extract`",
                         ENTRIES_MAX / 1000000);

    vec_push(&data->objects[type], *object);
    return true;
}

static bool is_sorted(const OsmObject *objects, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (objects[i - 1].id > objects[i].id)
            return false;
    }
    return true;
}

/* Flipping the sign bit puts negative ids first. */
static size_t digit_of(int64_t id, int shift)
{
    return ((uint64_t)id ^ (uint64_t)1 << 63) >> shift & (DIGITS - 1);
}

/* A radix sort: with qsort, ordering an unsorted map takes longer than decoding it. */
static void sort_by_id(OsmObject *objects, size_t count)
{
    OsmObject *spare = memory_new(count, sizeof *spare);
    for (int shift = 0; shift < 64 && !is_sorted(objects, count); shift += DIGIT_BITS) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[digit_of(objects[i].id, shift) + 1]++;
        for (size_t digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            spare[starts[digit_of(objects[i].id, shift)]++] = objects[i];
        memcpy(objects, spare, count * sizeof *objects);
    }
    free(spare);
}

void osm_finish(OsmData *data)
{
    for (OsmType type = 0; type < OSM_TYPES; type++) {
        OsmObject *objects = data->objects[type].items;
        size_t count = data->objects[type].count, kept = 0;
        sort_by_id(objects, count);
        data->ids[type] = memory_new(count, sizeof(int64_t));
        for (size_t i = 0; i < count;) {
            OsmObject best = objects[i];
            while (++i < count && objects[i].id == best.id) {
                if (supersedes(data, &objects[i], &best))
                    best = objects[i];
            }
            data->ids[type][kept] = best.id;
            objects[kept] = best;
            kept += !best.deleted;
        }
        data->objects[type].count = kept;
    }
}

void osm_free(OsmData *data)
{
    for (OsmType type = 0; type < OSM_TYPES; type++) {
        vec_free(&data->objects[type]);
        free(data->ids[type]);
    }
    vec_free(&data->tags);
    vec_free(&data->refs);
    vec_free(&data->text);
    map_free(&data->text_by_hash);
    map_free(&data->keys_by_hash);
}

const OsmObject *osm_find(const OsmData *data, OsmType type, int64_t id)
{
    const int64_t *ids = data->ids[type];
    size_t count = data->objects[type].count, at = 0;
    /* Unlike bsearch, this has no branch to mispredict. */
    for (size_t left = count; left > 1; left -= left / 2)
        at = ids[at + left / 2] <= id ? at + left / 2 : at;
    return count && ids[at] == id ? &data->objects[type].items[at] : NULL;
}

const char *osm_tag(const OsmData *data, const OsmObject *object, OsmKey key)
{
    for (size_t i = 0; i < object->tag_count; i++) {
        OsmTag tag = data->tags.items[object->first_tag + i];
        if (tag.key == key)
            return data->text.items + tag.value;
    }
    return "";
}
