/* Parking fees and bans, and car parks. */
#include "world/parking.h"
#include "command/footprint.h"
#include "command/link_edit.h"
#include "sim/economy/economy.h"
#include "sim/land/premises.h"

/* Of the labour that paved it. */
#define DEMOLITION_SHARE 0.1
/* Along its street, and away from it. */
#define WIDTH_PER_DEPTH 1.5

static uint16_t fee_cents(double dollars)
{
    return (uint16_t)whole_cents(100 * dollars);
}

static bool check_has_money(const World *world, Outcome *outcome)
{
    return economy_of(world)->has_accounts ||
           error_set(&outcome->error, "without money there are no fees; set_kerb_parking and "
                                      "remove_car_park make parking scarcer");
}

/* Ends a summary that has named the place. `otherwise` is what holds with no fee. */
static bool accept_fee(Outcome *outcome, double dollars, const char *otherwise)
{
    uint16_t cents = fee_cents(dollars);
    return cents ? outcome_accept(outcome, "parking at %s an hour %s", sum_text(cents).text,
                                  outcome->summary)
                 : outcome_accept(outcome, "%s %s", otherwise, outcome->summary);
}

static bool accept_same_fee(Outcome *outcome, double dollars)
{
    uint16_t cents = fee_cents(dollars);
    return cents ? outcome_unchanged(outcome, "its fee is %s an hour already", sum_text(cents).text)
                 : outcome_unchanged(outcome, "it has no fee of its own already");
}

static uint32_t count_kerb_places(const World *world, const Selection *parts)
{
    double places = 0;
    FOR_EACH (part, parts)
        places += kerb_room(world, part->link) * part_length_m(part) /
                  most(world->link.length_m[part->link], 0.01);
    return (uint32_t)(places + 0.5);
}

static void set_fee(World *world, Row link, Leg forward, const void *command)
{
    (void)forward;
    world->link.parking_fee_cents[link] = fee_cents(((const SetParkingFeeCommand *)command)->fee);
}

bool check_set_parking_fee(const World *world, const SetParkingFeeCommand *command,
                           Outcome *outcome)
{
    if (!check_has_money(world, outcome))
        return false;
    Selection changed = link_edit_check(world, (LinkEdit){set_fee, command, false}, outcome);
    outcome->cost.labour_days = signs_labour_days(world, changed.count);
    describe_extent(outcome, outcome->selection);
    outcome_accept(outcome, "along %s", outcome->summary);
    bool any = changed.count > 0;
    vec_free(&changed);
    return any ? accept_fee(outcome, command->fee, "the district's parking fee")
               : accept_same_fee(outcome, command->fee);
}

void apply_set_parking_fee(const Scene *scene, const SetParkingFeeCommand *command)
{
    link_edit_apply(scene, (LinkEdit){set_fee, command, false});
}

bool check_set_district_parking(const World *world, const SetDistrictParkingCommand *command,
                                Outcome *outcome)
{
    if (!check_has_money(world, outcome))
        return false;
    if (world->district.parking_fee_cents[outcome->district] == fee_cents(command->fee))
        return accept_same_fee(outcome, command->fee);
    outcome_accept(outcome, "in %s", text_of(world, district, name, outcome->district));
    return accept_fee(outcome, command->fee, "free parking");
}

void apply_set_district_parking(const Scene *scene, const SetDistrictParkingCommand *command)
{
    scene->world->district.parking_fee_cents[scene->district] = fee_cents(command->fee);
}

static void set_ban(World *world, Row link, Leg forward, const void *command)
{
    (void)forward;
    world->link.no_parking[link] = !((const SetKerbParkingCommand *)command)->allowed;
}

bool check_set_kerb_parking(const World *world, const SetKerbParkingCommand *command,
                            Outcome *outcome)
{
    Selection changed = link_edit_check(world, (LinkEdit){set_ban, command, false}, outcome);
    outcome->cost.labour_days = signs_labour_days(world, changed.count);
    describe_extent(outcome, &changed);
    if (changed.count)
        outcome_accept(outcome, "%s along %s, which %s %u places",
                       command->allowed ? "parking" : "no parking", outcome->summary,
                       command->allowed ? "makes" : "takes away",
                       count_kerb_places(world, &changed));
    else
        outcome_unchanged(outcome, "parking is %s there already",
                          command->allowed ? "allowed" : "banned");
    vec_free(&changed);
    return true;
}

void apply_set_kerb_parking(const Scene *scene, const SetKerbParkingCommand *command)
{
    link_edit_apply(scene, (LinkEdit){set_ban, command, false});
}

static bool site_car_park(const World *world, const BuildCarParkCommand *command, Point corners[4],
                          Error *error)
{
    double depth_m =
        sqrt((double)command->places * world->rules->parking.m2_per_place / WIDTH_PER_DEPTH);
    return footprint_find(world, command->at.items[0], depth_m * WIDTH_PER_DEPTH, depth_m, corners,
                          error) &&
           (car_park_street(world, ring_centre((Points){corners, 4})) != NO_ROW ||
            error_set(error, "no road that the town's cars can reach is within %.0f m",
                      DOOR_REACH_M));
}

bool check_build_car_park(const World *world, const BuildCarParkCommand *command, Outcome *outcome)
{
    Point corners[4];
    if (!site_car_park(world, command, corners, &outcome->error))
        return false;
    outcome->cost = car_park_cost(world, (uint32_t)command->places);
    return outcome_accept(outcome, "a car park with %d places, on %.0f square metres",
                          (int)command->places, ring_area((Points){corners, 4}));
}

void apply_build_car_park(const Scene *scene, const BuildCarParkCommand *command)
{
    World *world = scene->world;
    Point corners[4];
    bool ok = site_car_park(world, command, corners, &(Error){""});
    assert(ok);
    Points outline = {corners, COUNT_OF(corners)};
    Row row = car_park_add(world, ring_centre(outline), outline, (uint32_t)command->places);
    char name[sizeof command->name];
    text_clean(name, sizeof name, command->name);
    world->car_park.name[row] = table_store_text(&world->car_park.rows, name);
}

bool check_set_car_park(const World *world, const SetCarParkCommand *command, Outcome *outcome)
{
    Row row = row_of(world, car_park, command->car_park);
    if (!check_has_money(world, outcome))
        return false;
    if (world->car_park.fee_cents[row] == fee_cents(command->fee))
        return accept_same_fee(outcome, command->fee);
    char *title = car_park_title(world, row);
    outcome_accept(outcome, "in %s", title);
    free(title);
    return accept_fee(outcome, command->fee, "its street's parking fee");
}

void apply_set_car_park(const Scene *scene, const SetCarParkCommand *command)
{
    World *world = scene->world;
    world->car_park.fee_cents[row_of(world, car_park, command->car_park)] = fee_cents(command->fee);
}

bool check_remove_car_park(const World *world, const RemoveCarParkCommand *command,
                           Outcome *outcome)
{
    Row row = row_of(world, car_park, command->car_park);
    uint32_t places = world->car_park.places[row];
    outcome->cost.labour_days = DEMOLITION_SHARE * car_park_cost(world, places).labour_days;
    char *title = car_park_title(world, row);
    outcome_accept(outcome, "%s, with %u of its %u places taken", title,
                   parking_taken(world, (Parking){PARKING_CAR_PARK, (Id)command->car_park}),
                   places);
    free(title);
    return true;
}

void apply_remove_car_park(const Scene *scene, const RemoveCarParkCommand *command)
{
    car_park_demolish(scene->world, row_of(scene->world, car_park, command->car_park));
}
