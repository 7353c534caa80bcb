/* The styles that players define, and how much road one deed can make with them. */
#include "world/styles.h"
#include "tests/unit/fixtures.h"

Test(styles, are_removed_by_whoever_defined_them_once_no_road_has_them)
{
    World *world = bare_land();
    must_as(world, "Ann", "define_style name=lane lanes=sidewalk 2");
    must_command(world, "build_road points=0,0;100,0 style=lane");
    assert_refused_as(world, "Ann", "link 1 has that style", "remove_style name=lane");
    must_command(world, "undo");
    assert_refused_as(world, "Bob", "did not define", "remove_style name=lane");
    assert_refused(world, "rules' styles", "remove_style name=avenue");
    assert_refused(world, "rules' styles", "remove_style name=street");
    must_as(world, "Ann", "remove_style name=lane");
    cr_assert_eq(style_named(world, "lane"), 0);
    must_as(world, "Bob", "define_style name=lane lanes=sidewalk 3");
    world = saved_and_loaded(world);
    assert_summary(world, "1 unused style removed", "revert name=Bob");
    cr_assert_eq(style_named(world, "lane"), 0);
    world_free(world);
}

Test(styles, under_many_names_block_nobody)
{
    World *world = bare_land();
    must_as(world, "Ann", "define_style name=early lanes=sidewalk 2");
    for (int i = 0; i < 550; i++) {
        char *name = text_format("Mal%d", i / 50);
        must_as(world, name, "define_style name=s%d lanes=sidewalk 2", i);
        if (i == 49)
            assert_refused_as(world, name, "limit of 50",
                              "define_style name=more lanes=sidewalk 2");
        free(name);
    }
    must_as(world, "Ann", "define_style name=late lanes=sidewalk 2");
    cr_assert(style_named(world, "early") && style_named(world, "late"));
    cr_assert_eq(world->style.rows.count, 500);
    world_free(world);
}

/* One road that goes to and fro, in rows or in columns 10 m apart. */
static bool try_comb(World *world, Outcome *outcome, int strokes, double offset_m, bool across)
{
    Text points = {0};
    for (int i = 0; i < 2 * strokes; i++) {
        double along = (i + 1) / 2 % 2 ? 400 : -20, side = offset_m + 10 * floor(i / 2.0);
        text_append(&points, "%s%g,%g", i ? ";" : "", across ? side : along, across ? along : side);
    }
    bool applied = try_command(world, outcome, "build_road style=thin points=%s", points.items);
    vec_free(&points);
    return applied;
}

Test(styles, too_thin_to_define_still_load_but_buy_few_links)
{
    World *world = bare_land();
    Outcome outcome;
    Style thin;
    assert_refused(world, "the least is 1 m", "define_style name=thin lanes=sidewalk 0.1");
    cr_assert(style_parse("sidewalk 0.1", &thin, &outcome.error));
    style_add(world, "thin", &thin);
    world = saved_and_loaded(world);

    cr_assert(try_comb(world, &outcome, 30, 0, false), "%s", outcome.error.text);
    cr_assert_not(try_comb(world, &outcome, 30, 0, true));
    cr_assert(strstr(outcome.error.text, "the limit is 200"), "%s", outcome.error.text);
    Row links = world->link.rows.count;
    cr_assert(try_comb(world, &outcome, 6, 0, true), "%s", outcome.error.text);
    cr_assert_gt(world->link.rows.count - links, 360);
    cr_assert_geq(cost_cents(world, outcome.cost),
                  INT64_C(1500) * (world->link.rows.count - links));
    must_command(world, "undo");
    cr_assert_eq(world->link.rows.count, links);
    assert_sound(world);
    world_free(world);
}
