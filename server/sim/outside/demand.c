#include "sim/outside/demand.h"
#include "sim/economy/market.h"
#include "sim/economy/work.h"
#include "sim/outside/outsiders.h"
#include "sim/outside/through.h"
#include "sim/people/duty.h"

/* Commuters expect to cover the straight distance at this speed. */
#define COMMUTE_M_PER_S 10.0
/* The share of visitors who come to buy. The others call on someone. */
#define BUYERS 0.65
#define BUYING_MIN 60.0
#define CALLING_MIN 150.0

void gateways_open_day(World *world)
{
    GatewayTable *gateway = &world->gateway;
    FOR_ROWS (row, gateway)
        gateway->commuters[row] = gateway->visitors[row] = gateway->passing[row] =
            gateway->turned_away[row] = 0;
}

static void add_commuter(World *world, Row company, uint32_t number)
{
    Row place = company_building(world, company);
    uint64_t key = map_key(world->company.building[company], number);
    Luck home = luck_for(world_seed(world), "commuter's home", key, 0),
         today = luck_today(world, "commuter", key);
    Row gateway = gateway_draw(world, place, &home);
    if (gateway == NO_ROW)
        return;
    double spare = ticks_in(world, luck_between(&today, 0, world->rules->days.spare_minutes));
    double drive = point_distance(building_point(world, gateway_building(world, gateway)),
                                  building_point(world, place)) /
                   COMMUTE_M_PER_S / TICK_S;
    int64_t tick = tick_today(world, world->company.opens_min[company]) - (int64_t)(drive + spare);
    Row row = outsider_add(world, PURPOSE_WORK, gateway, place,
                           tick > world_tick(world) ? tick : world_tick(world) + (int64_t)spare);
    world->outsider.stay_ticks[row] = (uint32_t)(spare / 2);
}

static uint32_t commuters_due(const World *world, Row company)
{
    uint32_t commuters = world->company.commuters[company];
    if (!commuters)
        return 0;
    Luck luck = luck_today(world, "commuters due", world->company.building[company]);
    return (uint32_t)least(commuters * staff_share_today(world, company) + luck_share(&luck),
                           commuters);
}

void commuters_plan_day(World *world, Slice slice)
{
    FOR_SLICE (row, &world->company, slice) {
        for (uint32_t left = commuters_due(world, row); left > 0; left--)
            add_commuter(world, row, left);
    }
}

void commuters_credit_days_off(World *world, Slice slice)
{
    FOR_SLICE (row, &world->company, slice) {
        uint32_t off = world->company.commuters[row] - commuters_due(world, row);
        if (off)
            work_by_commuter(world, row, off);
    }
}

/* Of an even share, for one of so many equal parts of what a list covers. */
static double weight_of(const Rates *list, uint32_t part, uint32_t parts)
{
    double sum = 0;
    FOR_EACH (weight, list)
        sum += *weight;
    if (sum <= 0)
        return !list->count;
    return list->items[part * list->count / parts] * (double)list->count / sum;
}

/* This hour's share of the mean day's. */
static double share_now(const World *world, const Rates *by_hour, const Rates *by_weekday)
{
    return weight_of(by_hour, world_minute(world) / 60, 24) / 24 *
           (world_has_weekends(world) ? weight_of(by_weekday, world_weekday(world), DAYS_OF_WEEK)
                                      : 1);
}

static int64_t within_the_hour(const World *world, Luck *luck)
{
    return world_tick(world) + 1 + (int64_t)ticks_in(world, luck_between(luck, 0, 60));
}

static void add_through(World *world, const ThroughFlow *flow, VehicleKind kind, double share)
{
    Luck luck =
        luck_for(world_seed(world), kind == VEHICLE_CAR ? "through cars" : "through lorries",
                 map_key(world->gateway.rows.id[flow->from], world->gateway.rows.id[flow->to]),
                 (uint64_t)world_day(world) * 24 + world_minute(world) / 60);
    for (uint32_t left = (uint32_t)(flow->per_day * share + luck_share(&luck)); left > 0; left--) {
        Row row = outsider_add(world, PURPOSE_THROUGH, flow->from,
                               gateway_building(world, flow->to), within_the_hour(world, &luck));
        world->outsider.kind[row] = (uint8_t)kind;
    }
}

static void plan_through(World *world)
{
    const ThroughRules *rules = &world->rules->through;
    double scale = rules->scale * street_day_share(world);
    double cars = (1 - rules->lorries) *
                  share_now(world, &rules->cars_by_hour, &rules->cars_by_weekday),
           lorries = rules->lorries *
                     share_now(world, &rules->lorries_by_hour, &rules->lorries_by_weekday);
    ThroughFlows flows = through_flows(world);
    FOR_EACH (flow, &flows) {
        add_through(world, flow, VEHICLE_CAR, scale * cars);
        if (world->world.crisis[0] != CRISIS_STRIKE)
            add_through(world, flow, VEHICLE_LORRY, scale * lorries);
    }
    vec_free(&flows);
}

typedef struct {
    Market *market;
    double buyers_per_day;
    double cents[RULE_SECTIONS_MAX], all_cents; /* By good: how much buyers come for it. */
} Visitors;

/* Until residents have shopped beyond, visitors look at what people usually want. */
static void weigh_goods(const World *world, Visitors *visitors)
{
    for (int usual = 0; usual < 2 && visitors->all_cents <= 0; usual++) {
        FOR_ROWS (good, &world->good) {
            double amount = usual ? world->rules->good.items[good].wanted_per_day
                                  : world->good.demand_beyond[good];
            visitors->cents[good] =
                world->good.makers[good] ? amount * world->good.price_cents[good] : 0;
            visitors->all_cents += visitors->cents[good];
        }
    }
}

static Row draw_good(const World *world, const Visitors *visitors, Luck *luck)
{
    double cents = luck_share(luck) * visitors->all_cents;
    FOR_ROWS (good, &world->good) {
        if ((cents -= visitors->cents[good]) < 0)
            return good;
    }
    return NO_ROW;
}

/* They call at this home, or buy where those who live in it would. */
static void add_visitor(World *world, const Visitors *visitors, Row home, Luck *luck)
{
    Want want = {luck_chance(luck, BUYERS) ? draw_good(world, visitors, luck) : NO_ROW, home, false,
                 luck};
    Row stock = want.good == NO_ROW ? NO_ROW : market_pick(visitors->market, world, &want);
    Row place = stock == NO_ROW ? home : stock_building(world, stock);
    Row gateway = gateway_draw(world, place, luck);
    if (gateway == NO_ROW || !building_is_served(world, place))
        return;
    Row row = outsider_add(world, stock == NO_ROW ? PURPOSE_VISIT : PURPOSE_SHOPPING, gateway,
                           place, within_the_hour(world, luck));
    OutsiderTable *outsider = &world->outsider;
    outsider->stay_ticks[row] = (uint32_t)ticks_in(
        world, (stock == NO_ROW ? CALLING_MIN : BUYING_MIN) * luck_between(luck, 0.3, 1.7));
    if (stock == NO_ROW)
        return;
    double buyers = visitors->buyers_per_day * visitors->cents[want.good] / visitors->all_cents;
    outsider->good[row] = want.good + 1;
    amount_add(&outsider->amount[row], world->good.demand_beyond[want.good] *
                                           world->rules->outside.visitors_spending / buyers);
}

static void plan_visitors(World *world)
{
    const OutsideRules *rules = &world->rules->outside;
    double per_day = rules->visitors_per_day * beyond_openness(world) * world_optional_share(world);
    double each = per_day * share_now(world, &rules->visitors_by_hour, &rules->visitors_by_weekday);
    if (each <= 0)
        return;
    Visitors visitors = {.market = market_open(world),
                         .buyers_per_day = BUYERS * per_day * world->person.rows.count};
    weigh_goods(world, &visitors);
    Luck luck = luck_today(world, "visitors", world_minute(world) / 60);
    double due = luck_share(&luck);
    FOR_ROWS (home, &world->building) {
        due += each * world->building.residents[home];
        for (uint32_t left = (uint32_t)due; left > 0; left--)
            add_visitor(world, &visitors, home, &luck);
        due -= floor(due);
    }
    market_close(visitors.market);
}

void outsiders_plan_hour(World *world)
{
    /* Not in the hour's first tick, which a town's first hour does not have. */
    if (!world->gateway.rows.count || world_ticks_into_hour(world) != 1)
        return;
    plan_through(world);
    plan_visitors(world);
}
