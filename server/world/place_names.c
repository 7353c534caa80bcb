#include "world/place_names.h"
#include "world/land.h"

#define SMALLEST_M 16.0

/* A name shows in views up to so many times its building's width. */
static double reach_of(BuildingKind kind)
{
    switch (kind) {
    case BUILDING_HOSPITAL:
    case BUILDING_UNIVERSITY:
        return 120;
    case BUILDING_SCHOOL:
    case BUILDING_CIVIC:
        return 70;
    default:
        return 35;
    }
}

PlaceNames place_names_in(const World *world, Box box)
{
    const BuildingTable *building = &world->building;
    PlaceNames names = {0};
    IdList ids = {0};
    grid_find(&world->building_grid, box, &ids);
    FOR_EACH (id, &ids) {
        Row row = table_row(&building->rows, *id);
        const char *name = table_text(&building->rows, building->name[row]);
        if (!*name)
            continue;
        double width_m =
            building->part_of[row] ? SMALLEST_M : most(sqrt(building->area_m2[row]), SMALLEST_M);
        vec_push(&names, (PlaceName){*id, name, building->kind[row], building_point(world, row),
                                     width_m * reach_of(building->kind[row])});
    }
    vec_free(&ids);
    return names;
}
