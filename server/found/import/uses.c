#include "found/import/uses.h"
#include "found/import/outlines.h"
#include "found/import/tags.h"

#define SHED_MAX_M2 30.0
/* Up to this size, a building is the toilets or the transformer that is mapped in it. */
#define UTILITY_MAX_M2 100.0
#define HOUSE_MAX_M2 240.0
#define APARTMENTS_MAX_M2 2500.0

enum {
    HOUSE_MAX_FLOORS = 3,
    /* A home, of whichever kind its size makes it. */
    ANY_HOME = BUILDING_KINDS,
};

/* On a building, or on a point in a small one. */
static const TagRule utilities[] = {
    {KEY_AMENITY, BUILDING_SHED,
     "toilets parking parking_entrance bicycle_parking motorcycle_parking shelter recycling "
     "waste_disposal waste_transfer_station crematorium"},
    {KEY_POWER, BUILDING_SHED, "substation sub_station station transformer plant switchgear"},
    {KEY_MAN_MADE, BUILDING_SHED,
     "storage_tank silo bunker_silo gasometer water_tower tower chimney lighthouse mast "
     "pumping_station reservoir_covered water_well water_works wastewater_plant cooling_tower "
     "bridge pier street_cabinet"},
};

static const TagRule building_uses[] = {
    {KEY_BUILDING, BUILDING_HOUSE,
     "house detached semidetached_house semi terrace bungalow cabin farm static_caravan villa "
     "houseboat stilt_house ger"},
    {KEY_BUILDING, BUILDING_APARTMENTS, "apartments dormitory barracks"},
    {KEY_BUILDING, ANY_HOME, "residential"},
    {KEY_BUILDING, BUILDING_SHOP, "retail shop supermarket kiosk hotel restaurant"},
    {KEY_BUILDING, BUILDING_OFFICE, "office commercial"},
    {KEY_BUILDING, BUILDING_INDUSTRY, "industrial warehouse factory manufacture hangar depot"},
    {KEY_BUILDING, BUILDING_FARM,
     "barn farm_auxiliary cowshed stable sty greenhouse glasshouse livestock agricultural"},
    {KEY_BUILDING, BUILDING_SCHOOL, "school kindergarten college university"},
    {KEY_BUILDING, BUILDING_HOSPITAL, "hospital"},
    {KEY_BUILDING, BUILDING_CLINIC, "clinic"},
    {KEY_BUILDING, BUILDING_CIVIC,
     "civic public government church chapel cathedral mosque synagogue temple shrine religious "
     "monastery kingdom_hall train_station transportation stadium grandstand pavilion riding_hall "
     "sports_hall sports_centre fire_station museum castle military"},
    {KEY_BUILDING, BUILDING_SHED,
     "shed garage garages carport parking hut roof canopy service ruins collapsed construction "
     "toilets storage_tank tank silo granary digester slurry_tank water_tower tower "
     "transformer_tower substation electricity tech_cab bridge bunker container guardhouse "
     "gatehouse boathouse allotment_house conservatory outbuilding tent shelter ship"},
    {KEY_LEISURE, BUILDING_CIVIC, "sports_centre sports_hall stadium ice_rink swimming_pool"},
    {KEY_AMENITY, BUILDING_CIVIC, "bus_station ferry_terminal marketplace"},
};

static const TagRule land_uses[] = {
    {KEY_AMENITY, BUILDING_SCHOOL, "school kindergarten college university"},
    {KEY_AMENITY, BUILDING_HOSPITAL, "hospital"},
    {KEY_AMENITY, BUILDING_CIVIC, "prison"},
    {KEY_LEISURE, BUILDING_CIVIC, "sports_centre stadium water_park"},
    {KEY_MAN_MADE, BUILDING_INDUSTRY, "works"},
    {KEY_MAN_MADE, BUILDING_SHED, "wastewater_plant water_works pumping_station"},
    {KEY_POWER, BUILDING_SHED, "substation sub_station plant"},
    {KEY_AMENITY, BUILDING_SHED, "grave_yard"},
    {KEY_LANDUSE, ANY_HOME, "residential"},
    {KEY_LANDUSE, BUILDING_SHOP, "retail"},
    {KEY_LANDUSE, BUILDING_OFFICE, "commercial"},
    {KEY_LANDUSE, BUILDING_INDUSTRY, "industrial port quarry railway depot"},
    {KEY_LANDUSE, BUILDING_FARM, "farmyard farmland farm vineyard orchard greenhouse_horticulture"},
    {KEY_LANDUSE, BUILDING_SHED, "allotments garages cemetery landfill"},
};

static void survey_land(Uses *uses, Import *import, OsmType type)
{
    FOR_EACH (object, &import->data->objects[type]) {
        int use = tag_meaning(import->data, object, land_uses, COUNT_OF(land_uses));
        if (use == NO_MEANING)
            continue;
        Strands rings = outlines_of(import, object, type);
        FOR_EACH (ring, &rings)
            regions_add(&uses->land, points_of(&ring->line), use);
        strands_free(&rings);
    }
}

Uses uses_survey(Import *import)
{
    Uses uses = {.data = import->data};
    FOR_EACH (node, &import->data->objects[OSM_NODE]) {
        if (node->tag_count &&
            tag_meaning(import->data, node, utilities, COUNT_OF(utilities)) != NO_MEANING)
            grid_insert(&uses.utilities, (uint32_t)uses.utilities.count + 1,
                        box_around(projection_apply(&import->projection, node), 0));
    }
    survey_land(&uses, import, OSM_WAY);
    survey_land(&uses, import, OSM_RELATION);
    return uses;
}

static int use_by_surroundings(Uses *uses, const OsmObject *object, Points footprint,
                               double area_m2)
{
    Point centre = ring_centre(footprint);
    if (area_m2 < SHED_MAX_M2 || tag_is(uses->data, object, KEY_WALL, "no") ||
        (area_m2 < UTILITY_MAX_M2 &&
         grid_nearest(&uses->utilities, centre, sqrt(area_m2) / 2, NULL, NULL)))
        return BUILDING_SHED;
    return regions_label(&uses->land, centre,
                         area_m2 > APARTMENTS_MAX_M2 ? BUILDING_OFFICE : ANY_HOME);
}

Use uses_decide(Uses *uses, const OsmObject *object, Points footprint, int floors)
{
    const OsmData *data = uses->data;
    double area_m2 = ring_area(footprint);
    int use = area_m2 > BUILDING_MAX_M2 ? BUILDING_SHED
                                        : tag_meaning(data, object, utilities, COUNT_OF(utilities));
    if (use == NO_MEANING)
        use = tag_meaning(data, object, building_uses, COUNT_OF(building_uses));
    bool tagged = use != NO_MEANING;
    if (!tagged)
        use = use_by_surroundings(uses, object, footprint, area_m2);
    if (use != ANY_HOME)
        return (Use){use, tagged};
    bool block = floors ? floors > HOUSE_MAX_FLOORS || (floors > 1 && area_m2 > HOUSE_MAX_M2)
                        : area_m2 > HOUSE_MAX_M2;
    return (Use){block ? BUILDING_APARTMENTS : BUILDING_HOUSE, tagged};
}

/* A floor less for one much smaller than the rules' and, except for halls and houses, a floor more
 * for one much larger. The rules' hospital is a great work, so a map's goes by their clinic. */
int uses_guess_floors(const World *world, BuildingKind kind, double area_m2)
{
    const BuildingRules *rules =
        &world->rules->building[kind == BUILDING_HOSPITAL ? BUILDING_CLINIC : kind];
    double size = area_m2 / (rules->width_m * rules->depth_m);
    bool rises = kind == BUILDING_APARTMENTS || kind == BUILDING_OFFICE || kind == BUILDING_CIVIC ||
                 kind == BUILDING_HOSPITAL;
    if (kind == BUILDING_SHOP && size > 3)
        return 1;
    return (int)most(rules->floors - (size < 0.7) + (rises && size > 2), 1);
}

void uses_free(Uses *uses)
{
    regions_free(&uses->land);
    grid_free(&uses->utilities);
}
