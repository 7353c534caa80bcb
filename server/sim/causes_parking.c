/* Why parking at a building is far or dear. */
#include "sim/causes.h"
#include "sim/travel/parking.h"

/* A deed is placed at the middle of the streets that it charges for. */
#define FEE_DEED_REACH_M 1500.0

Cause why_parking_fee(const World *world, Parking parking, Point at)
{
    static const char *const commands[] = {[FEE_OF_DISTRICT] = "set_district_parking",
                                           [FEE_OF_STREET] = "set_parking_fee",
                                           [FEE_OF_CAR_PARK] = "set_car_park"};
    ParkingFee fee = parking_fee(world, parking);
    if (!fee.cents || fee.source == FEE_OF_MAP)
        return NO_CAUSE;
    return fee.source == FEE_OF_DISTRICT
               ? why_deed_in(world, commands[fee.source], fee.district)
               : why_deed_near(world, commands[fee.source], at, FEE_DEED_REACH_M);
}

Cause why_parking_next(const World *world, Reason reason, Row building)
{
    Id id = world->building.rows.id[building];
    Point door = building_point(world, building);
    ParkingChoice choice = parking_find(world, building, 60);
    if (reason == REASON_PARKING_FEE)
        return why_parking_fee(world, choice.parking, door);
    if (reason == REASON_OWN_LAND_FULL)
        return choice.overfull || choice.walk_m > FAR_PARKING_M ? (Cause){REASON_KERBS_FULL, id}
                                                                : NO_CAUSE;
    double reach_m = parking_furthest_m(world);
    Cause removal = why_deed_near(world, "remove_car_park", door, reach_m);
    return removal.reason ? removal : why_deed_near(world, "set_kerb_parking", door, reach_m);
}
