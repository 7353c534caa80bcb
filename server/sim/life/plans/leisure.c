#include "sim/life/plans/leisure.h"
#include "sim/disease/confinement.h"
#include "sim/life/plans/escorts.h"
#include "sim/people/acquaintances.h"
#include "sim/people/duty.h"
#include "sim/people/skims.h"

/* The share of outings that are to a park. The rest are to something that is paid for. */
#define OUTDOORS 0.6
/* How much likelier a visit is to one of the family than to one friend. */
#define KIN_DRAW 3.0
/* How long after work or school someone is ready for a visitor. */
#define READY_MIN 45.0

bool building_stands_for_park(const World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    return kind == BUILDING_PARK || kind == BUILDING_SHED || building_is_home(world, building);
}

static double distance_to_park_door(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row row = row_of(world, building, id);
    return building_stands_for_park(world, row) && world->building.link[row]
               ? point_distance(from, building_point(world, row))
               : INFINITY;
}

static void offer_mapped_parks(Destinations *parks, const World *world)
{
    FOR_ROWS (area, &world->area) {
        if (world->area.kind[area] != AREA_PARK)
            continue;
        Box box = ring_box(area_outline(world, area));
        Point middle = {(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
        double across_m = point_distance(box.min, box.max);
        Id door = grid_nearest(&world->building_grid, middle, across_m / 2 + DOOR_REACH_M,
                               distance_to_park_door, world);
        if (door)
            destinations_offer(parks, world,
                               (Destination){row_of(world, building, door), .draw = across_m});
    }
}

static void offer_beyond(Destinations *places, const World *world, const PlacesBeyond *beyond)
{
    double in_town = 0;
    FOR_EACH (node, &places->within)
        in_town += node->place.draw;
    FOR_EACH (place, beyond)
        destinations_offer(
            places, world,
            (Destination){place->building, place->beyond_m, .draw = place->draw * in_town});
}

/* Each draws by its breadth. */
Leisure leisure_open(const World *world)
{
    Leisure leisure = {.beyond = places_beyond(world)};
    FOR_ROWS (row, &world->building) {
        BuildingKind kind = world->building.kind[row];
        bool is_hall = kind == BUILDING_SCHOOL || kind == BUILDING_UNIVERSITY ||
                       (kind == BUILDING_CIVIC && !world->building.company[row]);
        if ((kind == BUILDING_PARK || is_hall) && building_is_open(world, row) &&
            shutdown_of(world, world->building.rows.id[row]) == NO_ROW)
            destinations_offer(is_hall ? &leisure.halls : &leisure.parks, world,
                               (Destination){row, .draw = sqrt(2 * world->building.area_m2[row])});
    }
    offer_mapped_parks(&leisure.parks, world);
    offer_beyond(&leisure.parks, world, &leisure.beyond);
    offer_beyond(&leisure.halls, world, &leisure.beyond);
    return leisure;
}

void leisure_close(Leisure *leisure)
{
    destinations_free(&leisure->parks);
    destinations_free(&leisure->halls);
    vec_free(&leisure->beyond);
}

static void go(Days *days, Day *day, Target target, double earliest, Luck *luck)
{
    const World *world = days->world;
    if (target.building == days->home.building ||
        (target.beyond_m && !is_adult(world, day->person)))
        return;
    size_t at = days_add_stop(days, day, target, earliest, luck);
    if (at != SIZE_MAX)
        escort_arrange(days, day, at, luck);
}

static void go_to_one_of(Destinations *places, Days *days, Day *day, Luck *luck)
{
    const Destination *place =
        destinations_choose(places, days->world, days->home.building,
                            days->world->rules->days.leisure_reach_minutes, luck);
    if (place)
        go(days, day, (Target){PURPOSE_LEISURE, place->building, .beyond_m = place->beyond_m}, 0,
           luck);
}

/* One of those who might be visited, drawn as they are met. */
typedef struct {
    const Days *days;
    Luck *luck;
    double draws, pulls;
    Target target;
} HostDraw;

static void weigh(HostDraw *hosts, Target target, double draw)
{
    const Days *days = hosts->days;
    const World *world = days->world;
    double way_m = skim_distance_m(world, building_point(world, days->home.building),
                                   building_point(world, target.building));
    double pull = draw * draw_left(expected_minutes(world, way_m, target.beyond_m),
                                   world->rules->days.visit_reach_minutes);
    hosts->pulls += pull;
    if (luck_share(hosts->luck) * hosts->pulls < pull)
        hosts->target = target;
}

static void weigh_all(HostDraw *hosts, Acquaintances people, double draw)
{
    const World *world = hosts->days->world;
    const uint32_t *region = world->building.region;
    FOR_EACH (host, &people) {
        Row home = person_home(world, *host);
        if (is_confined(world, *host) || region[home] != region[hosts->days->home.building])
            continue;
        hosts->draws += draw;
        weigh(hosts, (Target){PURPOSE_VISIT, home, 0, world->person.rows.id[*host]}, draw);
    }
}

static void visit_someone(const Leisure *leisure, Days *days, Day *day, Luck *luck)
{
    const World *world = days->world;
    HostDraw hosts = {days, .luck = luck};
    weigh_all(&hosts, person_kin(world, day->person), KIN_DRAW);
    weigh_all(&hosts, person_friends(world, day->person), 1);
    FOR_EACH (place, &leisure->beyond) {
        if (is_adult(world, day->person))
            weigh(&hosts, (Target){PURPOSE_VISIT, place->building, .beyond_m = place->beyond_m},
                  place->draw * hosts.draws);
    }
    if (hosts.target.purpose != PURPOSE_VISIT)
        return;
    Row host = find_of(world, person, hosts.target.host);
    Duty duty = host == NO_ROW || has_day_off(world, host) ? (Duty){0} : person_duty(world, host);
    go(days, day, hosts.target, duty.building ? duty.end_min + READY_MIN : 0, luck);
}

void leisure_plan(Leisure *leisure, Days *days, Day *day)
{
    const World *world = days->world;
    const Rules *rules = world->rules;
    if (!day->goes_out || is_young_child(world, day->person))
        return;
    double share =
        world_optional_share(world) * (world_is_weekend(world) ? rules->week.weekend_leisure : 1);
    Luck luck = person_luck(world, day->person, "leisure");
    bool outing = luck_chance(&luck, share * rules->life.outings_per_day * OUTDOORS);
    bool sport = luck_chance(&luck, share * (is_adult(world, day->person)
                                                 ? rules->days.sport_per_day
                                                 : rules->days.child_sport_per_day));
    bool visit = luck_chance(&luck, share * rules->days.visits_per_day);
    if (sport)
        go_to_one_of(&leisure->halls, days, day, &luck);
    if (visit)
        visit_someone(leisure, days, day, &luck);
    if (outing)
        go_to_one_of(&leisure->parks, days, day, &luck);
}
