/* The troubles of roads and of whoever is on them. */
#include "schema/users.h"
#include "sim/land/value.h"
#include "sim/travel/walking.h"
#include "view/cards/transit.h"
#include "world/closures.h"
#include "world/land.h"
#include "world/riders.h"
#include "world/roads.h"

/* More than this lost on a road is a jam, and more than this at a stop is a long wait. */
#define JAM_S 30.0
#define LONG_WAIT_S 300.0

static bool is_jammed(const Road *road)
{
    return road->delay_ms > JAM_S * 1000;
}

static void explain_closures(Card card, Row link)
{
    const World *world = card.world;
    FOR_ROWS (row, &world->closure) {
        if (world->closure.link[row] == world->link.rows.id[link] && world->closure.in_force[row])
            card_trouble(card, by_deed(world->closure.deed[row]), "It is closed to %s for now",
                         users_in_words(closure_at(world, row).users).text);
    }
}

void explain_cut_off(Card card, Row building)
{
    const World *world = card.world;
    const CutOffTable *cut_off = &world->cut_off;
    FOR_ROWS (row, cut_off) {
        if (cut_off->building[row] != world->building.rows.id[building])
            continue;
        uint8_t users = users_read(text_of(world, cut_off, users, row));
        /* No lorry calls at a home, and the chain of a firm that none can reach says so itself. */
        bool told = world->building.region[building] ||
                    (users == ACCESS_LORRY &&
                     (building_is_home(world, building) || world->building.stranded[building]));
        if (told)
            continue;
        char *title = building_title(world, building);
        card_trouble(card, by_deed(cut_off->deed[row]), "%s is cut off for %s", title,
                     users_in_words(users).text);
        free(title);
    }
}

void explain_link(Card card, Row link)
{
    explain_closures(card, link);
    const World *world = card.world;
    const Network *network = &world->network;
    if (!link_is_in_main_piece(world, link))
        card_trouble(card, NO_CAUSE, "It is cut off from the town's roads");
    if (world->link.step[link] == NO_INDEX)
        return;
    const Chain *chain = &network->chains.items[network->steps.items[world->link.step[link]].chain];
    for (size_t way = 0; way < COUNT_OF(chain->roads); way++) {
        const Road *road =
            chain->roads[way] == NO_INDEX ? NULL : &network->roads.items[chain->roads[way]];
        if (road && is_jammed(road))
            card_trouble(card, why_delayed_on(world, road), "Drivers lose %.0f s on it",
                         road->delay_ms / 1000.0);
    }
}

void explain_node(Card card, Row node)
{
    const World *world = card.world;
    const Network *network = &world->network;
    if (world->node.junction[node] == NO_INDEX)
        return;
    const Junction *junction = &network->junctions.items[world->node.junction[node]];
    const Road *worst = NULL;
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        const Road *road = junction_entry(network, junction, i);
        worst = !worst || road->delay_ms > worst->delay_ms ? road : worst;
    }
    if (worst && is_jammed(worst))
        card_trouble(card, why_delayed_on(world, worst), "Drivers lose up to %.0f s on the way in",
                     worst->delay_ms / 1000.0);
    Id id = world->node.rows.id[junction->node];
    FOR_ROWS (row, &world->junction_risk) {
        if (world->junction_risk.node[row] == id &&
            world->junction_risk.near_misses[row] >= DANGEROUS_NEAR_MISSES)
            card_trouble(card, (Cause){REASON_NEAR_MISSES, id}, "It is dangerous");
    }
}

void explain_vehicle(Card card, Row vehicle)
{
    const World *world = card.world;
    if (world->vehicle.run[vehicle])
        explain_cuts(card, run_line(world, row_of(world, run, world->vehicle.run[vehicle])));
    Cause cause = why_vehicle(world, vehicle);
    if (cause.reason)
        card_trouble(card, cause, "It is running late");
}

void explain_journey(Card card, Row person)
{
    const World *world = card.world;
    const char *name = text_of(world, person, name, person);
    Cause cause = why_vehicle(world, person_vehicle(world, person));
    if (cause.reason == REASON_WAITING)
        card_trouble(card, cause, "%s is stuck in traffic", name);
    double waited_s = (double)(world_tick(world) - world->person.since_tick[person]) * TICK_S;
    Row rider = rider_of(world, person);
    if (rider == NO_ROW || world->rider.stage[rider] != RIDER_AT_STOP || waited_s <= LONG_WAIT_S)
        return;
    card_trouble(card, NO_CAUSE, "%s has waited %.0f s at a stop", name, waited_s);
    Id call = world->rider.from_call[rider];
    explain_line(card, call_line(world, row_of(world, course_stop, call)));
}
