/* A file of trips. */
#include "cli/trip_file.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A file that is refused adds nothing, so its town serves again. */
    static World *world;
    world = world ? world : sample_town_copy();
    write_file("trips.csv", data, size);
    Error error;
    Id next_command = world->command_log.rows.next_id;
    trip_file_apply(world, "trips.csv", NULL, &error);
    if (world->command_log.rows.next_id != next_command) {
        run_and_free(world);
        world = NULL;
    }
    return 0;
}
