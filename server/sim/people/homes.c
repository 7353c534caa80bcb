#include "sim/people/homes.h"
#include "sim/people/schedule.h"
#include "sim/people/vacancies.h"
#include <inttypes.h>

void homes_move(World *world, Row person, Id home)
{
    Id old = world->person.home[person];
    world->person.home[person] = home;
    if (old != home && world->person.place[person] == old)
        schedule_send_home(world, person);
}

bool homes_can_rehouse(const World *world, Id building, Error *error)
{
    uint64_t residents = 0;
    FOR_ROWS (row, &world->person)
        residents += world->person.home[row] == building;
    if (residents == 0)
        return true;
    Vacancies homes = vacant_homes(world, 1, building);
    uint64_t places = homes.free;
    vacancies_free(&homes);
    return places >= residents ||
           error_set(error,
                     "its %" PRIu64 " residents would be homeless, as the town has %" PRIu64
                     " free places; build homes first",
                     residents, places);
}

void homes_rehouse(World *world, Id building)
{
    PersonTable *person = &world->person;
    Vacancies homes = vacant_homes(world, 1, building);
    Map moved_to = {0};
    FOR_ROWS (row, person) {
        if (person->home[row] != building)
            continue;
        Id home = map_get(&moved_to, person->partner[row]);
        if (!home)
            home = map_get(&moved_to, (uint64_t)person->mother[row]);
        if (!home)
            home = map_get(&moved_to, (uint64_t)person->father[row]);
        if (!home)
            home = vacancies_take(&homes, world, building);
        assert(home);
        map_set(&moved_to, person->rows.id[row], home);
        homes_move(world, row, home);
    }
    map_free(&moved_to);
    vacancies_free(&homes);
}
