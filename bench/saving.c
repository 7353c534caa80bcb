/* Times loading, each part of a snapshot, and a backup. bench/saving builds and runs it. */
#include "common/stopwatch.h"
#include "store/backup.h"
#include <stdio.h>
#include <sys/resource.h>

enum {
    SNAPSHOTS = 3
};

static double began_s, began_cpu_s;

static double peak_mb(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

/* Ends a step, and returns how long it took. */
static double lap(const char *step)
{
    double took_s = stopwatch_s() - began_s, cpu_s = stopwatch_read(CLOCK_PROCESS_CPUTIME_ID);
    if (step)
        printf("%-36s %9.1f ms, %9.1f ms of processor, peak %4.0f MB\n", step, took_s * 1000,
               (cpu_s - began_cpu_s) * 1000, peak_mb());
    began_s = stopwatch_s();
    began_cpu_s = cpu_s;
    return took_s;
}

static void must(bool ok, const Error *error)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", error->text);
    exit(1);
}

/* Returns how long the simulation thread would be held up. */
static double snapshot(Save *save, World *world)
{
    Error error;
    Written written;
    /* Between two real snapshots, the largest table always changes. */
    FOR_ROWS (row, &world->person)
        world->person.health[row] ^= 1;
    WorldSize size = world_size(world);
    lap(NULL);
    World *copy = world_make_room(&size);
    lap("making room for the copy");
    world_copy_into(copy, world);
    double held_s = lap("copying, on the simulation thread");
    must(save_write(save, copy, save_new_token(), &written, &error), &error);
    world_free(copy);
    lap("writing");
    return held_s;
}

int main(int argc, char **argv)
{
    assert(argc == 3);
    Error error;
    lap(NULL);
    Save *save = save_open(argv[1], SAVE_WRITE, &error);
    World *world = save ? save_load(save, NULL, &error) : NULL;
    must(world != NULL, &error);
    double load_s = lap("loading"), held_s = 0;
    for (int i = 0; i < SNAPSHOTS; i++) {
        double this_s = snapshot(save, world);
        held_s = most(held_s, this_s);
    }
    must(backup_write(save, NULL, argv[2], NULL, &error), &error);
    lap("backing up");
    save_close(save);
    world_free(world);
    return load_s >= 10 || held_s >= 0.15 || peak_mb() >= 1000;
}
