#include "sim/disease/wards.h"
#include "sim/people/activity.h"
#include "world/disease.h"

uint32_t ward_beds(const World *world, Row building)
{
    Row company = find_of(world, company, world->building.company[building]);
    if (building_use(world, building) != BUILDING_CLINIC || company == NO_ROW ||
        shutdown_of(world, world->building.rows.id[building]) != NO_ROW)
        return 0;
    return (uint32_t)least(company_workers(world, company) * world->rules->outbreak.beds_per_worker,
                           building_places(world, building));
}

/* By building. */
static Map count_patients(const World *world)
{
    Map patients = {0};
    FOR_ROWS (illness, &world->illness) {
        Row person = illness_person(world, illness);
        Id clinic = world->person.errand_place[person];
        if (has_bed(world, person))
            map_set(&patients, clinic, map_get(&patients, clinic) + 1);
    }
    return patients;
}

uint32_t ward_patients(const World *world, Row building)
{
    Map patients = count_patients(world);
    uint32_t count = map_get(&patients, world->building.rows.id[building]);
    map_free(&patients);
    return count;
}

Vacancies wards_vacant(const World *world)
{
    Map patients = count_patients(world);
    Vacancies vacant = {0};
    FOR_ROWS (company, &world->company) {
        Row building = company_building(world, company);
        uint32_t beds = ward_beds(world, building),
                 taken = map_get(&patients, world->company.building[company]);
        if (beds > taken)
            vacancies_offer(&vacant, world, building, building, beds - taken);
    }
    map_free(&patients);
    return vacant;
}

void wards_admit(World *world)
{
    Vacancies beds = wards_vacant(world);
    FOR_ROWS (illness, &world->illness) {
        Row person = illness_person(world, illness);
        if (!beds.free || !lacks_bed(world, illness) ||
            world->person.activity[person] != ACTIVITY_AT_HOME)
            continue;
        Vacancy *bed = vacancies_near_home(&beds, world, person);
        if (!bed)
            continue;
        world->person.errand[person] = ERRAND_WARD;
        world->person.errand_place[person] = world->building.rows.id[bed->row];
        vacancies_fill(&beds, bed, 1);
        activity_end_at(world, person, 0);
    }
    vacancies_free(&beds);
}
