#include "sim/transit/priority.h"
#include "sim/traffic/signal_calls.h"

enum {
    ASK_EVERY_TICKS = 4
};

void signals_give_priority(World *world)
{
    signal_calls_advance(world);
    if (world_tick(world) % ASK_EVERY_TICKS)
        return;
    bool any = false;
    FOR_ROWS (line, &world->line)
        any |= world->line.signal_priority[line];
    if (!any)
        return;
    FOR_ROWS (run, &world->run) {
        if (world->run.vehicle[run] && world->line.signal_priority[run_line(world, run)])
            signal_call_make(world, row_of(world, vehicle, world->run.vehicle[run]));
    }
}
