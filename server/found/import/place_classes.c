#include "found/import/place_classes.h"
#include "found/import/tags.h"
#include "world/society.h"
#include <stdio.h>
#include <string.h>

/* The first that matches holds. */
static const PlaceClass classes[] = {
    {KEY_AMENITY, BUILDING_SCHOOL, "", true, "school college university"},
    {KEY_AMENITY, BUILDING_SCHOOL, "", false, "kindergarten"},
    {KEY_AMENITY, BUILDING_HOSPITAL, "clinic", true, "hospital"},
    {KEY_HEALTHCARE, BUILDING_HOSPITAL, "clinic", true, "hospital"},
    {KEY_AMENITY, BUILDING_CLINIC, "clinic", true, "nursing_home"},
    {KEY_AMENITY, BUILDING_CLINIC, "clinic", false, "clinic doctors dentist"},
    {KEY_AMENITY, BUILDING_SHOP, "clinic", false, "pharmacy"},
    {KEY_SHOP, BUILDING_SHOP, "clinic", false, "chemist optician hearing_aids medical_supply"},
    {KEY_HEALTHCARE, BUILDING_CLINIC, "clinic", false, "*"},

    {KEY_AMENITY, BUILDING_CIVIC, "office", true,
     "townhall courthouse police fire_station prison public_building"},
    {KEY_AMENITY, BUILDING_CIVIC, "theatre", true, "theatre arts_centre library events_venue"},
    {KEY_TOURISM, BUILDING_CIVIC, "theatre", true, "museum"},
    {KEY_AMENITY, BUILDING_CIVIC, "", true, "place_of_worship community_centre monastery"},

    {KEY_SHOP, BUILDING_SHOP, "bakery", true, "supermarket"},
    {KEY_SHOP, BUILDING_SHOP, "bakery", false,
     "bakery pastry confectionery chocolate convenience kiosk general"},
    {KEY_SHOP, BUILDING_SHOP, "creamery", false,
     "cheese dairy butcher deli greengrocer seafood farm food frozen_food health_food beverages "
     "alcohol wine coffee tea spices"},
    {KEY_SHOP, BUILDING_SHOP, "joinery", true, "furniture"},
    {KEY_SHOP, BUILDING_SHOP, "joinery", false,
     "kitchen bed carpet antiques interior_decoration houseware lighting"},
    {KEY_SHOP, BUILDING_SHOP, "yard", true, "doityourself garden_centre trade"},
    {KEY_SHOP, BUILDING_SHOP, "smithy", false, "hardware locksmith"},
    {KEY_SHOP, BUILDING_SHOP, "garage", true, "car car_repair tyres motorcycle"},
    {KEY_SHOP, BUILDING_SHOP, "garage", false,
     "car_parts bicycle electronics mobile_phone computer appliance glaziery dry_cleaning laundry "
     "shoe_repair hairdresser beauty massage tattoo"},
    {KEY_SHOP, BUILDING_SHOP, "office", false,
     "travel_agency copyshop pawnbroker money_lender bookmaker lottery funeral_directors ticket"},
    {KEY_SHOP, BUILDING_SHOP, "tailor", true, "mall department_store"},
    {KEY_SHOP, BUILDING_SHOP, "tailor", false, "*"},

    {KEY_TOURISM, BUILDING_SHOP, "cafe", true, "hotel motel hostel"},
    {KEY_AMENITY, BUILDING_SHOP, "cafe", false,
     "restaurant cafe fast_food food_court pub bar biergarten ice_cream"},
    {KEY_AMENITY, BUILDING_SHOP, "theatre", true, "cinema casino"},
    {KEY_AMENITY, BUILDING_SHOP, "theatre", false, "nightclub"},
    {KEY_TOURISM, BUILDING_SHOP, "theatre", false, "gallery"},
    {KEY_AMENITY, BUILDING_SHOP, "garage", true, "fuel car_wash"},

    {KEY_AMENITY, BUILDING_OFFICE, "office", false,
     "bank post_office bureau_de_change car_rental driving_school veterinary"},
    {KEY_OFFICE, BUILDING_OFFICE, "office", false, "*"},
    {KEY_CRAFT, BUILDING_INDUSTRY, "joinery", false, "carpenter joiner cabinet_maker upholsterer"},
    {KEY_CRAFT, BUILDING_INDUSTRY, "smithy", false, "blacksmith metal_construction"},
    {KEY_CRAFT, BUILDING_INDUSTRY, "quarry", false, "stonemason"},
    {KEY_CRAFT, BUILDING_INDUSTRY, "sawmill", true, "sawmill"},
    {KEY_CRAFT, BUILDING_INDUSTRY, "garage", false, "*"},
    {KEY_MAN_MADE, BUILDING_INDUSTRY, "", true, "works"},
};

static bool is_of_class(const PlaceClass *type, const char *value)
{
    return value_is(value, type->values) && !value_is(value, "vacant no");
}

bool place_read(const OsmData *data, const OsmObject *object, MappedPlace *place)
{
    static const OsmKey keys[] = {KEY_AMENITY, KEY_HEALTHCARE, KEY_SHOP,    KEY_TOURISM,
                                  KEY_OFFICE,  KEY_CRAFT,      KEY_MAN_MADE};
    const PlaceClass *best = classes + COUNT_OF(classes);
    for (size_t i = 0; i < COUNT_OF(keys) && object->tag_count; i++) {
        const char *given = osm_tag(data, object, keys[i]);
        if (!*given)
            continue;
        CleanName value = value_name(given);
        for (const PlaceClass *type = classes; type < best; type++) {
            if (type->key != keys[i] || !is_of_class(type, value.text))
                continue;
            place->type = best = type;
            snprintf(place->tag, sizeof place->tag, "%s=%.*s", osm_key_name(keys[i]),
                     (int)least((double)strspn(value.text, "abcdefghijklmnopqrstuvwxyz_"), 40),
                     value.text);
        }
    }
    if (best == classes + COUNT_OF(classes))
        return false;
    const char *name = osm_tag(data, object, KEY_NAME);
    snprintf(place->name, sizeof place->name, "%s",
             value_name(*name ? name : osm_tag(data, object, KEY_BRAND)).text);
    return true;
}

void place_install(const MappedPlace *place, World *world, Row building)
{
    BuildingTable *table = &world->building;
    table->kind[building] = (uint8_t)place->type->kind;
    table->mapped_as[building] = table_store_text(&table->rows, place->tag);
    if (*place->name)
        table->name[building] = table_store_text(&table->rows, place->name);
}

static Row process_named(const World *world, const char *name)
{
    FOR_ROWS (process, &world->process) {
        if (strcmp(world->rules->process.items[process].name, name) == 0)
            return process;
    }
    return NO_ROW;
}

Row place_process(const World *world, Row building)
{
    const char *tag = text_of(world, building, mapped_as, building), *equals = strchr(tag, '=');
    BuildingKind use = building_use(world, building);
    if (!equals || use == BUILDING_SCHOOL)
        return NO_ROW;
    Row own = process_named(world, equals + 1);
    if (own != NO_ROW && world->rules->process.items[own].building == (int)use)
        return own;
    for (const PlaceClass *type = classes; type < classes + COUNT_OF(classes); type++) {
        if (strncmp(osm_key_name(type->key), tag, (size_t)(equals - tag)) == 0 &&
            (is_of_class(type, equals + 1) || *type->values == '*'))
            return process_named(world, type->process);
    }
    return NO_ROW;
}
