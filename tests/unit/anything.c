/* Whatever the rules allow and whatever players do, a town stays sound and can be replayed.
 * BOROUGH_LONG_TESTS plays many more games. */
#include "found/found.h"
#include "tests/unit/any_command.h"
#include "world/check.h"
#include "world/hash.h"
#include "world/reload.h"

static uint64_t games(void)
{
    return getenv("BOROUGH_LONG_TESTS") ? 40 : 1;
}

/* With no history, and so with less than any save would give it. */
static World *reloaded(const World *world, const char *when)
{
    Error error;
    World *copy = world_reload_tables(world, false);
    copy->command_log.rows.next_id = world->command_log.rows.next_id;
    cr_assert(world_open(copy, &error), "%s: %s", when, error.text);
    return copy;
}

static void play(const World *start, uint64_t seed)
{
    World *played = reloaded(start, "founding"), *again = reloaded(start, "founding");
    Luck luck = {seed};
    Error error;
    int applied = 0;
    for (int round = 0; round < 50; round++) {
        char *when = text_format("seed %u, round %d", (unsigned)seed, round);
        for (int i = 0; i < 8; i++) {
            if (!any_command(played, &luck))
                continue;
            LoggedCommand logged = command_logged(played, played->command_log.rows.end - 1);
            cr_assert(world_check(played, &error), "%s, %s %s: %s", when, logged.command,
                      logged.args, error.text);
            cr_assert(command_repeat(again, &logged, &error), "%s: %s", when, error.text);
            applied++;
        }
        if (round % 8 == 0) {
            World *old = again;
            again = reloaded(old, when);
            world_free(old);
        }
        uint32_t ticks = 1 + luck_below(&luck, 40);
        run_ticks(played, ticks);
        run_ticks(again, ticks);
        cr_assert(world_check(played, &error), "%s: %s", when, error.text);
        for (TableId id = 0; id < TABLES; id++)
            cr_assert(table_info(id)->kind != TABLE_STATE ||
                          table_hash(world_table(played, id)) == table_hash(world_table(again, id)),
                      "%s: %s differs", when, table_info(id)->name);
        free(when);
    }
    cr_assert_gt(applied, 50);
    world_free(played);
    world_free(again);
}

static void play_games(const char *settings)
{
    World *start = town(150, 1, settings);
    must_command(start, "set_rule rule=shocks.enabled value=yes");
    must_command(start, "set_rule rule=shocks.fires_per_year value=0.03");
    for (uint64_t seed = 1; seed <= games(); seed++)
        play(start, seed);
    world_free(start);
}

Test(anything, that_players_do_between_the_steps_of_a_sliced_turn)
{
    play_games("district.count=3 clock.day_ticks=512 clock.residents_per_tick=50");
}

Test(anything, that_players_do_in_a_town_without_money)
{
    play_games("district.count=2 clock.day_ticks=240 economy.money=off");
}

Test(anything, that_the_host_sets_in_a_running_town)
{
    World *start = town(100, 1, "clock.day_ticks=96");
    must_command(start, "start_outbreak");
    must_command(start, "start_season");
    assert_refused(start, "not a whole number",
                   "set_field table=world id=1 field=outside_cents value=%lld",
                   (long long)-CENTS_MAX);
    run_ticks(start, 110);
    for (uint64_t seed = 1; seed <= 2 * games(); seed++) {
        World *world = reloaded(start, "founding");
        Luck luck = {seed};
        Error error;
        for (int day = 0; day < 12; day++) {
            for (int i = 0; i < 4; i++)
                (seed % 2 ? set_any_field : set_any_rule)(world, &luck);
            run_ticks(world, 96);
            cr_assert(world_check(world, &error), "seed %u: %s", (unsigned)seed, error.text);
        }
        world_free(world);
    }
    world_free(start);
}

static bool run_by_any_rules(uint64_t seed)
{
    Luck luck = {seed};
    RuleBook rules = {0};
    Text drawn = {0};
    Error error;
    rulebook_read_defaults(&rules);
    for (int i = 0; i < 40; i++) {
        char *rule = any_rule(&luck);
        text_append(&drawn, " %s", rule);
        cr_assert(rulebook_assign(&rules, rule, &error), "%s", error.text);
        free(rule);
    }
    cr_assert(rulebook_assign(&rules, "clock.day_ticks=120", &error));
    World *world = found_town(&(Founding){NULL, 100, (int64_t)seed, .rules = &rules}, NULL, &error);
    for (int day = 0; world && day < 12; day++) {
        world_settle(world);
        cr_assert(world_check(world, &error), "seed %u, day %d: %s\n%s", (unsigned)seed, day,
                  error.text, drawn.items);
        run_days(world, 1);
    }
    bool founded = world != NULL;
    world_free(world);
    vec_free(&drawn);
    rulebook_free(&rules);
    return founded;
}

Test(anything, that_the_rules_allow)
{
    for (uint64_t seed = 1, founded = 0; founded < games(); seed++)
        founded += run_by_any_rules(seed);
}

Test(anything, such_as_school_until_middle_age)
{
    World *world = town(300, 1,
                        "clock.day_ticks=120 school.secondary.until_years=50 "
                        "school.secondary.applying=1 economy.patience_days=1");
    for (int day = 0; day < 12; day++) {
        run_days(world, 1);
        assert_sound(world);
    }
    world_free(world);
}
