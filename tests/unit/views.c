#include "view/streaming/views.h"
#include "protocol/decode.h"
#include "protocol/replica.h"
#include "sim/traffic/incidents.h"
#include "sim/travel/walking.h"
#include "tests/unit/fixtures.h"
#include "world/course.h"
#include "world/roads.h"

static const ServerStatus status = {.ticks_per_s = 10, .warning = ""};

typedef struct {
    Viewer *viewer;
    Replica replica;
    ViewMessage view;
    InspectMessage card;
} Client;

/* Returns the size of the frame, if there was one. */
static size_t deliver(Client *client)
{
    Bytes bytes = {0};
    if (!viewer_frame(client->viewer, &bytes))
        return 0;
    Error error;
    Message *message = decode_message(bytes.items, bytes.count, FROM_SERVER, &error);
    cr_assert(message && replica_apply(&client->replica, &message->as.frame, &error), "%s",
              error.text);
    message_free(message);
    size_t size = bytes.count;
    vec_free(&bytes);
    return size;
}

static Client open_client(Views *views, ViewMessage view, InspectMessage card)
{
    Client client = {viewer_open(views, 0), {0}, view, card};
    viewer_look(client.viewer, &view);
    viewer_inspect(client.viewer, card.subject, card.id);
    return client;
}

static void close_client(Client *client)
{
    viewer_close(client->viewer);
    replica_free(&client->replica);
}

/* Lets the budget and the slower cards catch up. */
static void settle(Views *views, World *world, Client *client)
{
    for (int frame = 0; frame < VIEWS_SETTLE_FRAMES; frame++) {
        views_update(views, world, &status);
        deliver(client);
    }
}

static Bytes part_bytes(const Replica *replica, Layer layer, const char *name)
{
    Bytes bytes = {0};
    FOR_EACH (part, &replica->layers[layer]) {
        for (size_t i = 0; strcmp(part->name, name) == 0 && i < part->rows.count; i++)
            encode_row(&bytes, layer, part->rows.items[i]);
    }
    return bytes;
}

static void assert_within(const Replica *some, const Replica *all, Layer layer)
{
    FOR_EACH (part, &some->layers[layer]) {
        Bytes a = part_bytes(some, layer, part->name), b = part_bytes(all, layer, part->name);
        cr_assert(a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count) == 0),
                  "%s %s differs", layer_shape(layer)->name, part->name);
        vec_free(&a);
        vec_free(&b);
    }
}

/* A snapshot from the same server shares its channels, so also take one from a new server, which
 * lists everything afresh and differs only in when it began to track each vehicle. */
static void assert_equals_a_snapshot(Views *views, World *world, Client *client)
{
    settle(views, world, client);
    Views *new_views = views_new();
    for (Views *server = views; server; server = server == views ? new_views : NULL) {
        Client fresh = open_client(server, client->view, client->card);
        settle(server, world, &fresh);
        for (Layer layer = 0; layer < LAYERS; layer++) {
            if (server == views || layer != LAYER_vehicle) {
                assert_within(&client->replica, &fresh.replica, layer);
                assert_within(&fresh.replica, &client->replica, layer);
            }
        }
        close_client(&fresh);
    }
    views_free(new_views);
}

/* Returns how many it saw. */
static int assert_vehicles_are_true(const World *world, const Client *client)
{
    Map seen = {0};
    ReplicaCursor cursor = replica_rows(&client->replica, LAYER_vehicle);
    for (const VehicleRow *vehicle; (vehicle = replica_next(&cursor));) {
        Row row = table_find(&world->vehicle.rows, (Id)vehicle->id);
        cr_assert_neq(row, NO_ROW);
        cr_assert_leq(point_distance(vehicle_position(vehicle, (double)client->replica.tick),
                                     vehicle_point(world, row)),
                      2);
        map_set(&seen, (uint64_t)vehicle->id, 1);
    }
    const ViewMessage *view = &client->view;
    Box box = {{view->west_m, view->south_m}, {view->east_m, view->north_m}};
    FOR_ROWS (row, &world->vehicle) {
        if (view->m_per_px <= 8 && world->vehicle.entered_tick[row] &&
            boxes_touch(box, box_around(vehicle_point(world, row), 0)))
            cr_assert(map_get(&seen, world->vehicle.rows.id[row]));
    }
    int count = (int)seen.count;
    map_free(&seen);
    return count;
}

/* Returns how many it saw. The client must have settled. */
static int assert_walkers_are_true(const World *world, const Client *client)
{
    int count = 0;
    ReplicaCursor cursor = replica_rows(&client->replica, LAYER_walker);
    for (const WalkerRow *walker; (walker = replica_next(&cursor)); count++) {
        Point at = person_point(world, table_row(&world->person.rows, (Id)walker->person));
        cr_assert_leq(point_distance(walker_position(walker, (double)client->replica.tick), at), 2);
    }
    return count;
}

static Id random_card_id(const World *world, Subject subject, Luck *luck)
{
    const Table *vehicles = &world->vehicle.rows;
    if (subject == SUBJECT_VEHICLE && vehicles->count)
        return vehicles->id[random_row(vehicles, luck)];
    return luck_below(luck, subject == SUBJECT_BUS_LINE ? 3 : 40);
}

static ViewMessage random_view(Luck *luck)
{
    static const double radii_m[] = {100, 300, 900, 3000, 20000, 200000};
    double radius_m = radii_m[luck_below(luck, COUNT_OF(radii_m))];
    double x = luck_between(luck, -500, 500), y = luck_between(luck, -500, 500);
    return (ViewMessage){x - radius_m, y - radius_m, x + radius_m, y + radius_m, radius_m / 500};
}

Test(views, after_any_deltas_a_replica_equals_a_fresh_snapshot)
{
    World *world = town(1500, 6, "clock.day_ticks=3600 travel.car_overhead_s=0");
    Views *views = views_new();
    Luck luck = {8};
    Client clients[3];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = open_client(views, random_view(&luck), (InspectMessage){0});

    int vehicles_seen = 0, walkers_seen = 0;
    for (int frame = 0; frame < 900; frame++) {
        run_ticks(world, luck_below(&luck, 8));
        Client *someone = &clients[luck_below(&luck, COUNT_OF(clients))];
        switch (luck_below(&luck, 12)) {
        case 0:
            someone->view = random_view(&luck);
            viewer_look(someone->viewer, &someone->view);
            break;
        case 1:
            someone->card.subject = (int)luck_below(&luck, SUBJECTS);
            someone->card.id = random_card_id(world, someone->card.subject, &luck);
            viewer_inspect(someone->viewer, someone->card.subject, someone->card.id);
            break;
        case 2:
            must_command(world, "chat text=%d", frame);
            break;
        case 3:
        case 4:
            random_edit(world, &luck);
            break;
        }
        views_update(views, world, &status);
        /* The first keeps up, the second misses some frames, and the third most. */
        for (size_t i = 0; i < COUNT_OF(clients); i++) {
            if (!luck_chance(&luck, 0.45 * (double)i)) {
                deliver(&clients[i]);
                vehicles_seen += assert_vehicles_are_true(world, &clients[i]);
            }
        }
        if (frame % 15 == 0) {
            assert_equals_a_snapshot(views, world, someone);
            walkers_seen += assert_walkers_are_true(world, someone);
        }
    }
    cr_assert_gt(vehicles_seen, 5000);
    cr_assert_gt(walkers_seen, 100);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        close_client(&clients[i]);
    views_free(views);
    world_free(world);
}

Test(views, geometry_is_sent_once_within_the_budget_and_a_still_town_sends_nothing)
{
    World *world = town(60000, 1, NULL);
    Views *views = views_new();
    Client client =
        open_client(views, (ViewMessage){-8000, -8000, 8000, 8000, 16}, (InspectMessage){0});
    int frames = 0;
    for (size_t size; views_update(views, world, &status), (size = deliver(&client)); frames++)
        cr_assert_lt(size, 500000);
    cr_assert_gt(frames, 1);

    Row buildings = 0;
    ReplicaCursor cursor = replica_rows(&client.replica, LAYER_building);
    while (replica_next(&cursor))
        buildings++;
    cr_assert_eq(buildings, world->building.rows.count);

    must_command(world, "demolish_road link=1");
    views_update(views, world, &status);
    size_t size = deliver(&client);
    cr_assert(size > 0 && size < 200, "%zu bytes", size);
    close_client(&client);
    views_free(views);
    world_free(world);
}

static const void *find_row(const Client *client, Layer layer, int64_t id)
{
    ReplicaCursor cursor = replica_rows(&client->replica, layer);
    const int64_t *row = replica_next(&cursor);
    while (row && *row != id)
        row = replica_next(&cursor);
    cr_assert(row, "there is no %s %lld", layer_shape(layer)->name, (long long)id);
    return row;
}

Test(views, a_road_is_sent_again_when_an_edit_in_another_tile_bends_its_end)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,100;1900,100");
    Views *views = views_new();
    Client client = open_client(views, (ViewMessage){0, 0, 200, 200, 1}, (InspectMessage){0});
    settle(views, world, &client);
    cr_assert_eq(((const RoadRow *)find_row(&client, LAYER_road, 1))->course.count, 2);

    must_command(world, "build_road points=1900,100;1900,300");
    assert_equals_a_snapshot(views, world, &client);
    cr_assert_gt(((const RoadRow *)find_row(&client, LAYER_road, 1))->course.count, 4);
    close_client(&client);
    views_free(views);
    world_free(world);
}

Test(views, signals_are_sent_only_when_they_change)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,100;200,100");
    must_command(world, "build_road points=100,0;100,200");
    Views *views = views_new();
    Client client = open_client(views, (ViewMessage){0, 0, 200, 200, 1}, (InspectMessage){0});
    settle(views, world, &client);
    ReplicaCursor cursor = replica_rows(&client.replica, LAYER_junction);
    const JunctionRow *junction = replica_next(&cursor);
    cr_assert(junction && !replica_next(&cursor));
    must_command(world, "set_junction node=%d control=signals plan=10\tN\tS;10\tE\tW",
                 (int)junction->id);
    settle(views, world, &client);

    uint64_t revision = client.replica.revisions[LAYER_signal];
    for (int tick = 0; tick < 80; tick++) {
        run_ticks(world, 1);
        settle(views, world, &client);
        int approaches = 0, green = 0;
        cursor = replica_rows(&client.replica, LAYER_signal);
        for (const SignalRow *signal; (signal = replica_next(&cursor)); approaches++)
            green += signal->green;
        cr_assert(approaches == 4 && green == 2);
    }
    cr_assert_eq(client.replica.revisions[LAYER_signal] - revision, 4);
    close_client(&client);
    views_free(views);
    world_free(world);
}

Test(views, styles_are_mirrored_for_driving_on_the_left)
{
    World *world = town(100, 1, "traffic.drive_on_left=yes");
    Views *views = views_new();
    Client client = open_client(views, (ViewMessage){0}, (InspectMessage){0});
    settle(views, world, &client);
    const StyleRow *style = find_row(&client, LAYER_style, style_named(world, "bus_street"));
    cr_assert_lt(strstr(style->lanes, "bus up"), strstr(style->lanes, "bus down"));

    Style listed = {0}, written;
    Error error;
    ReplicaCursor lanes = replica_rows(&client.replica, LAYER_lane);
    for (const LaneRow *lane; (lane = replica_next(&lanes));) {
        if (lane->style == style->id)
            listed.items[listed.count++] =
                (StyleLane){(uint8_t)lane->kind, (int8_t)lane->direction, (uint16_t)lane->width_cm};
    }
    cr_assert(style_parse(style->lanes, &written, &error) && style_has_lanes_of(&listed, &written));
    close_client(&client);
    views_free(views);
    world_free(world);
}

Test(views, repeated_incidents_make_one_notice_which_fades)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0 name=Quay");
    incident_unreachable(world, (Point){50, 10});
    incident_unreachable(world, (Point){900, 900});
    incident_unreachable(world, (Point){60, 10});
    Views *views = views_new();
    Client client = open_client(views, (ViewMessage){0}, (InspectMessage){0});
    settle(views, world, &client);
    const IncidentRow *incident = find_row(&client, LAYER_incident, 3);
    cr_assert_str_eq(incident->text, "No way to a place on Quay, 2 times");
    cr_assert_eq(incident->at.items[0].x, 60);

    run_ticks(world, 1201);
    settle(views, world, &client);
    ReplicaCursor cursor = replica_rows(&client.replica, LAYER_incident);
    cr_assert_null(replica_next(&cursor));
    close_client(&client);
    views_free(views);
    world_free(world);
}

Test(views, a_rush_of_arrivals_is_spread_over_frames_and_holds_up_nobody)
{
    World *world = town(2000, 1, NULL);
    Views *views = views_new();
    const ViewMessage whole = {-2000, -2000, 2000, 2000, 4};
    Client regular =
        open_client(views, (ViewMessage){9000, 9000, 9100, 9100, 1}, (InspectMessage){0});
    settle(views, world, &regular);
    Viewer *rush[300];
    for (size_t i = 0; i < COUNT_OF(rush); i++) {
        rush[i] = viewer_open(views, 0);
        viewer_look(rush[i], &whole);
    }
    viewer_look(regular.viewer, &whole);

    size_t total = 0;
    Bytes frames = {0};
    do {
        views_update(views, world, &status);
        frames.count = 0;
        for (size_t i = 0; i < COUNT_OF(rush); i++)
            viewer_frame(rush[i], &frames);
        cr_assert_lt(frames.count, 5000000);
        total += frames.count;
        deliver(&regular);
        cr_assert_eq(replica_count(&regular.replica, LAYER_building), world->building.rows.count);
    } while (frames.count);
    cr_assert_gt(total, 10000000);

    vec_free(&frames);
    for (size_t i = 0; i < COUNT_OF(rush); i++)
        viewer_close(rush[i]);
    close_client(&regular);
    views_free(views);
    world_free(world);
}
