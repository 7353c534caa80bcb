#include "sim/life/staffing.h"
#include "sim/life/plans/planning.h"

void town_staff(World *world)
{
    stages_run(world, STAGES(STAFFING));
}

void town_restaff(World *world)
{
    if (slices_needed(world) > 1 || world->world.halvings[0])
        return;
    town_staff(world);
    plans_mend(world);
}
