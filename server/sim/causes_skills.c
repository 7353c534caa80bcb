/* Why a town has too few who can do the work of a process. */
#include "sim/causes.h"
#include "sim/people/curriculum.h"
#include "sim/people/schools.h"

/* Pupils come to about this far short of what their teachers can teach. */
#define SHORT_OF_REACH 5

Cause why_unskilled(const World *world, Row row)
{
    const ProcessRules *process = &world->rules->process.items[row];
    uint16_t skills = process_skills(process);
    Reason reason = REASON_NO_COURSE;
    Row best = NO_ROW;
    FOR_ROWS (school, &world->school) {
        Course course = school_course(world, school);
        if (!level_is_vocational(world->school.level[school]) ||
            !course_can_qualify(course.target_level, process))
            continue;
        reason = REASON_NOT_TAUGHT;
        if ((course.subjects & skills) == skills &&
            (best == NO_ROW ||
             school_reach(world, school, process) > school_reach(world, best, process)))
            best = school;
    }
    if (best == NO_ROW)
        return (Cause){reason, row + 1};
    return school_reach(world, best, process) < process->least_level + SHORT_OF_REACH
               ? (Cause){REASON_WEAK_TEACHERS, world->school.rows.id[best]}
               : (Cause){REASON_FEW_STUDENTS, row + 1};
}
