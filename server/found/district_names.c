/* Calls a real town's districts after the places in them, or else after their central streets. */
#include "found/society.h"
#include "world/roads.h"
#include "world/society.h"
#include <string.h>

enum {
    NAME_BYTES_MAX = 40
};

typedef struct {
    const char *name;
    double remoteness;
} Candidate;

static bool is_taken(const World *world, const char *name)
{
    FOR_ROWS (row, &world->district) {
        if (strcmp(text_of(world, district, name, row), name) == 0)
            return true;
    }
    return false;
}

static void consider(const World *world, Row district, const char *name, Point at, int rank,
                     Candidate *best)
{
    Point centre = {world->district.x_m[district], world->district.y_m[district]};
    double remoteness = (point_distance(at, centre) + 100) * rank;
    if (remoteness < best->remoteness && *name && strlen(name) <= NAME_BYTES_MAX &&
        district_at(world, at) == district && !is_taken(world, name))
        *best = (Candidate){name, remoteness};
}

void districts_name(World *world, const Localities *localities)
{
    FOR_ROWS (district, &world->district) {
        Candidate best = {NULL, INFINITY};
        FOR_EACH (place, localities)
            consider(world, district, place->name.text, place->at, place->rank, &best);
        bool by_street = !best.name && world->district.rows.count > 1;
        FOR_ROWS (link, &world->link) {
            RoadKind kind = world->link.kind[link];
            if (by_street && kind >= ROAD_PRIMARY && road_kind_is_public(kind))
                consider(world, district, text_of(world, link, name, link),
                         link_segment(world, link).a, (int)kind, &best);
        }
        if (best.name)
            world->district.name[district] = table_store_text(&world->district.rows, best.name);
    }
}
