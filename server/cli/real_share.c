#include "cli/real_share.h"
#include "found/import/place_classes.h"
#include "world/society.h"

typedef struct {
    uint32_t places, places_in_use; /* Mapped ones that a company or a school could use. */
    uint32_t added[BUILDING_KINDS], for_places, ground_floors;
    uint32_t residents, jobs, all_jobs; /* The first two in mapped buildings. */
} Tally;

static Tally tally_buildings(const World *world)
{
    const BuildingTable *building = &world->building;
    Tally tally = {0};
    FOR_ROWS (row, building) {
        Row company = find_of(world, company, building->company[row]);
        uint32_t staff = company == NO_ROW ? 0 : world->company.staff[company];
        tally.all_jobs += staff;
        if (!building_is_mapped(world, row)) {
            tally.added[building->kind[row]]++;
            continue;
        }
        tally.residents += building->residents[row];
        tally.jobs += staff;
        tally.ground_floors += building->part_of[row] && !building->mapped_as[row].size;
        tally.for_places += !building->osm_id[row] && !building->part_of[row];
        if (building->mapped_as[row].size &&
            (building->kind[row] == BUILDING_SCHOOL || place_process(world, row) != NO_ROW)) {
            tally.places++;
            tally.places_in_use += company != NO_ROW;
        }
    }
    return tally;
}

static double percent(uint32_t part, uint32_t whole)
{
    return floor(100.0 * part / most(whole, 1));
}

void report_real_share(const Founding *founding, const World *world, Text *text, json_t *figures)
{
    Tally tally = tally_buildings(world);
    uint32_t people = world->person.rows.count;
    bool estimated = founding->count_population && people != founding->population;
    const char *source = founding->census_path && founding->count_population ? "census"
                         : estimated                                         ? "homes"
                         : founding->count_population                        ? "default"
                                                                             : "given";
    json_t *added = json_object();
    json_object_update_new(figures,
                           json_pack("{ss si si si si si si so si}", "population_from", source,
                                     "mapped_residents", tally.residents, "mapped_jobs", tally.jobs,
                                     "mapped_places", tally.places, "mapped_places_in_use",
                                     tally.places_in_use, "buildings_for_places", tally.for_places,
                                     "added_ground_floors", tally.ground_floors, "added_buildings",
                                     added, "gateways", tally.added[BUILDING_GATEWAY]));
    if (people == 0)
        return;
    if (founding->count_population && !founding->census_path)
        text_append(text, "\n%s; set it with --population or --census.",
                    estimated ? "The population is an estimate from the map's homes"
                              : "The map has too few homes to tell the population");
    text_append(text, "\n%.0f%% of the residents and %.0f%% of the jobs are in mapped buildings.",
                percent(tally.residents, people), percent(tally.jobs, tally.all_jobs));
    if (tally.places)
        text_append(text, "\nIn use: %u of %u mapped shops, schools, clinics and other workplaces.",
                    tally.places_in_use, tally.places);
    if (tally.for_places)
        text_append(text, "\nBuildings put up for mapped places that had none: %u.",
                    tally.for_places);
    if (tally.ground_floors)
        text_append(text, "\nShops and clinics added in mapped buildings: %u.",
                    tally.ground_floors);
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++) {
        if (!tally.added[kind] || kind == BUILDING_GATEWAY)
            continue;
        text_append(text, "%s%s %u", json_object_size(added) ? ", " : "\nBuildings added: ",
                    enum_building_kind.values[kind], tally.added[kind]);
        json_object_set_new(added, enum_building_kind.values[kind],
                            json_integer(tally.added[kind]));
    }
    text_append(text, json_object_size(added) ? "." : "\nNo building had to be added.");
    if (tally.added[BUILDING_GATEWAY])
        text_append(text, "\nGateways, where its roads leave the map: %u.",
                    tally.added[BUILDING_GATEWAY]);
}
