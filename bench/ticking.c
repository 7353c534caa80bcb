/* Ticks a save as fast as it can, and prints the seconds that took, by the clock and of the
 * processor. bench/city builds and runs it. */
#include "base/pool.h"
#include "common/stopwatch.h"
#include "common/text.h"
#include "game/game.h"
#include "store/save.h"
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int64_t ticks;
    if (argc != 3 || !text_to_int(argv[2], &ticks))
        return 2;
    Error error;
    Save *save = save_open(argv[1], SAVE_READ, &error);
    World *world = save ? save_load(save, NULL, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    Sim *sim = sim_new((int)least((double)sysconf(_SC_NPROCESSORS_ONLN), POOL_MAX_THREADS));
    double began_s = stopwatch_s(), began_cpu_s = stopwatch_read(CLOCK_PROCESS_CPUTIME_ID);
    while (ticks-- > 0)
        game_tick(sim, world);
    printf("%f %f\n", stopwatch_s() - began_s,
           stopwatch_read(CLOCK_PROCESS_CPUTIME_ID) - began_cpu_s);
    sim_free(sim);
    world_free(world);
    save_close(save);
    return 0;
}
