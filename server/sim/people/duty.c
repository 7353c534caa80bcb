#include "sim/people/duty.h"
#include "world/beyond.h"
#include "world/transit.h"

Duty person_duty(const World *world, Row person)
{
    uint32_t shift_min = (uint32_t)world->rules->work.shift_minutes;
    Row company = find_of(world, company, world->person.company[person]);
    if (company != NO_ROW) {
        Row driver = driver_of(world, world->person.rows.id[person]);
        bool drives =
            driver != NO_ROW && world->driver.company[driver] == world->person.company[person];
        uint32_t opens_min =
            drives ? world->driver.start_min[driver] : world->company.opens_min[company];
        return (Duty){world->company.building[company], 0, opens_min, opens_min + shift_min};
    }
    if (!is_pupil(world, person)) {
        JobBeyond job = job_beyond(world, person);
        return (Duty){job.building, job.beyond_m, job.opens_min, job.opens_min + shift_min};
    }
    Row school = row_of(world, school, world->person.school[person]);
    const SchoolRules *rules = &world->rules->school[world->school.level[school]];
    return (Duty){world->school.building[school], 0, (uint32_t)rules->opens,
                  (uint32_t)rules->closes};
}

static bool works_weekends(const World *world, Row company)
{
    const ProcessRules *process = company_process(world, company);
    int kind = process->building;
    return kind == BUILDING_SHOP || kind == BUILDING_CLINIC || kind == BUILDING_FARM ||
           (process->outputs.count &&
            world->rules->good.items[process->outputs.items[0].good].driving);
}

bool has_day_off(const World *world, Row person)
{
    if (!world_has_weekends(world))
        return false;
    Row company = find_of(world, company, world->person.company[person]);
    if (company == NO_ROW || !works_weekends(world, company))
        return world_is_weekend(world);
    const WeekRules *week = &world->rules->week;
    Luck rota = luck_for(world_seed(world), "rota", (uint64_t)world->person.luck[person],
                         (world_day(world) + (uint32_t)week->first_day) / DAYS_OF_WEEK);
    uint32_t for_saturday = luck_below(&rota, WORKING_DAYS);
    uint32_t for_sunday = (for_saturday + 1 + luck_below(&rota, WORKING_DAYS - 1)) % WORKING_DAYS;
    if (!luck_chance(&rota, week->saturday_staff))
        for_saturday = WEEKDAY_SATURDAY;
    if (!luck_chance(&rota, week->sunday_staff))
        for_sunday = WEEKDAY_SUNDAY;
    return world_weekday(world) == for_saturday || world_weekday(world) == for_sunday;
}

double staff_share_today(const World *world, Row company)
{
    const WeekRules *week = &world->rules->week;
    if (!world_has_weekends(world) || !works_weekends(world, company))
        return !world_is_weekend(world);
    if (world_is_weekend(world))
        return world_weekday(world) == WEEKDAY_SATURDAY ? week->saturday_staff : week->sunday_staff;
    return 1 - (week->saturday_staff + week->sunday_staff) / WORKING_DAYS;
}

double duty_spare_min(const World *world, Row person)
{
    Luck luck = person_luck(world, person, "punctuality");
    return luck_between(&luck, 0, world->rules->days.spare_minutes);
}
