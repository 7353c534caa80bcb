#include "found/lots/ground_floors.h"
#include "found/inhabitants.h"
#include "found/needs.h"
#include "world/land.h"

#define FLOOR_MIN_M2 150.0
#define FLOOR_MAX_M2 800.0

static bool has_floor_to_let(const World *world, Row row)
{
    const BuildingTable *building = &world->building;
    return (building->kind[row] == BUILDING_OFFICE || building->kind[row] == BUILDING_APARTMENTS) &&
           building->osm_id[row] && !building->mapped_as[row].size && building->floors[row] > 1 &&
           building->parts_m2[row] == 0 && building->area_m2[row] >= FLOOR_MIN_M2 &&
           building_is_reachable(world, row) && !building->stranded[row];
}

void ground_floors_provide(World *world, uint32_t population)
{
    static const BuildingKind kinds[] = {BUILDING_CLINIC, BUILDING_SHOP};
    BuildingNeeds lacking = needs_unmet(world, population);
    Heap queue = inhabitants_rank(world, has_floor_to_let);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        BuildingKind kind = kinds[i];
        while (queue.count && needs_lack(&lacking, kind)) {
            Row whole = heap_pop(&queue).value;
            BuildingKind own = need_met_by(world, whole);
            double area_m2 = least(world->building.area_m2[whole], FLOOR_MAX_M2);
            int64_t lost = land_places(world, world->building.kind[whole], area_m2) + 1;
            if (lacking.places[own] + lost > 0)
                continue;
            lacking.places[own] += lost;
            lacking.places[kind] -=
                building_places(world, building_add_part(world, whole, kind, area_m2, 1));
            lacking.buildings[kind]--;
        }
    }
    vec_free(&queue);
}
