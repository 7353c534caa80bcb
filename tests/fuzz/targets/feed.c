/* A GTFS feed: a zip, or the names and texts of its files with form feeds between them. If it is
 * taken, the town must be sound, and must export. */
#include "export/gtfs/gtfs.h"
#include "found/found.h"
#include "tests/fuzz/fuzzing.h"
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_folder(const uint8_t *data, size_t size)
{
    mkdir("feed", 0700);
    glob_t old = {0};
    glob("feed/*", 0, NULL, &old);
    for (size_t i = 0; i < old.gl_pathc; i++)
        unlink(old.gl_pathv[i]);
    globfree(&old);
    char *text = input_text(data, size), *rest = text;
    for (char *name, *content; (name = strsep(&rest, "\f")) && (content = strsep(&rest, "\f"));) {
        size_t letters = strspn(name, "abcdefghijklmnopqrstuvwxyz_");
        char *path = text_format("feed/%.*s.txt", (int)least((double)letters, 20), name);
        if (letters)
            write_file(path, content, strlen(content));
        free(path);
    }
    free(text);
}

/* bench/fuzz puts the map beside the inputs. */
static World *found_with(char *path)
{
    Feeds feeds = {0};
    Error error;
    World *world = NULL;
    if (feeds_read(&feeds, &(Strings){&path, 1, 1}, NULL, NULL, &error)) {
        world =
            found_town(&(Founding){"grid.osm", .seed = 1, .rules = default_book(), .feeds = &feeds},
                       NULL, &error);
        must(world, &error);
        world_settle(world);
    }
    feeds_free(&feeds);
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool zipped = size >= 2 && memcmp(data, "PK", 2) == 0;
    if (zipped)
        write_file("feed.zip", data, size);
    else
        write_folder(data, size);
    World *world = found_with(zipped ? "feed.zip" : "feed");
    if (!world)
        return 0;
    Error error;
    FILE *out = fopen("export.zip", "wbe");
    must(!world->departure.rows.count || gtfs_write(world, "Town", out, &error), &error);
    fclose(out);
    run_and_free(world);
    return 0;
}
