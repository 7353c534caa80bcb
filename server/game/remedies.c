/* What a steward could do about a petition. */
#include "common/text.h"
#include "game/orders.h"
#include "game/petitions.h"
#include "game/survey.h"
#include "sim/economy/treasury.h"
#include "sim/people/happiness.h"
#include "world/roads.h"

static char *lay_a_street(const World *world, const Quest *quest)
{
    Streets streets = {0};
    survey_streets(world, quest, &streets);
    const Point *at = streets.count ? streets.items[0].points : NULL;
    char *command = at ? text_format("build_road points=%.2f,%.2f;%.2f,%.2f;%.2f,%.2f", at[0].x,
                                     at[0].y, at[1].x, at[1].y, at[2].x, at[2].y)
                       : NULL;
    vec_free(&streets);
    return command;
}

/* Zoning for it or building it; or first, a street to put it on. */
static char *provide(const World *world, const Quest *quest, BuildingKind kind)
{
    Point lot;
    if (!survey_lot(world, quest, kind, &lot) ||
        (kind == BUILDING_PARK &&
         point_distance(lot, quest->near) > 0.8 * world->rules->land.park_reach_m))
        return lay_a_street(world, quest);
    if (zone_for(kind))
        return text_format("zone points=%.0f,%.0f use=%s radius_m=%d", lot.x, lot.y,
                           enum_zone.values[zone_for(kind)], kind == BUILDING_HOUSE ? 50 : 24);
    return text_format("build_building at=%.2f,%.2f kind=%s", lot.x, lot.y,
                       enum_building_kind.values[kind]);
}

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
        return provide(world, quest, world->rules->process.items[row].building);
    case REASON_NO_SCHOOL:
    case REASON_SCHOOL_FULL:
        return provide(world, quest, BUILDING_SCHOOL);
    case REASON_NO_HOMES:
        return provide(world, quest, BUILDING_HOUSE);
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
    if (concern == CONCERN_FIRST_DISTRICT)
        return text_format("take_district");
    if (concern == CONCERN_FIRST_ROAD)
        return lay_a_street(world, &quest);
    if (concern == CONCERN_FIRST_ZONE || concern == CONCERN_NO_PARK)
        return provide(world, &quest, concern == CONCERN_NO_PARK ? BUILDING_PARK : BUILDING_HOUSE);

    Why chain = why_chain(
        world, why_concern(world, row_of(world, person, petition->speaker[row]), concern));
    char *remedy = NULL;
    for (size_t i = chain.count; !remedy && i-- > 0;)
        remedy = remedy_for(world, &quest, concern, chain.items[i]);
    for (BuildingKind kind = BUILDING_SHOP;
         !remedy && concern == CONCERN_NO_WORK && kind < BUILDING_KINDS; kind++)
        remedy = world->demand.wanted[kind] ? provide(world, &quest, kind) : NULL;
    return remedy;
}
