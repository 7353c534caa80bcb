#include "tests/unit/workers.h"
#include "world/society.h"

int skill_named(const World *world, const char *name)
{
    int skill = 0;
    while (skill < SKILLS && strcmp(world->rules->skills.names.items[skill], name) != 0)
        skill++;
    cr_assert_lt(skill, SKILLS, "no skill %s", name);
    return skill;
}

Row process_row(const World *world, const char *name)
{
    FOR_ROWS (row, &world->process) {
        if (strcmp(world->rules->process.items[row].name, name) == 0)
            return row;
    }
    cr_assert_fail("no process %s", name);
    return NO_ROW;
}

Row a_worker_in(const World *world, const char *process)
{
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company != NO_ROW && strcmp(company_process(world, company)->name, process) == 0 &&
            world->company.owner[company] != world->person.rows.id[row])
            return row;
    }
    cr_assert_fail("nobody works in a %s", process);
    return NO_ROW;
}

Row employer_of(const World *world, Row person)
{
    return find_of(world, company, world->person.company[person]);
}

Row a_school(const World *world, SchoolLevel level)
{
    FOR_ROWS (row, &world->school) {
        if (world->school.level[row] == level)
            return row;
    }
    cr_assert_fail("no %s school", enum_school_level.values[level]);
    return NO_ROW;
}

void make_plain(World *world, Row person, uint8_t level, uint8_t attainment)
{
    memset(world->person.skill[person], level, SKILLS);
    memset(world->person.genome[person], 0x0F, sizeof *world->person.genome);
    world->person.attainment[person] = attainment;
    world->person.vocation[person] = world->person.trained_level[person] = 0;
}
