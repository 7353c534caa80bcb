#include "sim/economy/rents.h"

double premises_rent_cents(const World *world, Row company)
{
    Row building = company_building(world, company);
    const BuildingRules *usual = &world->rules->building[world->building.kind[building]];
    double used_m2 = most(usual->width_m * usual->depth_m * usual->floors,
                          usual->m2_per_person * world->company.staff[company]);
    return world->building.rent_cents[building] *
           least(used_m2 /
                     most(world->building.area_m2[building] * world->building.floors[building], 1),
                 1);
}
