/* What a map says of a link lasts through edits, and its card tells of it. */
#include "tests/unit/fixtures.h"
#include "view/cards/card.h"
#include "world/roads.h"
#include "world/row_image.h"

enum {
    MIDDLE = 2 /* The id of a link. */
};

/* Three links in a row. The middle one has something of everything, and a ban goes by way of it. */
static World *mapped_street(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0;400,0;600,0");
    LinkTable *link = &world->link;
    Row row = table_row(&link->rows, MIDDLE);
    link_lift(world, row);
    leg_set_rights(world, row, 1, (Rights){ACCESS_BUS, ACCESS_CAR});
    link->speed_limit_back_kmh[row] = 20;
    link->max_weight_t[row] = 17;
    link->sign[row] = SIGN_GIVE_WAY;
    link->turn_lanes_back[row] = table_store_text(&link->rows, "left");
    link_lay(world, row);

    TurnBanTable *ban = &world->turn_ban;
    Row banned = table_add(&ban->rows);
    ban->from_link[banned] = MIDDLE + 1;
    ban->node[banned] = link->to_node[row];
    ban->via[banned] = table_store(&ban->rows, &(Leg){-MIDDLE}, sizeof(Leg));
    ban->to_link[banned] = MIDDLE - 1;
    world_settle(world);
    return world;
}

Test(access, lasts_through_a_split_a_save_and_an_undo)
{
    World *world = mapped_street();
    char *whole = row_image(&world->link.rows, table_row(&world->link.rows, MIDDLE));
    must_command(world, "build_road points=300,0;300,200");
    world = saved_and_loaded(world);

    const LinkTable *link = &world->link;
    Route via = turn_ban_via(world, 0);
    cr_assert(via.count == 2 && via.items[1] == -MIDDLE);
    Row first = table_row(&link->rows, MIDDLE),
        second = table_row(&link->rows, leg_link(via.items[0]));
    cr_assert_eq(leg_access(world, second, 1).may, ACCESS_FOOT | ACCESS_BICYCLE | ACCESS_CAR);
    cr_assert_eq(leg_access(world, second, 1).only_to_reach, ACCESS_CAR);
    cr_assert_eq(leg_access(world, second, -1).may, ACCESS_ALL & ~ACCESS_LORRY);
    cr_assert_eq(leg_limit_kmh(world, second, -1), 20);
    cr_assert(link->sign[first] == SIGN_NONE && link->sign[second] == SIGN_GIVE_WAY);
    cr_assert(link->turn_lanes_back[first].size && !link->turn_lanes_back[second].size);
    cr_assert(world->network.banned_runs.count == 1 && world->network.banned_roads.count == 4);

    must_command(world, "undo");
    cr_assert(row_matches_image(&link->rows, table_row(&link->rows, MIDDLE), whole));
    cr_assert(world->network.banned_runs.count == 1 && world->network.banned_roads.count == 3);
    assert_sound(world);
    free(whole);
    world_free(world);
}

Test(access, is_told_in_plain_words)
{
    World *world = mapped_street();
    Text text = {0};
    cr_assert(card_describe((Card){.world = world, .text = &text}, SUBJECT_LINK, MIDDLE));
    cr_assert(card_describe((Card){.world = world, .text = &text}, SUBJECT_LINK, MIDDLE + 1));
    const char *const told[] = {"Going east",
                                "walkers and bicycles; cars only to reach an address",
                                "Going west",
                                "walkers, bicycles, cars and buses",
                                "20 km/h, going west",
                                "17 t",
                                "everyone"};
    for (size_t i = 0; i < COUNT_OF(told); i++)
        cr_assert(strstr(text.items, told[i]), "%s", text.items);
    vec_free(&text);
    world_free(world);
}
