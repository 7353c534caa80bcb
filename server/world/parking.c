#include "world/parking.h"
#include "common/text.h"
#include "world/gateways.h"
#include "world/roads.h"

TableId parking_table(ParkingKind kind)
{
    static const TableId tables[PARKING_KINDS] = {TABLE_building, TABLE_link, TABLE_car_park};
    return tables[kind];
}

static Row parking_row(const World *world, Parking parking)
{
    return table_find(world_table(world, parking_table(parking.kind)), parking.id);
}

/* Its parking lanes. A minor street with none has cars along one side, unless that is banned. */
static int kerb_sides(const World *world, Row link)
{
    int sides = 0;
    FOR_EACH (lane, link_style(world, link))
        sides += lane->kind == LANE_PARKING;
    RoadKind kind = world->link.kind[link];
    return sides ? sides
                 : kind >= ROAD_TERTIARY && kind <= ROAD_LIVING_STREET &&
                       link_is_on_ground(world, link) && !world->link.roundabout[link];
}

uint32_t kerb_room(const World *world, Row link)
{
    const uint8_t needed = ACCESS_CAR | ACCESS_FOOT;
    int sides = kerb_sides(world, link);
    if (!sides || needed & ~link_lawful_users(world, link))
        return 0;
    return (uint32_t)(sides * world->link.length_m[link] / world->rules->parking.kerb_m_per_place +
                      0.5);
}

uint32_t kerb_places(const World *world, Row link)
{
    return world->link.no_parking[link] ? 0 : kerb_room(world, link);
}

uint32_t parking_places(const World *world, Parking parking)
{
    Row row = parking_row(world, parking);
    if (row == NO_ROW)
        return 0;
    if (parking.kind == PARKING_OWN_LAND)
        return kind_leads_outside(world->building.kind[row]) ? INT32_MAX
                                                             : world->building.parking_places[row];
    return parking.kind == PARKING_KERB ? kerb_places(world, row) : world->car_park.places[row];
}

static ParkingFee street_fee(const World *world, Row district, Row link)
{
    return link != NO_ROW && world->link.parking_fee_cents[link]
               ? (ParkingFee){world->link.parking_fee_cents[link], district, FEE_OF_STREET}
               : (ParkingFee){world->district.parking_fee_cents[district], district,
                              FEE_OF_DISTRICT};
}

static ParkingFee car_park_fee(const World *world, Row row)
{
    Point centre = car_park_point(world, row);
    Row district = district_at(world, centre);
    if (world->car_park.fee_cents[row])
        return (ParkingFee){world->car_park.fee_cents[row], district, FEE_OF_CAR_PARK};
    ParkingFee fee = street_fee(world, district, car_park_street(world, centre));
    return fee.cents || !world->car_park.ticketed[row]
               ? fee
               : (ParkingFee){mapped_fee_cents(world), district, FEE_OF_MAP};
}

ParkingFee parking_fee(const World *world, Parking parking)
{
    Row row = parking_row(world, parking);
    if (row == NO_ROW)
        return (ParkingFee){0};
    if (parking.kind == PARKING_KERB)
        return street_fee(world, district_at(world, segment_at(link_segment(world, row), 0.5)),
                          row);
    if (parking.kind == PARKING_CAR_PARK)
        return car_park_fee(world, row);
    if (building_is_home(world, row) || kind_leads_outside(world->building.kind[row]))
        return (ParkingFee){0};
    return street_fee(world, building_district(world, row),
                      find_of(world, link, world->building.link[row]));
}

Point parking_point(const World *world, Parking parking, Row building)
{
    Row row = parking_row(world, parking);
    if (row == NO_ROW || parking.kind == PARKING_OWN_LAND)
        return building_point(world, row == NO_ROW ? building : row);
    return parking.kind == PARKING_CAR_PARK
               ? car_park_point(world, row)
               : link_point(world, row, parking_entrance(world, parking, building).along_m);
}

LinkSpot parking_entrance(const World *world, Parking parking, Row building)
{
    Row row = parking_row(world, parking);
    if (row == NO_ROW || (parking.kind == PARKING_OWN_LAND && row == building))
        return (LinkSpot){NO_ROW, 0};
    if (parking.kind == PARKING_OWN_LAND)
        return (LinkSpot){find_of(world, link, world->building.link[row]),
                          world->building.door_m[row]};
    if (parking.kind == PARKING_KERB)
        return link_spot_near(world, row, building_point(world, building));
    Point centre = car_park_point(world, row);
    return link_spot_near(world, car_park_street(world, centre), centre);
}

Row car_park_add(World *world, Point centre, Points outline, uint32_t places)
{
    CarParkTable *car_park = &world->car_park;
    Row row = table_add(&car_park->rows);
    centre = point_round_cm(centre);
    car_park->x_m[row] = centre.x;
    car_park->y_m[row] = centre.y;
    car_park->places[row] = (uint16_t)clamp(places, 1, UINT16_MAX);
    if (outline.count) {
        Row area = area_add(world, AREA_CAR_PARK, outline);
        car_park->area[row] = world->area.rows.id[area];
    }
    car_park_lay(world, row);
    return row;
}

void car_park_lay(World *world, Row car_park)
{
    grid_insert(&world->car_park_grid, world->car_park.rows.id[car_park],
                box_around(car_park_point(world, car_park), 0));
}

void car_park_remove(World *world, Row car_park)
{
    Row area = find_of(world, area, world->car_park.area[car_park]);
    if (area != NO_ROW)
        area_remove(world, area);
    grid_remove(&world->car_park_grid, world->car_park.rows.id[car_park],
                box_around(car_park_point(world, car_park), 0));
    table_remove(&world->car_park.rows, car_park);
}

static double to_car_road(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = row_of(world, link, id);
    return link_is_on_ground(world, link) && world->link.kind[link] != ROAD_MOTORWAY &&
                   link_main_users(world, link) & ACCESS_CAR
               ? link_distance(world, id, from)
               : INFINITY;
}

Row car_park_street(const World *world, Point centre)
{
    return find_of(world, link,
                   grid_nearest(&world->link_grid, centre, DOOR_REACH_M, to_car_road, world));
}

char *car_park_title(const World *world, Row car_park)
{
    if (world->car_park.name[car_park].size)
        return text_format("%s", text_of(world, car_park, name, car_park));
    Row link = land_nearest_street(world, car_park_point(world, car_park));
    const char *street = link == NO_ROW ? "" : text_of(world, link, name, link);
    return text_format("Car park%s%s", *street ? " on " : "", street);
}
