/* What a steward could do about a petition. */
#include "command/guides.h"
#include "common/text.h"
#include "game/orders.h"
#include "game/petitions.h"
#include "sim/economy/treasury.h"
#include "sim/land/survey.h"
#include "sim/people/happiness.h"

static char *restore_budget(const World *world, Row district, Concern concern)
{
    return text_format("set_budget district=%u service=%s percent=100", district + 1,
                       concern == CONCERN_NO_SCHOOL ||
                               world->district.support_percent[district] >= 100
                           ? "schools"
                           : "support");
}

static char *fair_tax(const World *world, Row district)
{
    double percent = has_money(world) ? 100 * world->district.outlay_cents[district] /
                                                most(world->district.income_cents[district], 1) +
                                            3
                                      : world->rules->district.tax_percent;
    return text_format("set_tax district=%u percent=%.0f", district + 1,
                       clamp(percent, 10, HIGH_TAX_PERCENT - 1));
}

static char *mend_junction(const World *world, Row node, bool dangerous)
{
    uint32_t junction = world->node.junction[node];
    Control control =
        junction == NO_INDEX ? CONTROL_PRIORITY : world->network.junctions.items[junction].control;
    Id id = world->node.rows.id[node];
    if (dangerous)
        return control == CONTROL_SIGNALS
                   ? NULL
                   : text_format("set_junction node=%u control=%s", id,
                                 control == CONTROL_STOP ? "signals" : "stop");
    if (world->node.signal_plan[node].size)
        return text_format("set_junction node=%u control=signals", id);
    if (control == CONTROL_STOP)
        return text_format("set_junction node=%u control=priority", id);
    char *roundabout = text_format("build_roundabout node=%u", id);
    if (order_is_possible(world, roundabout))
        return roundabout;
    free(roundabout);
    return control == CONTROL_PRIORITY ? text_format("set_junction node=%u control=signals", id)
                                       : NULL;
}

static char *remedy_for(const World *world, const Quest *quest, Concern concern, Cause cause)
{
    Row row;
    if (!why_row(world, cause, &row))
        return NULL;
    switch (cause.reason) {
    case REASON_NO_PREMISES:
        return suggest_room(world, quest, world->rules->process.items[row].building);
    case REASON_NO_SCHOOL:
    case REASON_SCHOOL_FULL:
        return suggest_room(world, quest, BUILDING_SCHOOL);
    case REASON_NO_HOMES:
        return suggest_room(world, quest, BUILDING_HOUSE);
    case REASON_BUDGET:
        return restore_budget(world, row, concern);
    case REASON_TAX:
        return fair_tax(world, row);
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        return mend_junction(world, row, cause.reason == REASON_NEAR_MISSES);
    default:
        return NULL;
    }
}

char *petition_remedy(const World *world, Row row)
{
    const PetitionTable *petition = &world->petition;
    Concern concern = petition->kind[row];
    Luck luck = luck_for(world_seed(world), "remedy", map_key(petition->district[row], concern),
                         world_day(world));
    Quest quest = {petition->district[row] - 1, {petition->x_m[row], petition->y_m[row]}, &luck};
    if (concern == CONCERN_NO_PARK)
        return suggest_room(world, &quest, BUILDING_PARK);

    Row speaker = find_of(world, person, petition->speaker[row]);
    if (speaker == NO_ROW)
        return NULL;
    Why chain = why_chain_of_state(world, why_concern(world, speaker, concern));
    char *remedy = NULL;
    for (size_t i = chain.count; !remedy && i-- > 0;)
        remedy = remedy_for(world, &quest, concern, chain.items[i]);
    for (BuildingKind kind = BUILDING_SHOP;
         !remedy && concern == CONCERN_NO_WORK && kind < BUILDING_KINDS; kind++)
        remedy = world->demand.wanted[kind] ? suggest_room(world, &quest, kind) : NULL;
    return remedy;
}
