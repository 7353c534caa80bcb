/* A terrain takes longer to make than most tests take to run, and most ask for one of the same few.
 * The linker sends terrain_new here, where each is made once in a run and kept in a file for the
 * other tests' processes. */
#include "found/plan/terrain.h"
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FOLDER_VARIABLE "BOROUGH_TERRAINS"

Terrain make_terrain(int64_t seed, double radius_m, Patches *patches) __asm__("__real_terrain_new");
Terrain share_terrain(int64_t seed, double radius_m,
                      Patches *patches) __asm__("__wrap_terrain_new");

ReportHook(PRE_ALL)(struct criterion_test_set *tests)
{
    (void)tests;
    char folder[] = "/tmp/borough-XXXXXX";
    if (mkdtemp(folder))
        setenv(FOLDER_VARIABLE, folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    (void)stats;
    const char *folder = getenv(FOLDER_VARIABLE);
    if (folder)
        nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

typedef struct {
    FILE *file;
    bool reading;
} Stream;

static void transfer(Stream stream, void *bytes, size_t size)
{
    cr_assert((stream.reading ? fread(bytes, 1, size, stream.file)
                              : fwrite(bytes, 1, size, stream.file)) == size);
}

/* Returns the block, which is new if it was read. */
static void *transfer_block(Stream stream, void *block, size_t count, size_t size)
{
    if (stream.reading)
        block = memory_new(count, size);
    transfer(stream, block, count * size);
    return block;
}

#define TRANSFER_ITEMS(stream, vec)                                                                \
    ((vec)->capacity = (vec)->count,                                                               \
     (vec)->items = transfer_block(stream, (vec)->items, (vec)->count, sizeof *(vec)->items))

static void transfer_values(Stream stream, Raster *raster)
{
    raster->values = transfer_block(stream, raster->values,
                                    (size_t)raster->columns * (size_t)raster->rows, sizeof(float));
}

static void transfer_terrain(const char *path, bool reading, Terrain *terrain, Patches *patches)
{
    Stream stream = {fopen(path, reading ? "rb" : "wb"), reading};
    cr_assert(stream.file, "%s", path);
    transfer(stream, terrain, sizeof *terrain);
    transfer_values(stream, &terrain->sea);
    transfer_values(stream, &terrain->water);
    TRANSFER_ITEMS(stream, &terrain->river);
    transfer(stream, patches, sizeof *patches);
    TRANSFER_ITEMS(stream, patches);
    FOR_EACH (patch, patches)
        TRANSFER_ITEMS(stream, &patch->outline);
    cr_assert(fclose(stream.file) == 0);
}

Terrain share_terrain(int64_t seed, double radius_m, Patches *patches)
{
    const char *folder = getenv(FOLDER_VARIABLE);
    /* The generator's own tests make every terrain anew. */
    if (!folder || patches->count || strcmp(criterion_current_suite->name, "generated_town") == 0)
        return make_terrain(seed, radius_m, patches);

    Terrain terrain;
    char path[128], draft[160];
    snprintf(path, sizeof path, "%s/%" PRId64 "-%a", folder, seed, radius_m);
    if (access(path, F_OK) == 0) {
        transfer_terrain(path, true, &terrain, patches);
    } else {
        terrain = make_terrain(seed, radius_m, patches);
        snprintf(draft, sizeof draft, "%s-%d", path, getpid());
        transfer_terrain(draft, false, &terrain, patches);
        cr_assert(rename(draft, path) == 0);
    }
    return terrain;
}
