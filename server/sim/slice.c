#include "sim/slice.h"

void stages_run(World *world, Stages stages)
{
    stages_run_steps(world, stages, 1, (Steps){0, stages_steps(stages, 1)});
}

int64_t stages_steps(Stages stages, uint32_t slices)
{
    int64_t steps = 0;
    FOR_EACH (stage, &stages)
        steps += stage->whole ? 1 : slices;
    return steps;
}

void stages_run_steps(World *world, Stages stages, uint32_t slices, Steps steps)
{
    int64_t step = 0;
    FOR_EACH (stage, &stages) {
        for (uint32_t i = 0; i < (stage->whole ? 1 : slices); i++, step++) {
            if (step < steps.first || step >= steps.beyond ||
                (stage->unless_steady && world->rules->clock.steady))
                continue;
            if (stage->whole)
                stage->whole(world);
            else /* Each day another slice has the first choice of whatever is scarce. */
                stage->sliced(world, (Slice){(i + world_day(world)) % slices, slices});
        }
    }
}
