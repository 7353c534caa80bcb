#include "sim/slice.h"

void stages_run(World *world, Stages stages)
{
    FOR_EACH (stage, &stages) {
        if (stage->whole)
            stage->whole(world);
        else
            stage->sliced(world, WHOLE);
    }
}

int64_t stages_steps(Stages stages, uint32_t slices)
{
    int64_t steps = 0;
    FOR_EACH (stage, &stages)
        steps += stage->whole ? 1 : slices;
    return steps;
}

void stages_run_step(World *world, Stages stages, uint32_t slices, int64_t step)
{
    for (size_t i = 0; i < stages.count && step >= 0; i++) {
        const Stage *stage = &stages.items[i];
        /* Each day another slice has the first choice of whatever is scarce. */
        if (stage->sliced && step < slices)
            stage->sliced(world, (Slice){((uint32_t)step + world_day(world)) % slices, slices});
        else if (stage->whole && step == 0)
            stage->whole(world);
        step -= stage->whole ? 1 : slices;
    }
}
