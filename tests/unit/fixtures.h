/* tests/unit/fixtures.h
 *
 * Towns to test on, and players to change them. A failure in any of these fails the test.
 */
#pragma once
#include "base/luck.h"
#include "command/command.h"
#include "sim/sim.h"
#include <criterion/criterion.h>
#include <string.h>

/* `settings` has any number of SECTION.KEY=VALUE, with spaces between, or is NULL. Shocks are off
 * unless it turns them on. */
World *town(uint32_t population, int64_t seed, const char *settings);
/* No roads and no people. */
World *bare_land(void);

/* Takes a line such as "build_road points=0,0;100,0 kind=primary". A value may hold spaces. */
bool try_command(World *world, Outcome *outcome, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* As a steward of this name, who has only their district's means. */
bool try_as(World *world, const char *player, Outcome *outcome, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define must_command(world, ...)                                                                   \
    do {                                                                                           \
        Outcome must;                                                                              \
        cr_assert(try_command(world, &must, __VA_ARGS__), "%s", must.error.text);                  \
    } while (0)
#define assert_refused(world, reason, ...)                                                         \
    do {                                                                                           \
        Outcome refused;                                                                           \
        cr_assert_not(try_command(world, &refused, __VA_ARGS__));                                  \
        cr_assert(strstr(refused.error.text, reason), "%s", refused.error.text);                   \
    } while (0)

#define must_as(world, player, ...)                                                                \
    do {                                                                                           \
        Outcome must;                                                                              \
        cr_assert(try_as(world, player, &must, __VA_ARGS__), "%s", must.error.text);               \
    } while (0)
#define assert_refused_as(world, player, reason, ...)                                              \
    do {                                                                                           \
        Outcome refused;                                                                           \
        cr_assert_not(try_as(world, player, &refused, __VA_ARGS__));                               \
        cr_assert(strstr(refused.error.text, reason), "%s", refused.error.text);                   \
    } while (0)

#define assert_summary(world, words, ...)                                                          \
    do {                                                                                           \
        Outcome done;                                                                              \
        cr_assert(try_command(world, &done, __VA_ARGS__), "%s", done.error.text);                  \
        cr_assert(strstr(done.summary, words), "%s", done.summary);                                \
    } while (0)

/* Adds a building 8 m square wherever it is asked to, as a map does. */
Row mapped_house(World *world, double x, double y);

/* Tries any change to the map, mostly where there is traffic. Returns whether it applied. */
bool random_edit(World *world, Luck *luck);
/* Some row that is not removed. */
Row random_row(const Table *table, Luck *luck);

void run_ticks(World *world, int64_t ticks);
void run_days(World *world, uint32_t days);
void assert_sound(const World *world);
/* Frees the world, and returns what its save loads as. */
World *saved_and_loaded(World *world);
