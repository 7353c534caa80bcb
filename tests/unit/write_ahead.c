/* Journeys that are written between snapshots belong to the next one. */
#include "sim/travel/records.h"
#include "store/save.h"
#include "tests/unit/fixtures.h"
#include <unistd.h>

static World *open_town(const char *path, SaveMode mode, Save **save)
{
    Error error;
    *save = save_open(path, mode, &error);
    World *world = *save ? save_load(*save, NULL, &error) : NULL;
    cr_assert(world, "%s", error.text);
    return world;
}

static uint32_t journeys_in(const char *path)
{
    Save *save;
    World *world = open_town(path, SAVE_READ_ALL, &save);
    uint32_t count = world->journey.rows.count;
    world_free(world);
    save_close(save);
    return count;
}

Test(write_ahead, is_committed_by_the_next_snapshot_and_by_nothing_else)
{
    char folder[] = "/tmp/borough-XXXXXX";
    cr_assert(mkdtemp(folder));
    char *path = text_format("%s/town.db", folder);
    Error error;
    World *world = bare_land();
    cr_assert(save_create(path, (Start){.world = world}, world, NULL, &error), "%s", error.text);
    world_free(world);

    for (int finishes = 0; finishes <= 1; finishes++) {
        Save *save;
        Written written;
        world = open_town(path, SAVE_WRITE, &save);
        for (int i = 0; i < 2; i++) {
            journey_record(world, &(JourneyRecord){.mode = MODE_CAR, .distance_m = 100});
            cr_assert_eq(save_travel_unwritten(save, world), 1);
            cr_assert(save_write_ahead(save, world, &written, &error), "%s", error.text);
        }
        journey_record(world, &(JourneyRecord){.mode = MODE_CAR, .distance_m = 100});
        cr_assert(!finishes || save_write(save, world, save_new_token(), &written, &error), "%s",
                  error.text);
        save_close(save);
        world_free(world);
        cr_assert_eq(journeys_in(path), finishes ? 3 : 0);
    }
    cr_assert(unlink(path) == 0 && rmdir(folder) == 0, "a save is one file");
    free(path);
}
