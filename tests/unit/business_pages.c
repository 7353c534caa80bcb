/* The entrepreneur's pages, as a client receives them. */
#include "protocol/command_line.h"
#include "protocol/decode.h"
#include "protocol/replica.h"
#include "sim/economy/entrepreneurs.h"
#include "tests/unit/fixtures.h"
#include "view/streaming/views.h"

static const ServerStatus status = {.ticks_per_s = 10, .warning = ""};

typedef struct {
    World *world;
    Views *views;
    Viewer *viewer;
    Replica replica;
} Client;

static Client open_client(World *world)
{
    Views *views = views_new();
    return (Client){world, views, viewer_open(views, 0), {0}};
}

static void close_client(Client *client)
{
    viewer_close(client->viewer);
    views_free(client->views);
    replica_free(&client->replica);
    world_free(client->world);
}

static void take_frame(Client *client)
{
    views_update(client->views, client->world, &status);
    Bytes bytes = {0};
    if (!viewer_frame(client->viewer, &bytes))
        return;
    Error error;
    Message *message = decode_message(bytes.items, bytes.count, FROM_SERVER, &error);
    cr_assert(message && replica_apply(&client->replica, &message->as.frame, &error), "%s",
              error.text);
    message_free(message);
    vec_free(&bytes);
}

/* Gives its title. */
static const PageLineRow *open_page(Client *client, BusinessPage page, int64_t id)
{
    viewer_hear(client->viewer, &(Message){MESSAGE_open_page, .as.open_page = {(int)page, id}});
    take_frame(client);
    return replica_first(&client->replica, LAYER_page_line);
}

static const PageLineRow *line_named(const Client *client, const char *label)
{
    ReplicaCursor rows = replica_rows(&client->replica, LAYER_page_line);
    const PageLineRow *line;
    while ((line = replica_next(&rows)) && strcmp(line->label, label) != 0)
        ;
    cr_assert(line, "no line is %s", label);
    return line;
}

static Id found_bakery(World *world)
{
    must_as(world, "Ann", "found_company process=bakery");
    return world->company.rows.id[player_firm(world, "Ann")];
}

static void assert_well_formed(const Client *client, bool has_money)
{
    ReplicaCursor rows = replica_rows(&client->replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        const char *texts[] = {line->label, line->value, line->detail, line->numbers};
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            cr_assert_not(strstr(texts[i], "-nan") || strstr(texts[i], " nan") ||
                              strchr(texts[i], '_'),
                          "%s", texts[i]);
            cr_assert(has_money || !strchr(texts[i], '$'), "%s", texts[i]);
        }
        const char *commands[] = {line->command, line->reset};
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            Command command;
            Error error;
            cr_assert(!*commands[i] || command_from_line(&command, commands[i], &error), "%s: %s",
                      commands[i], error.text);
        }
    }
}

Test(business_pages, every_page_of_everything_is_in_words_and_offers_real_commands)
{
    for (int has_money = 0; has_money <= 1; has_money++) {
        World *world = town(
            400, 1, has_money ? "clock.day_ticks=2400" : "clock.day_ticks=2400 economy.money=off");
        found_bakery(world);
        run_days(world, 2);
        Client client = open_client(world);
        for (BusinessPage page = BUSINESS_TRADE; page < BUSINESS_PAGES; page++) {
            for (Id id = 0; id <= most(world->company.rows.next_id, world->good.rows.next_id);
                 id++) {
                const PageLineRow *title = open_page(&client, page, id);
                cr_assert(title->kind == LINE_TITLE && title->page == (int)page &&
                          title->page_id == id);
                assert_well_formed(&client, has_money);
            }
        }
        open_page(&client, BUSINESS_MARKET, 0);
        assert_well_formed(&client, has_money);
        close_client(&client);
    }
}

Test(business_pages, a_page_follows_its_own_player_at_once_and_the_town_in_its_turn)
{
    World *world = town(400, 1, "clock.day_ticks=2400");
    Id id = found_bakery(world);
    Client client = open_client(world);
    open_page(&client, BUSINESS_COMPANY, id);
    cr_assert_str_empty(line_named(&client, "Pay")->reset);
    must_as(world, "Ann", "set_pay percent=120");
    must_as(world, "Bob", "take_district");
    take_frame(&client);
    cr_assert_str_eq(line_named(&client, "Pay")->value, "120% of the going rate");
    must_as(world, "Ann", "%s", line_named(&client, "Pay")->reset);
    take_frame(&client);
    cr_assert_str_empty(line_named(&client, "Pay")->reset);

    Row row = player_firm(world, "Ann");
    uint64_t before = client.replica.revisions[LAYER_page_line];
    for (int frame = 0; frame < 2 * VIEWS_SETTLE_FRAMES; frame++) {
        world->world.tick[0]++;
        world->company.sales_cents[row] += 100;
        take_frame(&client);
    }
    cr_assert_eq(client.replica.revisions[LAYER_page_line] - before, 2);
    close_client(&client);
}

Test(business_pages, a_residents_company_offers_no_commands_and_a_closed_one_says_so)
{
    World *world = town(400, 1, "clock.day_ticks=2400");
    Id id = found_bakery(world);
    Client client = open_client(world);
    Row rival = 0;
    while (world->company.school[rival])
        rival++;
    for (BusinessPage page = BUSINESS_COMPANY; page < BUSINESS_PAGES; page++) {
        cr_assert_str_eq(open_page(&client, page, world->company.rows.id[rival])->value,
                         text_of(world, company, name, rival));
        ReplicaCursor rows = replica_rows(&client.replica, LAYER_page_line);
        for (const PageLineRow *line; (line = replica_next(&rows));)
            cr_assert(!*line->command && !*line->reset, "%s", line->command);
    }
    must_as(world, "Ann", "close_company company=%u", id);
    cr_assert_str_eq(open_page(&client, BUSINESS_COMPANY, id)->value, "Ann Bakery");
    cr_assert_str_eq(line_named(&client, "")->value, "It has closed.");
    close_client(&client);
}

Test(business_pages, the_market_shows_what_a_district_offers_a_trade)
{
    World *world = town(400, 1, "district.count=1");
    must_command(world, "subsidise district=1 process=bakery percent=20");
    Client client = open_client(world);
    open_page(&client, BUSINESS_MARKET, 0);
    cr_assert_null(strstr(line_named(&client, "Mill")->detail, "of wages"));
    cr_assert(strstr(line_named(&client, "Bakery")->detail, "pays 20% of wages"));
    open_page(&client, BUSINESS_TRADE, line_named(&client, "Bakery")->page_id);
    cr_assert(strstr(line_named(&client, "Aid")->detail, "pays 20% of wages"));
    close_client(&client);
}

Test(business_pages, a_food_company_is_warned_of_a_blight)
{
    World *world = town(400, 1, "clock.day_ticks=2400");
    Id id = found_bakery(world);
    must_command(world, "start_season crisis=blight");
    Client client = open_client(world);
    open_page(&client, BUSINESS_COMPANY, id);
    cr_assert(strstr(line_named(&client, "Forecast")->value, "blight on day 3 will rot"));
    close_client(&client);
}
