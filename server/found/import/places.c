#include "found/import/places.h"
#include "found/import/outlines.h"
#include "found/import/regions.h"
#include "found/import/tags.h"
#include "found/import/uses.h"
#include "world/society.h"
#include <string.h>

/* A point is often mapped at the door, or just outside it. */
#define DOORSTEP_M 8.0
#define PART_MIN_M2 100.0
#define PART_MAX_M2 400.0
#define LARGE_PART_MAX_M2 2000.0

enum {
    /* A taller building has homes above even a supermarket. */
    LARGE_PLACE_MAX_FLOORS = 4,
    TENANTS_MAX = 1000, /* Of one building. */
};

typedef struct {
    MappedPlace place;
    Row building;
    bool own; /* Tagged on the building, or on its grounds. */
    size_t order;
} Tenant;

typedef struct {
    Tenant *items;
    size_t count;
} Tenants;

typedef struct {
    Import *import;
    const Shells *shells;
    VEC(Tenant) tenants;
    Map kinds_housed; /* By building and kind. */
    IdList near;
} Housing;

static void add_tenant(Housing *housing, const MappedPlace *place, Row building, bool own)
{
    vec_push(&housing->tenants, (Tenant){*place, building, own, housing->tenants.count});
    map_set(&housing->kinds_housed, map_key(building, place->type->kind),
            (uint32_t)housing->tenants.count);
}

static void leave_unhoused(Import *import, const MappedPlace *place)
{
    if (boxes_touch(import->frame, box_around(place->at, 0)))
        vec_push(import->unhoused, *place);
}

/* A shed is taken only by a point that is in it. */
static double to_walls(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row row = row_of(world, building, id);
    double distance_m = ring_distance(building_footprint(world, row), (Segment){from, from});
    if (world->building.kind[row] != BUILDING_SHED)
        return distance_m;
    return distance_m > 0 || world->building.area_m2[row] > BUILDING_MAX_M2 ? INFINITY : 0.5;
}

static void read_points(Housing *housing)
{
    Import *import = housing->import;
    const World *world = import->world;
    MappedPlace place;
    FOR_EACH (node, &import->data->objects[OSM_NODE]) {
        if (!node->tag_count || !place_read(import->data, node, &place))
            continue;
        place.at = projection_apply(&import->projection, node);
        Id id = box_is_on_map(box_around(place.at, 0))
                    ? grid_nearest(&world->building_grid, place.at, DOORSTEP_M, to_walls, world)
                    : 0;
        if (id)
            add_tenant(housing, &place, row_of(world, building, id), false);
        else
            leave_unhoused(import, &place);
    }
}

/* How well a building in some grounds would do for their place; 0 if not at all. */
static double fitness(const Housing *housing, Row row, const MappedPlace *place)
{
    const BuildingTable *building = &housing->import->world->building;
    bool suits = building->kind[row] == place->type->kind;
    if (!suits && housing->shells->items[row].use_tagged &&
        (building_is_home(housing->import->world, row) || building->kind[row] == BUILDING_SHED))
        return 0;
    return building->area_m2[row] * (suits ? 10 : 1);
}

/* The place takes the best building in its grounds, unless one has it already. The others
 * of its kind are its wings, and bear its name. */
static void house_in_grounds(Housing *housing, MappedPlace *place, Points grounds)
{
    World *world = housing->import->world;
    BuildingTable *building = &world->building;
    Regions inside = {0};
    regions_add(&inside, grounds, true);
    grid_find(&world->building_grid, ring_box(grounds), &housing->near);
    Row best = NO_ROW;
    double best_fitness = 0;
    bool housed = false;
    FOR_EACH (id, &housing->near) {
        Row row = row_of(world, building, *id);
        if (!regions_label(&inside, building_point(world, row), false))
            continue;
        uint32_t known = map_get(&housing->kinds_housed, map_key(row, place->type->kind));
        MappedPlace *other = known ? &housing->tenants.items[known - 1].place : NULL;
        if (other && other->type == place->type &&
            (!*other->name || !*place->name || strcmp(other->name, place->name) == 0)) {
            housed = true;
            if (!*other->name)
                memcpy(other->name, place->name, sizeof other->name);
        } else if (fitness(housing, row, place) > best_fitness) {
            best = row;
            best_fitness = fitness(housing, row, place);
        }
        if (!other && building->kind[row] == place->type->kind && !building->name[row].size)
            building->name[row] = table_store_text(&building->rows, place->name);
    }
    regions_free(&inside);
    place->at = ring_centre(grounds);
    if (!housed && best != NO_ROW)
        add_tenant(housing, place, best, true);
    else if (!housed)
        leave_unhoused(housing->import, place);
}

static void read_grounds(Housing *housing, OsmType type)
{
    Import *import = housing->import;
    MappedPlace place;
    FOR_EACH (object, &import->data->objects[type]) {
        if (tag_is(import->data, object, KEY_BUILDING, "*") ||
            !place_read(import->data, object, &place))
            continue;
        Strands rings = outlines_of(import, object, type);
        if (rings.count && box_is_on_map(ring_box(points_of(&rings.items[0].line))))
            house_in_grounds(housing, &place, points_of(&rings.items[0].line));
        strands_free(&rings);
    }
}

/* By building; and in each, the one with the best claim to all of it first. */
static int compare_tenants(const void *a, const void *b)
{
    const Tenant *first = a, *second = b;
    int claims[] = {2 * first->own + first->place.type->large,
                    2 * second->own + second->place.type->large};
    return first->building != second->building ? COMPARE(first->building, second->building)
           : claims[0] != claims[1]            ? COMPARE(claims[1], claims[0])
                                               : COMPARE(first->order, second->order);
}

/* One place is often mapped both as an outline and as a point. */
static bool is_same_place(const Tenant *first, const Tenant *second)
{
    const MappedPlace *a = &first->place, *b = &second->place;
    if (*a->name && *b->name)
        return a->type->kind == b->type->kind && strcmp(a->name, b->name) == 0;
    return first->own && strcmp(a->tag, b->tag) == 0;
}

static void drop_repeats(Tenants *tenants)
{
    size_t kept = 0;
    FOR_EACH (tenant, tenants) {
        Tenant *same = tenants->items;
        while (same < tenants->items + kept && !is_same_place(same, tenant))
            same++;
        if (same < tenants->items + kept && !*same->place.name)
            memcpy(same->place.name, tenant->place.name, sizeof same->place.name);
        else if (same == tenants->items + kept && kept < TENANTS_MAX)
            tenants->items[kept++] = *tenant;
    }
    tenants->count = kept;
}

static bool takes_whole(const Housing *housing, Tenants tenants)
{
    const World *world = housing->import->world;
    const Tenant *first = tenants.items;
    Row row = first->building;
    const Shell *shell = &housing->shells->items[row];
    const char *name = text_of(world, building, name, row);
    if (!first->own && *name && *first->place.name && strcmp(name, first->place.name) != 0)
        return false;
    bool claims = first->own || first->place.type->large;
    if (!building_is_home(world, row))
        return claims || tenants.count == 1;
    if (shell->use_tagged)
        return false;
    bool tall = shell->floors_tagged && world->building.floors[row] > LARGE_PLACE_MAX_FLOORS;
    return world->building.floors[row] == 1 ||
           (claims && (!tall || (first->own && first->place.type->large)));
}

/* They share the ground floor, and more if it is crowded, but leave the building some of its own.
 */
static void add_parts(World *world, Row whole, Tenants tenants)
{
    double ground_m2 = world->building.area_m2[whole], count = (double)tenants.count;
    double floor_m2 = building_floor_m2(world, whole);
    double room_m2 = building_is_home(world, whole) ? floor_m2 / 2 / count : floor_m2 / (count + 1);
    FOR_EACH (tenant, &tenants) {
        const PlaceClass *type = tenant->place.type;
        double area_m2 = least(
            clamp(ground_m2 / count, PART_MIN_M2, type->large ? LARGE_PART_MAX_M2 : PART_MAX_M2),
            least(room_m2, ground_m2));
        place_install(&tenant->place, world,
                      building_add_part(world, whole, type->kind, area_m2, 1));
    }
}

static void move_in(const Housing *housing, Tenants tenants)
{
    World *world = housing->import->world;
    BuildingTable *building = &world->building;
    const Tenant *first = tenants.items;
    Row row = first->building;
    if (takes_whole(housing, tenants)) {
        place_install(&first->place, world, row);
        if (!housing->shells->items[row].floors_tagged)
            building->floors[row] =
                (uint8_t)uses_guess_floors(world, building->kind[row], building->area_m2[row]);
        tenants = (Tenants){tenants.items + 1, tenants.count - 1};
    } else if (strcmp(text_of(world, building, name, row), first->place.name) == 0) {
        building->name[row] = (Span){0};
    }
    add_parts(world, row, tenants);
}

void places_house(Import *import, const Shells *shells)
{
    Housing housing = {.import = import, .shells = shells};
    MappedPlace place = {0};
    for (Row row = 0; row < shells->count; row++) {
        const OsmObject *object = shells->items[row].object;
        if (object && import->world->building.area_m2[row] <= BUILDING_MAX_M2 &&
            place_read(import->data, object, &place))
            add_tenant(&housing, &place, row, true);
    }
    read_points(&housing);
    read_grounds(&housing, OSM_WAY);
    read_grounds(&housing, OSM_RELATION);

    vec_sort(&housing.tenants, compare_tenants);
    for (size_t first = 0, end = 0; first < housing.tenants.count; first = end) {
        Tenant *items = housing.tenants.items;
        while (end < housing.tenants.count && items[end].building == items[first].building)
            end++;
        Tenants tenants = {items + first, end - first};
        drop_repeats(&tenants);
        move_in(&housing, tenants);
    }
    vec_free(&housing.tenants);
    map_free(&housing.kinds_housed);
    vec_free(&housing.near);
}
