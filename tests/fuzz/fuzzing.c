#include "tests/fuzz/fuzzing.h"
#include "found/found.h"
#include "game/game.h"
#include "world/check.h"
#include "world/reload.h"
#include <stdio.h>
#include <string.h>

enum {
    SAMPLE_PEOPLE = 60,
    SAMPLE_TICKS = 1000,
    TRIAL_TICKS = 20,
};

void must(bool ok, const Error *error)
{
    if (ok)
        return;
    fprintf(stderr, "finding: %s\n", error->text);
    abort();
}

char *input_text(const uint8_t *data, size_t size)
{
    return memcpy(memory_new(size + 1, 1), data, size);
}

void write_file(const char *name, const void *data, size_t size)
{
    /* Some file systems flush a file that is rewritten in place. */
    remove(name);
    FILE *file = fopen(name, "wbe");
    must(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
         &(Error){"cannot write the input"});
}

void write_inputs(const uint8_t *data, size_t size)
{
    char *text = input_text(data, size);
    for (char *slash; (slash = memchr(text, '/', size));)
        *slash = '*';
    const char *feed = memchr(text, '\f', size);
    size_t first = feed ? (size_t)(feed - text) : size, second = feed ? size - first - 1 : 0;
    write_file("input", text, first);
    write_file("other", text + size - second, second);
    free(text);
}

const RuleBook *default_book(void)
{
    static RuleBook book;
    if (!book.lines.count)
        rulebook_read_defaults(&book);
    return &book;
}

static void run(World *world, int ticks)
{
    Sim *sim = sim_new(1);
    while (ticks-- > 0)
        game_tick(sim, world);
    sim_free(sim);
}

const World *sample_town(void)
{
    static World *town;
    if (town)
        return town;
    Error error;
    town = found_town(&(Founding){.population = SAMPLE_PEOPLE, .seed = 1, .rules = default_book()},
                      NULL, &error);
    must(town != NULL, &error);
    world_settle(town);
    run(town, SAMPLE_TICKS);
    return town;
}

World *sample_town_copy(void)
{
    World *world = world_reload_tables(sample_town(), true);
    Error error;
    must(world_open(world, &error), &error);
    return world;
}

void run_and_free(World *world)
{
    Error error;
    run(world, TRIAL_TICKS);
    must(world_check(world, &error), &error);
    world_free(world);
}
