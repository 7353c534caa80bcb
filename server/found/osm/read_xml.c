/* OpenStreetMap XML 0.6, as the API, JOSM, Overpass and osmium write it. */
#include "common/text.h"
#include "found/osm/member_geometry.h"
#include "found/osm/read.h"
#include <expat.h>
#include <string.h>

enum {
    CHUNK_BYTES = 1 << 16,
    /* Expat holds a whole tag or comment, and may scan it again for each chunk. */
    TOKEN_MAX_BYTES = 1 << 20,
    DEPTH_MAX = 4, /* The deepest that `elements` nests. */
};

typedef struct Reader Reader;
typedef const XML_Char **Attributes;

typedef struct {
    const char *parent, *name;
    bool (*start)(Reader *reader, Attributes attributes);
    bool is_object;
    OsmType type;
} Element;

struct Reader {
    XML_Parser parser;
    OsmData *data;
    Error *error;
    bool failed;
    const Element *open[DEPTH_MAX];
    int depth;
    OsmObject object;
    MemberGeometry geometry;
};

/* "" if there is none. */
static const char *attribute(Attributes attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    }
    return "";
}

static bool bad_attribute(Reader *reader, Attributes attributes, const char *name)
{
    const char *element = reader->open[reader->depth - 1]->name;
    const char *value = attribute(attributes, name);
    return *value ? error_set(reader->error, "<%s> cannot have %s=\"%.40s\"", element, name, value)
                  : error_set(reader->error, "<%s> has no %s", element, name);
}

static bool read_id(Reader *reader, Attributes attributes, const char *name, int64_t *id)
{
    return text_to_int(attribute(attributes, name), id) || bad_attribute(reader, attributes, name);
}

static bool read_place(Reader *reader, Attributes attributes, OsmObject *node)
{
    double lat_deg, lon_deg;
    if (!text_to_real(attribute(attributes, "lat"), &lat_deg))
        return bad_attribute(reader, attributes, "lat");
    if (!text_to_real(attribute(attributes, "lon"), &lon_deg))
        return bad_attribute(reader, attributes, "lon");
    return osm_set_place(node, lat_deg, lon_deg, reader->error);
}

static bool start_osm(Reader *reader, Attributes attributes)
{
    return strcmp(attribute(attributes, "version"), "0.6") == 0 ||
           error_set(reader->error, "<osm> must have version=\"0.6\"");
}

static bool start_object(Reader *reader, Attributes attributes)
{
    int64_t version;
    reader->object = osm_begin(reader->data);
    if (text_to_int(attribute(attributes, "version"), &version))
        osm_set_version(&reader->object, version);
    reader->object.deleted = strcmp(attribute(attributes, "action"), "delete") == 0 ||
                             strcmp(attribute(attributes, "visible"), "false") == 0;
    return read_id(reader, attributes, "id", &reader->object.id);
}

static bool start_node(Reader *reader, Attributes attributes)
{
    return start_object(reader, attributes) &&
           (reader->object.deleted || read_place(reader, attributes, &reader->object));
}

static bool start_tag(Reader *reader, Attributes attributes)
{
    const char *key = attribute(attributes, "k"), *value = attribute(attributes, "v");
    osm_add_tag(reader->data, &reader->object, key, strlen(key), value, strlen(value));
    return true;
}

static bool start_way_node(Reader *reader, Attributes attributes)
{
    OsmObject node = {0};
    if (!read_id(reader, attributes, "ref", &node.id))
        return false;
    osm_add_ref(reader->data, &reader->object, (OsmRef){.id = node.id});
    /* Overpass's `out geom` and osmium may give a node's place here instead of in a <node>. */
    return !*attribute(attributes, "lat") ||
           (read_place(reader, attributes, &node) &&
            osm_add(reader->data, OSM_NODE, &node, reader->error));
}

static bool start_member(Reader *reader, Attributes attributes)
{
    static const char *const types[] = {
        [OSM_NODE] = "node", [OSM_WAY] = "way", [OSM_RELATION] = "relation"};
    const char *role = attribute(attributes, "role");
    int64_t id;
    if (!read_id(reader, attributes, "ref", &id))
        return false;
    for (OsmType type = 0; type < OSM_TYPES; type++) {
        if (strcmp(attribute(attributes, "type"), types[type]) == 0) {
            osm_add_member(reader->data, &reader->object, type, id, role, strlen(role));
            member_geometry_begin(&reader->geometry, type, id);
            return true;
        }
    }
    return bad_attribute(reader, attributes, "type");
}

static bool start_member_node(Reader *reader, Attributes attributes)
{
    OsmObject node = {0};
    bool placed = *attribute(attributes, "lat");
    return (!placed || read_place(reader, attributes, &node)) &&
           member_geometry_add(&reader->geometry, reader->data, placed ? &node : NULL,
                               reader->error);
}

static bool start_remark(Reader *reader, Attributes attributes)
{
    (void)attributes;
    return error_set(reader->error, "the Overpass query did not finish; see its <remark>");
}

static const Element elements[] = {
    {"way", "nd", .start = start_way_node},
    {"osm", "node", start_node, true, OSM_NODE},
    {"way", "tag", .start = start_tag},
    {"node", "tag", .start = start_tag},
    {"osm", "way", start_object, true, OSM_WAY},
    {"relation", "member", .start = start_member},
    {"relation", "tag", .start = start_tag},
    {"osm", "relation", start_object, true, OSM_RELATION},
    {"", "osm", .start = start_osm},
    {"osm", "remark", .start = start_remark},
    {"osm", .name = "bounds"},
    {"osm", .name = "bound"},
    {"osm", .name = "note"},
    {"osm", .name = "meta"},
    {"osm", .name = "changeset"},
    {"changeset", .name = "tag"},
    {"way", .name = "bounds"},
    {"way", .name = "center"},
    {"relation", .name = "bounds"},
    {"relation", .name = "center"},
    {"member", "nd", .start = start_member_node},
};

static bool open_element(Reader *reader, const char *name, Attributes attributes)
{
    const char *parent = reader->depth ? reader->open[reader->depth - 1]->name : "";
    for (const Element *element = elements; element < elements + COUNT_OF(elements); element++) {
        if (strcmp(element->name, name) == 0 && strcmp(element->parent, parent) == 0) {
            reader->open[reader->depth++] = element;
            return !element->start || element->start(reader, attributes);
        }
    }
    return *parent ? error_set(reader->error, "<%.40s> does not belong in <%s>", name, parent)
                   : error_set(reader->error, "it starts with <%.40s>, not <osm>", name);
}

static void fail(Reader *reader)
{
    reader->failed = true;
    error_context(reader->error, "broken OSM XML at line %lu",
                  (unsigned long)XML_GetCurrentLineNumber(reader->parser));
    XML_StopParser(reader->parser, XML_FALSE);
}

static void XMLCALL on_start(void *context, const XML_Char *name, Attributes attributes)
{
    Reader *reader = context;
    if (!reader->failed && !open_element(reader, name, attributes))
        fail(reader);
}

static void XMLCALL on_end(void *context, const XML_Char *name)
{
    (void)name;
    Reader *reader = context;
    if (reader->failed)
        return;
    const Element *element = reader->open[--reader->depth];
    if (element->is_object &&
        !osm_add(reader->data, element->type, &reader->object, reader->error)) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    Reader *reader = context;
    if (!has_declarations)
        return;
    error_set(reader->error, "a map cannot declare entities or defaults in <!DOCTYPE>");
    fail(reader);
}

static bool parse(Reader *reader, Source *source)
{
    char chunk[CHUNK_BYTES];
    size_t pending_from = 0;
    for (size_t got = 1, fed = 0; got; fed += got) {
        /* Between calls, the index is that of the first byte that is not yet parsed. */
        XML_Index parsed = XML_GetCurrentByteIndex(reader->parser);
        pending_from = parsed >= 0 ? (size_t)parsed : pending_from;
        if (fed - pending_from > TOKEN_MAX_BYTES) {
            error_set(reader->error, "a tag or comment is over %d MB", TOKEN_MAX_BYTES >> 20);
            fail(reader);
            return false;
        }
        if (!source_read(source, chunk, sizeof chunk, &got, reader->error))
            return false;
        if (XML_Parse(reader->parser, chunk, (int)got, got == 0) == XML_STATUS_OK)
            continue;
        if (!reader->failed) {
            enum XML_Error code = XML_GetErrorCode(reader->parser);
            bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                       code == XML_ERROR_PARTIAL_CHAR;
            error_set(reader->error, "%s", cut ? "the file is cut short" : XML_ErrorString(code));
            fail(reader);
        }
        return false;
    }
    return true;
}

bool osm_read_xml(OsmData *data, Source *source, Error *error)
{
    Reader reader = {.parser = XML_ParserCreate(NULL), .data = data, .error = error};
    if (!reader.parser)
        return error_set(error, "out of memory");
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool ok = parse(&reader, source) && member_geometry_end(&reader.geometry, data, error);
    XML_ParserFree(reader.parser);
    member_geometry_free(&reader.geometry);
    return ok;
}
