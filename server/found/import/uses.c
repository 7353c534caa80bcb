#include "found/import/uses.h"
#include "found/import/strands.h"
#include "found/import/tags.h"

#define SHED_MAX_M2 30.0
#define HOUSE_MAX_M2 240.0
#define APARTMENTS_MAX_M2 2500.0
/* Anything larger is a district that was tagged as a building by mistake. */
#define BUILDING_MAX_M2 500000.0

enum {
    HOUSE_MAX_FLOORS = 3,
    SHOP_MAX_FLOORS = 4,
};

static const TagRule building_uses[] = {
    {KEY_BUILDING, BUILDING_HOUSE,
     "house detached semidetached_house terrace bungalow cabin farm static_caravan"},
    {KEY_BUILDING, BUILDING_APARTMENTS, "apartments dormitory"},
    {KEY_BUILDING, BUILDING_SHOP, "retail shop supermarket kiosk hotel"},
    {KEY_BUILDING, BUILDING_OFFICE, "office commercial"},
    {KEY_BUILDING, BUILDING_INDUSTRY, "industrial warehouse factory manufacture hangar"},
    {KEY_BUILDING, BUILDING_FARM, "barn farm_auxiliary cowshed stable sty greenhouse"},
    {KEY_BUILDING, BUILDING_SCHOOL, "school kindergarten"},
    {KEY_BUILDING, BUILDING_CIVIC,
     "civic public government hospital university college church chapel cathedral mosque synagogue "
     "temple shrine train_station transportation stadium sports_hall fire_station museum"},
    {KEY_BUILDING, BUILDING_SHED,
     "shed garage garages carport parking hut roof service ruins construction"},
};

/* On a building or on a node inside it. */
static const TagRule tenant_uses[] = {
    {KEY_AMENITY, BUILDING_SCHOOL, "school kindergarten"},
    {KEY_AMENITY, BUILDING_CIVIC,
     "place_of_worship townhall courthouse police fire_station hospital library theatre "
     "community_centre university college prison"},
    {KEY_TOURISM, BUILDING_CIVIC, "museum"},
    {KEY_OFFICE, BUILDING_OFFICE, "*"},
    {KEY_AMENITY, BUILDING_OFFICE, "bank post_office clinic doctors dentist"},
    {KEY_SHOP, BUILDING_SHOP, "*"},
    {KEY_AMENITY, BUILDING_SHOP,
     "restaurant cafe fast_food pub bar pharmacy fuel cinema marketplace"},
    {KEY_TOURISM, BUILDING_SHOP, "hotel"},
    {KEY_CRAFT, BUILDING_INDUSTRY, "*"},
};

/* Where tenants differ, the earliest of these decides. */
static const BuildingKind tenant_order[] = {BUILDING_SCHOOL, BUILDING_CIVIC, BUILDING_OFFICE,
                                            BUILDING_SHOP, BUILDING_INDUSTRY};

static const TagRule land_uses[] = {
    {KEY_AMENITY, BUILDING_SCHOOL, "school kindergarten"},
    {KEY_AMENITY, BUILDING_CIVIC, "hospital university college prison"},
    {KEY_LANDUSE, BUILDING_HOUSE, "residential"},
    {KEY_LANDUSE, BUILDING_SHOP, "retail"},
    {KEY_LANDUSE, BUILDING_OFFICE, "commercial"},
    {KEY_LANDUSE, BUILDING_INDUSTRY, "industrial port quarry railway"},
    {KEY_LANDUSE, BUILDING_FARM, "farmyard farmland farm vineyard orchard greenhouse_horticulture"},
    {KEY_LANDUSE, BUILDING_SHED, "allotments garages cemetery"},
};

static void survey_land(Uses *uses, Import *import)
{
    const OsmData *data = import->data;
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        int use = tag_meaning(data, way, land_uses, COUNT_OF(land_uses));
        if (use == NO_MEANING || !way_is_closed(data, way))
            continue;
        Strand strand = strands_of_way(import, way);
        regions_add(&uses->land, points_of(&strand.line), use);
        vec_free(&strand.line);
    }
    FOR_EACH (relation, &data->objects[OSM_RELATION]) {
        int use = tag_meaning(data, relation, land_uses, COUNT_OF(land_uses));
        if (use == NO_MEANING || !tag_is(data, relation, KEY_TYPE, "multipolygon"))
            continue;
        Strands strands = strands_of_relation(import, relation, false);
        FOR_EACH (strand, &strands) {
            if (strand->closed)
                regions_add(&uses->land, points_of(&strand->line), use);
        }
        strands_free(&strands);
    }
}

Uses uses_survey(Import *import)
{
    Uses uses = {.data = import->data};
    FOR_EACH (node, &import->data->objects[OSM_NODE]) {
        int use = tag_meaning(import->data, node, tenant_uses, COUNT_OF(tenant_uses));
        if (use == NO_MEANING)
            continue;
        Tenant tenant = {projection_apply(&import->projection, node), use};
        vec_push(&uses.tenants, tenant);
        grid_insert(&uses.tenant_grid, (uint32_t)uses.tenants.count, box_around(tenant.at, 0));
    }
    survey_land(&uses, import);
    return uses;
}

static int use_by_tenants(Uses *uses, Points footprint)
{
    bool inside[BUILDING_KINDS] = {false};
    grid_find(&uses->tenant_grid, ring_box(footprint), &uses->near);
    FOR_EACH (id, &uses->near) {
        const Tenant *tenant = &uses->tenants.items[*id - 1];
        inside[tenant->kind] = inside[tenant->kind] || ring_contains(footprint, tenant->at);
    }
    for (size_t i = 0; i < COUNT_OF(tenant_order); i++) {
        if (inside[tenant_order[i]])
            return tenant_order[i];
    }
    return NO_MEANING;
}

BuildingKind uses_decide(Uses *uses, const OsmObject *way, Points footprint, int floors)
{
    const OsmData *data = uses->data;
    double area_m2 = ring_area(footprint);
    if (area_m2 > BUILDING_MAX_M2)
        return BUILDING_SHED;

    int use = tag_meaning(data, way, building_uses, COUNT_OF(building_uses));
    if (use == NO_MEANING)
        use = tag_meaning(data, way, tenant_uses, COUNT_OF(tenant_uses));
    if (use != NO_MEANING)
        return use;

    bool lived_in = tag_is(data, way, KEY_BUILDING, "residential");
    use = lived_in ? BUILDING_HOUSE : use_by_tenants(uses, footprint);
    /* A shop at the foot of a tower does not make the tower a shop. */
    if (use == BUILDING_SHOP && floors > SHOP_MAX_FLOORS)
        use = NO_MEANING;
    if (use != NO_MEANING && use != BUILDING_HOUSE)
        return use;
    if (area_m2 < SHED_MAX_M2 || tag_is(data, way, KEY_WALL, "no"))
        return BUILDING_SHED;

    if (use == NO_MEANING)
        use = regions_label(&uses->land, ring_centre(footprint),
                            area_m2 > APARTMENTS_MAX_M2 ? BUILDING_OFFICE : BUILDING_HOUSE);
    bool block = floors ? floors > HOUSE_MAX_FLOORS || (floors > 1 && area_m2 > HOUSE_MAX_M2)
                        : area_m2 > HOUSE_MAX_M2;
    return use == BUILDING_HOUSE && block ? BUILDING_APARTMENTS : use;
}

void uses_free(Uses *uses)
{
    vec_free(&uses->tenants);
    grid_free(&uses->tenant_grid);
    regions_free(&uses->land);
    vec_free(&uses->near);
}
