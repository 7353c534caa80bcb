/* Selects a street by its name, or by a point on it. */
#include "base/luck.h"
#include "sim/roads/selection.h"
#include "sim/roads/street_names.h"
#include <string.h>

/* Links of one name make one street across a gap as wide as this, such as a square's. */
#define GAP_M 200.0

enum {
    CHOICES_LISTED = 5
};

static const char *name_of(const World *world, Row link)
{
    return text_of(world, link, name, link);
}

static void find_exactly(const World *world, const char *name, RowList *links)
{
    size_t size = strlen(name);
    FOR_ROWS (link, &world->link) {
        if (world->link.name[link].size == size && strcmp(name_of(world, link), name) == 0)
            vec_push(links, link);
    }
}

static uint64_t name_hash(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = hash * 131 + (unsigned char)*name;
    return luck_mix(hash);
}

/* The links with the names that are most like the typed one, and a link of every name. */
static void find_likest(const World *world, const char *typed, RowList *links, RowList *names)
{
    char *wanted = street_key(typed);
    Map judged = {0}; /* One more than each name's likeness. */
    Likeness best = NAME_IN_PART;
    FOR_ROWS (link, &world->link) {
        if (!world->link.name[link].size)
            continue;
        uint64_t hash = name_hash(name_of(world, link));
        if (!map_get(&judged, hash)) {
            char *key = street_key(name_of(world, link));
            map_set(&judged, hash, 1 + street_likeness(wanted, key));
            vec_push(names, link);
            free(key);
        }
        Likeness likeness = map_get(&judged, hash) - 1;
        if (likeness > best)
            links->count = 0;
        if (likeness >= best) {
            best = likeness;
            vec_push(links, link);
        }
    }
    map_free(&judged);
    free(wanted);
}

static bool find_named(const World *world, const char *typed, RowList *links, Error *error)
{
    RowList names = {0};
    Nearest nearest = {.word = typed};
    find_exactly(world, typed, links);
    if (!links->count)
        find_likest(world, typed, links, &names);
    for (size_t i = 0; !links->count && i < names.count; i++)
        nearest_offer(&nearest, name_of(world, names.items[i]));
    vec_free(&names);
    if (links->count)
        return true;
    return nearest.best ? error_set(error, "there is no street '%s'; did you mean '%s'?", typed,
                                    nearest.best)
                        : error_set(error, "no street of this town has a name");
}

/* Moves the links that make one street with that at `first` up behind it. Returns where they end.
 */
static size_t gather(const World *world, RowList *links, size_t first, bool any_distance)
{
    Row *rows = links->items;
    Box *boxes = memory_new(links->count, sizeof *boxes);
    for (size_t i = first; i < links->count; i++) {
        bool same = strcmp(name_of(world, rows[i]), name_of(world, rows[first])) == 0;
        boxes[i] = same ? box_grow(segment_box(link_segment(world, rows[i])),
                                   any_distance ? 2 * MAP_LIMIT_M : GAP_M / 2)
                        : EMPTY_BOX;
    }
    size_t end = first + 1;
    for (size_t done = first; done < end; done++) {
        for (size_t i = end; i < links->count; i++) {
            if (!boxes_touch(boxes[done], boxes[i]))
                continue;
            Row row = rows[i];
            Box box = boxes[i];
            rows[i] = rows[end];
            boxes[i] = boxes[end];
            rows[end] = row;
            boxes[end++] = box;
        }
    }
    free(boxes);
    return end;
}

static bool refuse_choice(const World *world, const char *typed, RowList *links, Error *error)
{
    Text choices = {0};
    size_t first = 0;
    for (int listed = 0; first < links->count && listed < CHOICES_LISTED; listed++) {
        size_t end = gather(world, links, first, false);
        double length_m = 0;
        for (size_t i = first; i < end; i++)
            length_m += world->link.length_m[links->items[i]];
        Row link = links->items[(first + end) / 2];
        Point at = segment_at(link_segment(world, link), 0.5);
        text_append(&choices, "%s%.60s, %.0f m in %.30s (near=%.0f,%.0f)", first ? "; " : "",
                    name_of(world, link), length_m,
                    text_of(world, district, name, district_at(world, at)), at.x, at.y);
        first = end;
    }
    error_set(error, "'%.60s' could be more than one street; say which: %s%s", typed, choices.items,
              first < links->count ? "; and more" : "");
    vec_free(&choices);
    return false;
}

static void put_nearest_first(const World *world, Point near, RowList *links)
{
    Row *first = links->items;
    FOR_EACH (link, links) {
        if (segment_distance(link_segment(world, *link), near) <
            segment_distance(link_segment(world, *first), near)) {
            Row nearer = *link;
            *link = *first;
            *first = nearer;
        }
    }
}

/* A road with no name goes as far as its junctions. */
static bool find_at(const World *world, Point at, RowList *links, Error *error)
{
    Row link;
    if (!link_find_at(world, NULL, at, &link, error))
        return false;
    if (*name_of(world, link)) {
        find_exactly(world, name_of(world, link), links);
        return true;
    }
    Selection run = selection_of_run(world, link);
    FOR_EACH (part, &run)
        vec_push(links, part->link);
    vec_free(&run);
    return true;
}

bool street_find(const World *world, const char *name, Points near, bool everywhere, RowList *links,
                 Error *error)
{
    if (!(*name ? find_named(world, name, links, error)
                : find_at(world, near.items[0], links, error)))
        return false;
    if (near.count)
        put_nearest_first(world, near.items[0], links);
    size_t end = gather(world, links, 0, everywhere);
    if (end < links->count && !near.count)
        return refuse_choice(world, name, links, error);
    links->count = end;
    return true;
}
