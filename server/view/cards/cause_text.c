/* Each link of a chain of causes, in words. */
#include "sim/economy/market.h"
#include "sim/economy/port.h"
#include "sim/economy/public_debt.h"
#include "sim/land/great_works.h"
#include "sim/land/lots.h"
#include "sim/transit/stop_sites.h"
#include "view/cards/card.h"
#include "world/budgets.h"
#include "world/roads.h"
#include "world/transit.h"
#include <string.h>

static const char *good_name(const World *world, Id good)
{
    return world->rules->good.items[good - 1].name;
}

/* Such as "08:15 today". The caller frees it. */
static char *time_text(const World *world, int64_t tick)
{
    int64_t day_ticks = world->world.day_ticks[0], since = tick - tick_today(world, 0);
    int64_t days_ago = since >= 0 ? 0 : (day_ticks - 1 - since) / day_ticks,
            minute = (since + days_ago * day_ticks) * 1440 / day_ticks;
    if (days_ago > 1)
        return text_format("%lld days ago", (long long)days_ago);
    return text_format("%02d:%02d %s", (int)(minute / 60), (int)(minute % 60),
                       days_ago ? "yesterday" : "today");
}

static void tell_stop(Text *text, const World *world, Reason reason, Row stop)
{
    text_append(text,
                reason == REASON_LINE_CUT        ? "There is no way to the stop at %s"
                : reason == REASON_SLOW_BOARDING ? "Riders take long to get on and off at %s"
                : reason == REASON_TRACK_BUSY
                    ? "Other trains are in the way before %s"
                    : "The way to %s takes longer than the timetable allows",
                stop_name(world, stop));
}

static void tell_junction(Text *text, const World *world, Reason reason, Row node)
{
    static const char *const controls[CONTROLS] = {"no signs", "stop signs", "signals",
                                                   "a mini-roundabout"};
    uint32_t junction = world->node.junction[node];
    char *name = junction_name(world, node);
    text_append(text,
                reason == REASON_NEAR_MISSES ? "Vehicles keep nearly colliding at %s"
                                             : "Traffic is held up at %s",
                name);
    text_append(text, ", which has %s",
                controls[junction == NO_INDEX ? CONTROL_PRIORITY
                                              : world->network.junctions.items[junction].control]);
    if (world->node.signal_plan[node].size)
        text_append(text, " set to %s", text_of(world, node, signal_plan, node));
    free(name);
}

static void tell_load(Text *text, const World *world, Row row)
{
    const ShipmentTable *shipment = &world->shipment;
    Row seller = find_of(world, company, shipment->seller[row]);
    if (is_round(world, row)) {
        text_append(text, "The van with their %s, from %s, had not come by supper",
                    good_name(world, shipment->good[row]),
                    shipment->cargo[row] == CARGO_RATIONS ? "the food store"
                    : seller == NO_ROW                    ? "the port"
                                                          : text_of(world, company, name, seller));
        return;
    }
    char *when = time_text(world, shipment->depart_tick[row]);
    text_append(text, "A lorry with %.0f %s %s %s at %s", shipment->amount[row],
                good_name(world, shipment->good[row]),
                shipment->depart_tick[row] > world_tick(world)
                    ? "leaves"
                    : "has been on the road since it left",
                seller == NO_ROW ? "the port" : text_of(world, company, name, seller), when);
    free(when);
}

static void tell_waiting(Text *text, const World *world, Row row)
{
    uint32_t ahead;
    why_queue_head(world, row, &ahead);
    const char *kind = enum_vehicle_kind.values[world->vehicle.kind[row]];
    char *since = time_text(world, world->vehicle.road_tick[row]);
    if (world->vehicle.motion[row] == MOTION_PARKED)
        text_append(text, "The %s has waited %.0f s for a gap in which to pull out, since %s", kind,
                    (double)(world_tick(world) - world->vehicle.road_tick[row]) * TICK_S, since);
    else
        text_append(text, "The %s has waited on one road since %s", kind, since);
    if (ahead)
        text_append(text, ", behind %u other%s", ahead, ahead == 1 ? "" : "s");
    free(since);
}

static void tell_company(Text *text, const World *world, Reason reason, Row row)
{
    const CompanyTable *company = &world->company;
    const ProcessRules *process = company_process(world, row);
    text_append(text, "%s ", text_of(world, company, name, row));
    if (reason == REASON_SOLD_OUT)
        text_append(text, "ran out of %s",
                    process->outputs.count ? good_name(world, process->outputs.items[0].good + 1)
                                           : "stock");
    else if (reason == REASON_NO_CASH)
        text_append(text, "is too deep in debt to order: it holds %s",
                    sum_text((double)company->cash_cents[row]).text);
    else if (reason == REASON_LOSSES)
        text_append(
            text, "sells too little to cover its costs%s",
            price_text(world, ": each day it loses ", (double)-company->profit_cents[row]).text);
    else if (reason == REASON_HIGH_PRICE)
        text_append(text, "asks %d%% of the usual price, as %s has set",
                    company->price_percent[row], text_of(world, company, player, row));
    else if (reason == REASON_LOW_PAY)
        text_append(text, "pays only %.0f%% of the going rate", 100 * company->pay[row]);
    else if (reason == REASON_UNDERCUT)
        text_append(text, "is a rival whose goods are better for the price");
    else if (reason == REASON_NO_CREDIT)
        text_append(text, "is full, and cannot borrow to grow: it owes %s",
                    sum_text((double)company->debt_cents[row]).text);
    else if (reason == REASON_LACKS_STAFF)
        text_append(text,
                    "has %u of the %u workers that it wants, and has found no more within reach",
                    company->staff[row], company->staff_wanted[row]);
    else
        text_append(text, reason == REASON_LAID_OFF ? "laid them off"
                                                    : "has more in store than it can sell");
}

static void tell_budget(Text *text, const World *world, Row district)
{
    static const char *const of[SERVICES] = {"the teachers needed", "each treatment",
                                             "the usual support", "the upkeep needed"};
    const char *before = " pays for ";
    text_append(text, "%s", text_of(world, district, name, district));
    for (Service service = 0; service < SERVICES; service++) {
        if (budget_level(world, district, service) < 1) {
            text_append(text, "%s%d%% of %s", before, *budget_of(world, district, service),
                        of[service]);
            before = ", and ";
        }
    }
}

static void tell_district(Text *text, const World *world, Reason reason, Row row)
{
    const DistrictTable *district = &world->district;
    const char *name = text_of(world, district, name, row);
    if (reason == REASON_TAX)
        text_append(text, "%s takes a tax of %d%%", name, district->tax_percent[row]);
    else if (reason == REASON_BUDGET)
        tell_budget(text, world, row);
    else if (reason == REASON_RUN_DOWN)
        text_append(text, "%s's works are %.0f%% run down, for want of upkeep", name,
                    100 * district->wear[row]);
    else if (reason == REASON_IN_DEBT)
        text_append(text, "%s owes %s against a credit of %s, and its running costs are %s a day",
                    name, sum_text((double)debt_owed_cents(world, row)).text,
                    sum_text((double)treasury_credit_cents(world, row)).text,
                    sum_text(district->outlay_cents[row]).text);
    else
        text_append(text, "%s cannot pay: its treasury stands at %s", name,
                    sum_text((double)district->treasury_cents[row]).text);
}

static void tell_building(Text *text, const World *world, Reason reason, Row row)
{
    Row company = find_of(world, company, world->building.company[row]);
    char *name = company == NO_ROW ? subject_name(world, SUBJECT_BUILDING, row)
                                   : subject_name(world, SUBJECT_COMPANY, company);
    text_append(text, "%s %s", name,
                reason == REASON_FAR_AWAY       ? "is far from their home"
                : world->building.region[row]   ? "is cut off from the town's roads"
                : world->building.stranded[row] ? "cannot be both reached and left by lorry"
                                                : "could not be reached");
    free(name);
}

static void tell_process(Text *text, const World *world, Reason reason, Row row)
{
    BuildingKind kind = world->rules->process.items[row].building;
    Words words = in_words(world->rules->process.items[row].name);
    const char *name = words.text;
    if (reason == REASON_LACKS_SKILL)
        text_append(text, "A new %s needs workers of level %d in its skills, and the town has %u",
                    name, world->rules->process.items[row].least_level,
                    world->process.skilled[row]);
    else if (reason == REASON_NO_FOUNDER)
        text_append(text, "Nobody is free to found a new %s", name);
    else if (reason == REASON_NO_LOCAL_PREMISES)
        text_append(text, "The district has no empty premises for a %s: %s %s", name,
                    zone_for(kind) ? "zone land for" : "build a",
                    zone_for(kind) ? enum_zone.values[zone_for(kind)]
                                   : enum_building_kind.values[kind]);
    else if (zone_for(kind))
        text_append(text, "A new %s has no premises: it needs land zoned for %s", name,
                    enum_zone.values[zone_for(kind)]);
    else
        text_append(text, "A new %s has no premises: a steward must build a %s", name,
                    enum_building_kind.values[kind]);
}

static const char *closed_port_text(const World *world)
{
    bool by_road = !world->world.port[0];
    if (port_main(world) == NO_ROW)
        return "The town has no port or gateway";
    if (!world->rules->port.open)
        return by_road ? "The gateways are closed by the town's rules"
                       : "The port is closed by the town's rules";
    if (world->world.crisis[0] == CRISIS_STRIKE)
        return by_road ? "A strike has shut the gateways" : "A strike has shut the port";
    return by_road ? "The gateways were closed" : "The port was closed";
}

static const char *plain_text(const World *world, Reason reason)
{
    static const char *const texts[REASONS] = {
        [REASON_NO_MONEY] = "Their household had run out of money",
        [REASON_BLIGHT] = "A blight has halved the harvest",
        [REASON_NOISE] = "Heavy traffic passes the door",
        [REASON_LOW_BOUNTY] =
            "The bounty has tempted no resident so far, and a larger one would sooner",
        [REASON_HOARDING] = "Food workers have joined the strike, and shoppers are hoarding",
        [REASON_INFLUX] = "Crowds of newcomers have arrived, room or no room",
        [REASON_FIRE] = "The building burnt down",
        [REASON_NO_VACANCY] = "No company had a vacancy when they last looked",
        [REASON_OUTSKILLED] = "Every vacancy within reach went to someone more skilled",
        [REASON_UNQUALIFIED] = "The vacancies that were left need a level of skill that they lack",
        [REASON_MINIMUM_WAGE] = "Their work would earn an employer far less than the minimum wage",
        [REASON_STILL_LOOKING] = "They have only begun to look",
        [REASON_EMPLOYER_CLOSED] = "Their employer has closed",
        [REASON_OWNER_CLOSED] = "Its owner gave it up",
        [REASON_OWNER_RETIRED] = "Its owner retired, and nobody took over",
        [REASON_NO_SCHOOL] = "The town had no school for their age when they last applied",
        [REASON_STOOD_EMPTY] = "It stood empty for years",
    };
    if (reason == REASON_NO_HOMES)
        return plots_await_building(world, NO_ROW, ZONE_HOMES)
                   ? "They have found no home with room, though some land is zoned for homes"
                   : "They have found no home with room: more land needs zoning for homes";
    if (reason == REASON_PORT_CLOSED)
        return closed_port_text(world);
    return texts[reason] ? texts[reason] : "";
}

static void tell(Text *text, const World *world, Cause cause, Row row)
{
    switch (cause.reason) {
    case REASON_SOLD_OUT:
    case REASON_NO_CASH:
    case REASON_LACKS_STAFF:
    case REASON_FEW_ORDERS:
    case REASON_LAID_OFF:
    case REASON_LOSSES:
    case REASON_UNDERCUT:
    case REASON_HIGH_PRICE:
    case REASON_LOW_PAY:
    case REASON_NO_CREDIT:
        tell_company(text, world, cause.reason, row);
        break;
    case REASON_RUN_DOWN:
    case REASON_IN_DEBT:
    case REASON_TAX:
    case REASON_BUDGET:
    case REASON_TREASURY_EMPTY:
        tell_district(text, world, cause.reason, row);
        break;
    case REASON_CUT_OFF:
    case REASON_NO_ROUTE:
    case REASON_FAR_AWAY:
        tell_building(text, world, cause.reason, row);
        break;
    case REASON_DIRT:
        text_append(text, "%s gives off smoke, dust and noise nearby",
                    text_of(world, company, name, row));
        break;
    case REASON_NO_LOCAL_PREMISES:
    case REASON_NO_PREMISES:
    case REASON_NO_FOUNDER:
    case REASON_LACKS_SKILL:
        tell_process(text, world, cause.reason, row);
        break;
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        tell_junction(text, world, cause.reason, row);
        break;
    case REASON_NO_COURSE:
    case REASON_NOT_TAUGHT:
    case REASON_WEAK_TEACHERS:
    case REASON_FEW_STUDENTS:
        tell_training(text, world, cause.reason, row);
        break;
    case REASON_FEW_RESIDENTS:
    case REASON_FEW_SKILLED:
    case REASON_INLAND:
    case REASON_NO_RAILWAY:
    case REASON_RIVAL_WORK:
    case REASON_UNFUNDED:
        work_tell_lack(text, world, cause.reason, row);
        break;
    case REASON_LINE_CUT:
    case REASON_TIGHT_TIMETABLE:
        tell_stop(text, world, cause.reason, call_stop(world, row));
        break;
    case REASON_SLOW_BOARDING:
    case REASON_TRACK_BUSY:
        tell_stop(text, world, cause.reason, row);
        break;
    case REASON_NO_DRIVERS:
        text_append(text, "%s has drivers for %.0f%% of its runs", text_of(world, line, name, row),
                    100 * world->line.staffed[row]);
        break;
    case REASON_NO_VEHICLE:
        text_append(text, "The vehicles of %s are not back in time for their next runs",
                    text_of(world, line, name, row));
        break;
    case REASON_ON_THE_ROAD:
        tell_load(text, world, row);
        break;
    case REASON_HIGH_RENT:
    case REASON_MORTGAGE:
    case REASON_LOW_INCOME:
        tell_housing(text, world, cause.reason, row);
        break;
    case REASON_INFECTED:
        tell_infection(text, world, row);
        break;
    case REASON_WAITING:
        tell_waiting(text, world, row);
        break;
    case REASON_NO_MAKER:
        text_append(text, "Nobody in town makes %s", good_name(world, cause.id));
        break;
    case REASON_BAD_HARVEST:
        text_append(text, "The harvest is bad this year: fields give %.0f%% of the usual",
                    100 * (1 + world->world.harvest_swing[0]));
        break;
    case REASON_WORLD_PRICE:
        text_append(text, "The world price of %s stands %.0f%% above the usual",
                    good_name(world, cause.id), 100 * world->good.world_swing[row]);
        break;
    case REASON_DEAR_INPUT:
        text_append(text, "Making it takes %s, which is harder to come by",
                    good_name(world, cause.id));
        break;
    case REASON_PORT_FULL:
        text_append(text, "The port had brought all the %s that it can in a day",
                    good_name(world, cause.id));
        break;
    case REASON_LACKS_SUPPLY:
        text_append(text, "Making it takes %s, which only the port can bring",
                    good_name(world, cause.id));
        break;
    case REASON_LACKS_INPUT:
        text_append(text, "%s has no %s", text_of(world, company, name, stock_company(world, row)),
                    good_name(world, world->stock.good[row]));
        break;
    case REASON_STAFF_ABSENT:
        text_append(text, "Workers such as %s come late or not at all",
                    text_of(world, person, name, row));
        break;
    case REASON_SCHOOL_FULL:
        text_append(text, "Every school is full, the nearest being %s with %u pupils",
                    text_of(world, school, name, row), world->school.pupils[row]);
        break;
    case REASON_NO_TEACHERS:
        text_append(text, "%s has teachers for only %u pupils", text_of(world, school, name, row),
                    world->school.places[row]);
        break;
    case REASON_OWN_LAND_FULL:
    case REASON_KERBS_FULL:
    case REASON_PARKING_FEE:
        tell_parking(text, world, cause.reason, row);
        break;
    case REASON_DEED:
        text_append(text, "%s used %s on day %u: %s", text_of(world, deed, player, row),
                    text_of(world, deed, command, row), world->deed.day[row],
                    text_of(world, deed, summary, row));
        break;
    default:
        text_append(text, "%s", plain_text(world, cause.reason));
        break;
    }
}

/* A cause that is about a row which no longer bears it out. */
static void tell_lapsed(Text *text, const World *world, Cause cause, Row row)
{
    switch (cause.reason) {
    case REASON_NO_MAKER:
        text_append(text, "Nobody in town made %s", good_name(world, cause.id));
        break;
    case REASON_LACKS_INPUT:
        text_append(text, "%s had no %s", text_of(world, company, name, stock_company(world, row)),
                    good_name(world, world->stock.good[row]));
        break;
    case REASON_NO_CASH:
    case REASON_LACKS_STAFF:
    case REASON_FEW_ORDERS:
        text_append(text, "%s was short of %s", text_of(world, company, name, row),
                    cause.reason == REASON_NO_CASH       ? "money"
                    : cause.reason == REASON_LACKS_STAFF ? "workers"
                                                         : "orders");
        break;
    case REASON_STAFF_ABSENT:
        text_append(text, "Workers such as %s were kept away", text_of(world, person, name, row));
        break;
    case REASON_BAD_HARVEST:
        text_append(text, "The harvest was bad");
        break;
    case REASON_BLIGHT:
        text_append(text, "A blight halved the harvest");
        break;
    case REASON_NO_PREMISES:
        text_append(text, "A new %s had no premises",
                    in_words(world->rules->process.items[row].name).text);
        break;
    case REASON_SCHOOL_FULL:
    case REASON_NO_TEACHERS:
        text_append(text, "%s had no place free", text_of(world, school, name, row));
        break;
    case REASON_RUN_DOWN:
        text_append(text, "%s was run down", text_of(world, district, name, row));
        break;
    case REASON_BUDGET:
    case REASON_TREASURY_EMPTY:
        text_append(text, "%s %s", text_of(world, district, name, row),
                    cause.reason == REASON_BUDGET ? "had cut its budget" : "could not pay");
        break;
    default:
        tell(text, world, cause, row);
        break;
    }
    text_append(text, ", but that has since changed");
}

char *cause_text(const World *world, Cause cause)
{
    Text text = {0};
    Row row;
    if (!why_row(world, cause, &row))
        text_append(&text, "%s",
                    cause.reason == REASON_ON_THE_ROAD ? "Its load has only just come"
                    : cause.reason == REASON_DEED      ? "The roads there were changed long ago"
                    : cause.reason == REASON_FIRE      ? plain_text(world, cause.reason)
                    : cause.reason == REASON_LAID_OFF
                        ? "Their employer laid them off, and has since closed"
                        : "What lay behind that is no longer there");
    else if (why_holds(world, cause))
        tell(&text, world, cause, row);
    else
        tell_lapsed(&text, world, cause, row);
    return text.items;
}
