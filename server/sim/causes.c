#include "sim/causes.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/economy/line_books.h"
#include "sim/economy/port.h"
#include "sim/life/happiness.h"
#include "sim/life/schedule.h"
#include "sim/people/schools.h"
#include "sim/travel/walking.h"
#include "world/budgets.h"
#include "world/crises.h"
#include "world/disease.h"
#include "world/roads.h"
#include <string.h>

/* A vehicle that has stood this long is in a jam, not just at a light. */
#define STUCK_S 60.0
/* Of the limit: not even a slow driver goes slower on an open road. */
#define USUAL_PACE 0.8
#define SAME_JUNCTION_M 40.0

enum {
    QUEUE_MAX = 400
};

/* By its route, as its caches are empty after a load. */
static const Road *road_under(const World *world, Row vehicle)
{
    Leg key = vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]];
    return &world->network.roads.items[network_road(world, key)];
}

static bool is_stuck(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    double here_s = (double)(world_tick(world) - vehicle->road_tick[row]) * TICK_S;
    if (vehicle->motion[row] == MOTION_PARKED)
        return !vehicle->doors_tick[row] && here_s > STUCK_S;
    double usual_m_per_s =
        USUAL_PACE * least(road_under(world, row)->limit_m_per_s,
                           world->rules->vehicle[vehicle->kind[row]].top_kmh / 3.6);
    return vehicle->stopped_ticks[row] * TICK_S > STUCK_S ||
           here_s - vehicle->offset_m[row] / usual_m_per_s > 2 * STUCK_S;
}

Cause why_vehicle(const World *world, Row vehicle)
{
    if (vehicle == NO_ROW)
        return NO_CAUSE;
    if (is_stuck(world, vehicle))
        return (Cause){REASON_WAITING, world->vehicle.rows.id[vehicle]};
    return world->vehicle.delay_node[vehicle]
               ? (Cause){REASON_DELAYED_AT, world->vehicle.delay_node[vehicle]}
               : NO_CAUSE;
}

static Cause infection_cause(const World *world, int64_t illness)
{
    Row row = infection_of(world, illness);
    return row == NO_ROW ? NO_CAUSE : (Cause){REASON_INFECTED, world->infection.rows.id[row]};
}

Cause why_illness(const World *world, Row person)
{
    return infection_cause(world, world->person.illness[person]);
}

static Cause commute_cause(const World *world, Row person)
{
    Cause now = schedule_is_commuting(world, person)
                    ? why_vehicle(world, person_vehicle(world, person))
                    : NO_CAUSE;
    if (now.reason)
        return now;
    if (world->person.delay_node[person])
        return (Cause){REASON_DELAYED_AT, world->person.delay_node[person]};
    return (Cause){REASON_FAR_AWAY, person_duty(world, person).building};
}

/* A child whose school has just closed has yet to apply to another. */
static Cause school_cause(const World *world, Row child)
{
    SchoolLevel level = school_level_sought(world, child);
    FOR_ROWS (row, &world->school) {
        if (world->school.level[row] == level)
            return cause_of(&world->person, child);
    }
    return (Cause){REASON_NO_SCHOOL, 0};
}

/* What keeps a district from paying in full for a service, or NO_CAUSE. */
static Cause behind_service(const World *world, Row district, bool is_cut)
{
    Reason reason = treasury_is_empty(world, district)                       ? REASON_TREASURY_EMPTY
                    : is_cut                                                 ? REASON_BUDGET
                    : economy_of(world)->services_share(world, district) < 1 ? REASON_TAX
                                                                             : REASON_NONE;
    return (Cause){reason, reason ? district_id(district) : 0};
}

/* Their own district's doing, or else that of their school's. */
static Cause services_cause(const World *world, Row person)
{
    Row district = building_district(world, person_home(world, person)),
        school = find_of(world, school, world->person.school[person]);
    Cause cause = behind_service(world, district, budget_most_cut(world, district) != SERVICES);
    return cause.reason || school == NO_ROW ? cause : cause_of(&world->school, school);
}

Cause why_polluted(const World *world, Row building)
{
    return world->building.dirt[building] > world->building.noise[building]
               ? (Cause){REASON_DIRT, (Id)world->building.polluter[building]}
               : (Cause){REASON_NOISE, world->building.rows.id[building]};
}

Cause why_concern(const World *world, Row person, Concern concern)
{
    Row home = person_home(world, person);
    switch (concern) {
    case CONCERN_HUNGER:
    case CONCERN_EMPTY_SHELVES:
    case CONCERN_NO_CARE:
        return cause_of(&world->household, person_household(world, person));
    case CONCERN_NO_WORK:
        return cause_of(&world->person, person);
    case CONCERN_NO_SCHOOL:
        return school_cause(world, person);
    case CONCERN_CUT_OFF:
        return world->building.region[home] ? (Cause){REASON_CUT_OFF, world->person.home[person]}
                                            : cause_of(&world->person, person);
    case CONCERN_LONG_COMMUTE:
        return commute_cause(world, person);
    case CONCERN_HIGH_TAX:
        return (Cause){REASON_TAX, world->building.district[home]};
    case CONCERN_CROWDING:
        return (Cause){REASON_NO_HOMES, 0};
    case CONCERN_DANGEROUS_JUNCTION:
        return (Cause){REASON_NEAR_MISSES, world->building.danger[home]};
    case CONCERN_POLLUTION:
        return why_polluted(world, home);
    case CONCERN_RUN_DOWN:
        return (Cause){REASON_RUN_DOWN, world->building.district[home]};
    case CONCERN_SERVICES:
        return services_cause(world, person);
    default:
        return NO_CAUSE;
    }
}

Row why_lorry(const World *world, Id shipment)
{
    FOR_ROWS (row, &world->vehicle) {
        if (shipment && world->vehicle.shipment[row] == shipment)
            return row;
    }
    return NO_ROW;
}

Row why_queue_head(const World *world, Row vehicle, uint32_t *ahead)
{
    for (*ahead = 0; *ahead < QUEUE_MAX; ++*ahead) {
        Row next = find_of(world, vehicle, world->vehicle.blocker[vehicle]);
        if (next == NO_ROW || !world->vehicle.stopped_ticks[next])
            break;
        vehicle = next;
    }
    return vehicle;
}

Cause why_delayed_on(const World *world, const Road *road)
{
    return (Cause){REASON_DELAYED_AT,
                   world->node.rows.id[world->network.junctions.items[road->to].node]};
}

static Cause junction_ahead(const World *world, Row vehicle)
{
    uint32_t ahead;
    const Road *road = road_under(world, why_queue_head(world, vehicle, &ahead));
    /* Traffic that flows can leave no gap to pull out into, and then no junction is to blame. */
    return world->vehicle.motion[vehicle] == MOTION_PARKED && !road->delay_ms
               ? NO_CAUSE
               : why_delayed_on(world, road);
}

static bool stands_as(const World *world, Row deed, const char *command)
{
    return world->deed.state[deed] <= DEED_PAID &&
           strcmp(text_of(world, deed, command, deed), command) == 0;
}

Cause why_deed_in(const World *world, const char *command, Row district)
{
    Cause found = NO_CAUSE;
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district_id(district) && stands_as(world, row, command))
            found = (Cause){REASON_DEED, world->deed.rows.id[row]};
    }
    return found;
}

Cause why_deed_near(const World *world, const char *command, Point near, double reach_m)
{
    const DeedTable *deed = &world->deed;
    Cause found = NO_CAUSE;
    FOR_ROWS (row, deed) {
        if (point_distance(near, (Point){deed->x_m[row], deed->y_m[row]}) < reach_m &&
            stands_as(world, row, command))
            found = (Cause){REASON_DEED, deed->rows.id[row]};
    }
    return found;
}

Cause why_deed_at(const World *world, const char *command, Row node)
{
    return why_deed_near(world, command, node_point(world, node), SAME_JUNCTION_M);
}

static Cause behind_poverty(const World *world, Row household)
{
    Row district = building_district(world, household_home(world, household));
    Reason reason = treasury_is_empty(world, district)                ? REASON_TREASURY_EMPTY
                    : world->district.support_percent[district] < 100 ? REASON_BUDGET
                    : world->district.tax_percent[district] >= HIGH_TAX_PERCENT ? REASON_TAX
                                                                                : REASON_NONE;
    return (Cause){reason, reason ? district_id(district) : 0};
}

/* Its district's doing, or else why one of it has no work. */
static Cause behind_low_income(const World *world, Row household)
{
    Cause cause = behind_poverty(world, household);
    FOR_ROWS (row, &world->person) {
        if (!cause.reason && world->person.household[row] == world->household.rows.id[household] &&
            is_jobless(world, row))
            cause = cause_of(&world->person, row);
    }
    return cause;
}

static Cause behind_good(const World *world, Row good)
{
    if (world->good.reason[good])
        return cause_of(&world->good, good);
    return port_building(world) == NO_ROW && port_sells(world, good)
               ? (Cause){REASON_PORT_CLOSED, 0}
               : NO_CAUSE;
}

static double price_for_quality(const World *world, Row company)
{
    uint32_t good = company_process(world, company)->outputs.items[0].good;
    return world->stock.price_cents[stock_of(world, company, good)] /
           world->company.quality[company];
}

/* The larger rival whose goods are cheapest for their quality, if they are cheaper than its own. */
static Cause best_rival(const World *world, Row own)
{
    const CompanyTable *company = &world->company;
    Row best = own;
    FOR_ROWS (row, company) {
        if (company->process[row] == company->process[own] && !company->school[row] &&
            company->custom[row] > company->custom[own] &&
            company_head(world, row) != company_head(world, own) &&
            price_for_quality(world, row) < price_for_quality(world, best))
            best = row;
    }
    return best == own ? NO_CAUSE : (Cause){REASON_UNDERCUT, company->rows.id[best]};
}

static Cause behind_few_orders(const World *world, Row company)
{
    return world->company.price_percent[company] > 100
               ? (Cause){REASON_HIGH_PRICE, world->company.rows.id[company]}
               : best_rival(world, company);
}

static Cause behind_losses(const World *world, Row company)
{
    Cause own = cause_of(&world->company, company);
    return why_holds(world, own) ? own : behind_few_orders(world, company);
}

static Cause behind_no_drivers(const World *world, Row line)
{
    Account owner = line_account(world, line);
    Row operator= find_of(world, company, world->line.operator[line]);
    if (owner.kind == ACCOUNT_TREASURY && treasury_is_empty(world, owner.row))
        return (Cause){REASON_TREASURY_EMPTY, district_id(owner.row)};
    return operator== NO_ROW || world->company
        .reason[operator] == REASON_FEW_ORDERS ? NO_CAUSE : cause_of(&world->company, operator);
}

/* What lies behind a cause, or NO_CAUSE at the end of the chain, where one that has lapsed is. */
static Cause why_next(const World *world, Cause cause)
{
    Row row;
    if (!why_row(world, cause, &row) || !why_holds(world, cause))
        return NO_CAUSE;
    switch (cause.reason) {
    case REASON_NO_MONEY:
        return behind_poverty(world, row);
    case REASON_OWN_LAND_FULL:
    case REASON_KERBS_FULL:
    case REASON_PARKING_FEE:
        return why_parking_next(world, cause.reason, row);
    case REASON_MORTGAGE:
        return (Cause){REASON_LOW_INCOME, cause.id};
    case REASON_LOW_INCOME:
        return behind_low_income(world, row);
    case REASON_SOLD_OUT:
        if (hoard_days(world) > 0 && company_makes_food(world, row))
            return (Cause){REASON_HOARDING, 0};
        return world->company.reason[row] == REASON_FEW_ORDERS ? NO_CAUSE
                                                               : cause_of(&world->company, row);
    case REASON_LOSSES:
        return behind_losses(world, row);
    case REASON_FEW_ORDERS:
        return behind_few_orders(world, row);
    case REASON_HIGH_PRICE:
        return best_rival(world, row);
    case REASON_LACKS_STAFF:
        return world->company.pay[row] < 1 ? (Cause){REASON_LOW_PAY, cause.id} : NO_CAUSE;
    case REASON_LAID_OFF:
        return world->company.reason[row] == REASON_LACKS_STAFF ||
                       world->company.reason[row] == REASON_STAFF_ABSENT
                   ? NO_CAUSE
                   : cause_of(&world->company, row);
    case REASON_NO_MAKER:
        return behind_good(world, row);
    case REASON_DEAR_INPUT:
        return why_dear(world, row);
    case REASON_LACKS_SUPPLY:
        return port_building(world) == NO_ROW ? (Cause){REASON_PORT_CLOSED, 0} : NO_CAUSE;
    case REASON_CUT_OFF:
    case REASON_NO_ROUTE:
        return world->building.cut_by[row] ? (Cause){REASON_DEED, (Id)world->building.cut_by[row]}
                                           : NO_CAUSE;
    case REASON_LACKS_INPUT:
        return cause_of(&world->stock, row);
    case REASON_ON_THE_ROAD:
        return why_vehicle(world, why_lorry(world, cause.id));
    case REASON_INFECTED:
        return infection_cause(world, world->infection.source_illness[row]);
    case REASON_STAFF_ABSENT:
        if (has_reached(world, row, ILLNESS_IN_BED))
            return why_illness(world, row);
        return world->person.reason[row] ? cause_of(&world->person, row)
                                         : commute_cause(world, row);
    case REASON_LACKS_SKILL:
        return why_unskilled(world, row);
    case REASON_WEAK_TEACHERS:
    case REASON_NO_TEACHERS:
        return cause_of(&world->school, row);
    case REASON_BUDGET:
        return why_deed_in(world, "set_budget", row);
    case REASON_HOARDING:
        return (Cause){REASON_PORT_CLOSED, 0};
    case REASON_NO_HOMES:
        return (Cause){world->world.crisis[0] == CRISIS_INFLUX ? REASON_INFLUX : REASON_NONE, 0};
    case REASON_RUN_DOWN:
        return behind_service(world, row, budget_level(world, row, SERVICE_UPKEEP) < 1);
    case REASON_IN_DEBT:
    case REASON_TREASURY_EMPTY:
        return (Cause){REASON_TAX, cause.id};
    case REASON_TAX:
        return why_deed_in(world, "set_tax", row);
    case REASON_NO_DRIVERS:
        return behind_no_drivers(world, row);
    case REASON_WAITING:
        return junction_ahead(world, row);
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        return why_deed_at(world, "set_junction", row);
    default:
        return NO_CAUSE;
    }
}

Why why_chain(const World *world, Cause cause)
{
    Why chain = {0};
    while (cause.reason && chain.count < CHAIN_MAX) {
        /* Companies can be waiting for one another. */
        FOR_EACH (earlier, &chain) {
            if (earlier->reason == cause.reason && earlier->id == cause.id)
                return chain;
        }
        chain.items[chain.count++] = cause;
        cause = why_next(world, cause);
    }
    return chain;
}

Why why_chain_of_state(const World *world, Cause first)
{
    Why chain = why_chain(world, first);
    for (size_t i = 0; i < chain.count; i++) {
        TableId table = why_table(chain.items[i].reason);
        if (table != TABLES && table_info(table)->kind != TABLE_STATE)
            chain.count = i;
    }
    return chain;
}
