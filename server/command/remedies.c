#include "command/remedies.h"
#include "base/maths.h"
#include "command/authority.h"
#include "command/compose.h"
#include "command/deeds.h"
#include "command/precautions.h"
#include "protocol/command_line.h"
#include "sim/causes.h"
#include "sim/economy/economy.h"
#include "sim/economy/food_store.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/upkeep.h"
#include "sim/land/value.h"
#include "sim/life/happiness.h"
#include "world/budgets.h"
#include "world/course.h"
#include "world/roads.h"
#include <string.h>

/* A park lies within this share of its reach from those who ask for it. */
#define PARK_NEARNESS 0.8
/* A tax mends a gap in the reserve over about this many days. */
#define MENDING_DAYS 20.0
/* The days of food to lay in for those who go hungry. */
#define RELIEF_DAYS 0.5
/* Widening this near to a junction counts as a change to it. */
#define APPROACH_M 100.0
/* The longest road that is suggested for a place that is cut off. */
#define JOIN_REACH_M 1000.0

enum {
    PARK_RINGS = 24,
    LEAST_TAX_PERCENT = 8,
    /* A changed junction is judged after a whole day's traffic. */
    TRIAL_DAYS = 2,
    SUPPORT_STEP_PERCENT = 25,
    MOST_SUPPORT_PERCENT = 200,
    /* Of the ends and junctions of a piece of road that is cut off. */
    JOINS_WEIGHED = 200,
    JOINS_TRIED = 8,
};

typedef struct {
    SiteSearch terms;
    Concern concern;
    Player steward;
    const char *offered; /* The remedy so far. */
} Request;

/* Whether the land and the roads allow it, whoever pays. */
static bool is_possible(const World *world, const Command *command)
{
    Outcome outcome;
    return command_within_limits(command) &&
           command_check(world, (Player){HOST_NAME, ROLE_HOST}, command, &outcome) &&
           !outcome.unchanged;
}

/* Whether it zones for this kind of building, or builds one. */
static bool provides(const Command *command, BuildingKind kind)
{
    return zone_for(kind)
               ? command->kind == COMMAND_zone && command->as.zone.use == (int)zone_for(kind)
               : command->kind == COMMAND_build_building &&
                     command->as.build_building.kind == (int)kind;
}

static bool read_offer(const Request *request, Command *remedy)
{
    return *request->offered && command_from_line(remedy, request->offered, &(Error){0});
}

static bool suggest_street(const World *world, const Request *request, Command *remedy)
{
    bool found = false;
    Streets streets = {0};
    find_streets(world, &request->terms, &streets);
    for (size_t i = 0; !found && i < streets.count; i++)
        found = is_possible(world, compose_street(remedy, &streets.items[i]));
    vec_free(&streets);
    return found;
}

static bool fits_a_park(const World *world, Row district, Point at)
{
    Command command;
    return district_at(world, at) == district &&
           !grid_nearest(&world->building_grid, at,
                         world->rules->building[BUILDING_PARK].depth_m / 2, NULL, NULL) &&
           !land_is(world, at, AREA_PARK) &&
           is_possible(world, compose_building(&command, at, BUILDING_PARK));
}

static bool find_park_within(const World *world, const SiteSearch *terms, double reach_m,
                             Point *found)
{
    if (find_lot(world, terms, BUILDING_PARK, found) &&
        point_distance(*found, terms->near) <= reach_m)
        return true;
    for (int ring = 1; ring <= PARK_RINGS; ring++) {
        for (int step = 0; step < 6 * ring; step++) {
            double angle = 2 * PI * step / (6 * ring);
            Point way = {maths_cos(angle), maths_sin(angle)};
            *found = point_round_cm(point_step(terms->near, way, reach_m * ring / PARK_RINGS));
            if (fits_a_park(world, terms->district, *found))
                return true;
        }
    }
    return false;
}

bool find_park_site(const World *world, const SiteSearch *terms, Point *found)
{
    return find_park_within(world, terms, PARK_NEARNESS * world->rules->land.park_reach_m, found);
}

/* Zoning for it, building it or, first, a street to put it on. */
static bool suggest_room(const World *world, const Request *request, BuildingKind kind,
                         Command *remedy)
{
    if (read_offer(request, remedy) &&
        (provides(remedy, kind) || remedy->kind == COMMAND_build_road) &&
        is_possible(world, remedy))
        return true;
    Point lot;
    if (kind == BUILDING_PARK ? find_park_site(world, &request->terms, &lot)
                              : find_lot(world, &request->terms, kind, &lot)) {
        if (zone_for(kind))
            compose_zone(remedy, (Point){rint(lot.x), rint(lot.y)}, zone_for(kind),
                         kind == BUILDING_HOUSE ? 50 : 24);
        else
            compose_building(remedy, lot, kind);
        if (is_possible(world, remedy))
            return true;
    }
    return suggest_street(world, request, remedy);
}

bool has_room_waiting(const World *world, Row district, Point near, BuildingKind kind)
{
    if (zone_for(kind))
        return plots_await_building(world, district, zone_for(kind));
    if (kind == BUILDING_PARK)
        return land_has_park_near(world, near);
    FOR_ROWS (row, &world->school) {
        Row company = row_of(world, company, world->school.company[row]);
        if (kind == BUILDING_SCHOOL && !world->school.places[row] &&
            world->company.opened_day[company] == world_day(world))
            return true;
    }
    return false;
}

static bool make_room(const World *world, const Request *request, BuildingKind kind,
                      Command *remedy)
{
    return !has_room_waiting(world, request->terms.district, request->terms.near, kind) &&
           suggest_room(world, request, kind, remedy);
}

/* That of the service which the petition is about or, failing that, the one that is cut most. */
static bool restore_budget(const World *world, Row district, Concern concern, Command *remedy)
{
    Service service = concern == CONCERN_NO_SCHOOL  ? SERVICE_SCHOOLS
                      : concern == CONCERN_RUN_DOWN ? SERVICE_UPKEEP
                                                    : SERVICE_SUPPORT;
    if (concern == CONCERN_SERVICES || budget_level(world, district, service) >= 1)
        service = budget_most_cut(world, district);
    return is_possible(world,
                       compose_budget(remedy, district, service, budget_usual_percent(service)));
}

/* As much as it can pay for, if that is worth doing. */
static bool repair_works(const World *world, Row district, Command *remedy)
{
    double share = economy_of(world)->affords(world, district, repair_cost(world, district));
    return is_possible(
        world, compose_repair(remedy, district, share < 0.25 ? 100 : (int)(100 * least(share, 1))));
}

static bool screen_with_park(const World *world, const Request *request, Row home, Command *remedy)
{
    SiteSearch terms = {request->terms.district, building_point(world, home), request->terms.luck};
    double reach_m = PARK_NEARNESS * world->rules->pollution.park_screen_m;
    IdList near = {0};
    grid_find(&world->building_grid, box_around(terms.near, reach_m / PARK_NEARNESS), &near);
    bool screened = false;
    FOR_EACH (id, &near) {
        Row row = row_of(world, building, *id);
        screened |=
            world->building.kind[row] == BUILDING_PARK &&
            point_distance(building_point(world, row), terms.near) <= reach_m / PARK_NEARNESS;
    }
    vec_free(&near);
    Point lot;
    return !screened && find_park_within(world, &terms, reach_m, &lot) &&
           is_possible(world, compose_building(remedy, lot, BUILDING_PARK));
}

/* Support is paid at midnight, so a rise is judged no sooner than the next day's shopping. */
static bool raise_support(const World *world, Row district, Command *remedy)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == district_id(district) && deed_stands(world, row) &&
            world->deed.day[row] + TRIAL_DAYS > world_day(world) &&
            strcmp(text_of(world, deed, command, row), "set_budget") == 0)
            return false;
    }
    double percent = least(world->district.support_percent[district] + SUPPORT_STEP_PERCENT,
                           MOST_SUPPORT_PERCENT);
    return !treasury_is_empty(world, district) &&
           is_possible(world, compose_budget(remedy, district, SERVICE_SUPPORT, (int)percent));
}

/* Enough to clear the overdraft and run for a day, as far as its credit goes. */
static bool refill_treasury(const World *world, Row district, Command *remedy)
{
    const DistrictTable *table = &world->district;
    double overdraft = (double)-table->treasury_cents[district],
           credit = (double)debt_credit_left_cents(world, district);
    return credit > overdraft &&
           is_possible(world,
                       compose_loan(remedy, district,
                                    least(overdraft + table->outlay_cents[district], credit)));
}

static bool rebuild_ruin(const World *world, Id building, Command *remedy)
{
    COMMAND_INIT(remedy, rebuild)->building = building;
    return is_possible(world, remedy);
}

static double distance_if_main(const void *context, Id id, Point from)
{
    const World *world = context;
    Row link = row_of(world, link, id), node = row_of(world, node, world->link.from_node[link]);
    Segment ends = link_segment(world, link);
    return world->graph.piece_of.items[node] == world->graph.main_piece
               ? least(point_distance(from, ends.a), point_distance(from, ends.b))
               : INFINITY;
}

/* Or the point itself, if there is none within reach. */
static Point nearest_main_node(const World *world, Point from)
{
    Id id = grid_nearest(&world->link_grid, from, JOIN_REACH_M, distance_if_main, world);
    if (!id)
        return from;
    Segment link = link_segment(world, row_of(world, link, id));
    return point_distance(from, link.a) < point_distance(from, link.b) ? link.a : link.b;
}

/* The shortest road that joins a building's piece of road to the town's. */
static bool reconnect(const World *world, Row building, Command *remedy)
{
    Row link = find_of(world, link, world->building.link[building]);
    if (!world->building.region[building] || link == NO_ROW)
        return false;
    const uint32_t *piece_of = world->graph.piece_of.items;
    uint32_t piece = piece_of[row_of(world, node, world->link.from_node[link])];
    Heap shortest = {0};
    int weighed = 0;
    FOR_ROWS (node, &world->node) {
        if (piece_of[node] != piece || graph_arms(&world->graph, node).count == 2 ||
            weighed++ >= JOINS_WEIGHED)
            continue;
        Point at = node_point(world, node);
        double length_m = point_distance(at, nearest_main_node(world, at));
        if (length_m > 0)
            heap_push(&shortest, (uint64_t)length_m, node);
    }
    bool found = false;
    for (int tried = 0; !found && tried < JOINS_TRIED && shortest.count; tried++) {
        Point from = node_point(world, heap_pop(&shortest).value);
        BuildRoadCommand *road = COMMAND_INIT(remedy, build_road);
        road->points.items[road->points.count++] = point_round_cm(from);
        road->points.items[road->points.count++] = point_round_cm(nearest_main_node(world, from));
        found = is_possible(world, remedy);
    }
    vec_free(&shortest);
    return found;
}

double district_surplus_cents(const World *world, Row district)
{
    return (double)(world->district.treasury_cents[district] -
                    world->district.debt_cents[district]) -
           treasury_reserve_cents(world, district);
}

double balancing_tax_percent(const World *world, const bool *districts)
{
    double outlay = 0, income = 1, surplus = 0, reserve = 0;
    FOR_ROWS (row, &world->district) {
        if (!districts[row])
            continue;
        outlay += world->district.outlay_cents[row];
        income += world->district.income_cents[row];
        surplus += district_surplus_cents(world, row);
        reserve += treasury_reserve_cents(world, row);
    }
    double percent = clamp(100 * (outlay - surplus / MENDING_DAYS) / income, LEAST_TAX_PERCENT,
                           surplus > -0.75 * reserve ? HIGH_TAX_PERCENT - 1 : MOST_TAX_PERCENT);
    return economy_of(world)->fair_tax_percent(world, percent);
}

/* Never one that residents would petition against, as that would be no answer. */
static bool fair_tax(const World *world, Row district, Command *remedy)
{
    bool own[DISTRICTS_MAX] = {0};
    own[district] = true;
    double percent = least(balancing_tax_percent(world, own), HIGH_TAX_PERCENT - 1);
    return is_possible(world, compose_tax(remedy, district, (int)round(percent)));
}

/* A tax that stops the debt from growing and then, if its services have stopped, a loan. */
static bool mend_finances(const World *world, Row district, Command *remedy)
{
    bool own[DISTRICTS_MAX] = {0};
    own[district] = true;
    double percent = district_is_insolvent(world, district)
                         ? MOST_TAX_PERCENT
                         : least(ceil(balancing_tax_percent(world, own)), HIGH_TAX_PERCENT - 1);
    if (percent > world->district.tax_percent[district] + 1)
        return is_possible(world, compose_tax(remedy, district, (int)percent));
    return world->district.treasury_cents[district] < 0 && refill_treasury(world, district, remedy);
}

static bool is_on_trial(const World *world, Row node, const char *command)
{
    Row deed = find_of(world, deed, why_deed_at(world, command, node).id);
    return deed != NO_ROW && world->deed.day[deed] + TRIAL_DAYS > world_day(world);
}

static bool was_widened_lately(const World *world, Row node)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.day[row] + TRIAL_DAYS > world_day(world) && deed_stands(world, row) &&
            strcmp(text_of(world, deed, command, row), "restyle_road") == 0 &&
            point_distance(deed_site(world, row), node_point(world, node)) < APPROACH_M)
            return true;
    }
    return false;
}

static bool was_rebuilt_lately(const World *world, Row node)
{
    return is_on_trial(world, node, "set_junction") || is_on_trial(world, node, "build_roundabout");
}

bool junction_is_on_trial(const World *world, Row node)
{
    return was_rebuilt_lately(world, node) || was_widened_lately(world, node);
}

/* Any jammed road into it that has one lane each way. */
static bool widen_approach(const World *world, uint32_t index, Command *remedy)
{
    const Network *network = &world->network;
    const Junction *junction = &network->junctions.items[index];
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        const Road *road = junction_entry(network, junction, i);
        Row link = road_link_spot(world, road, road->length_m).link;
        if (road->delay_ms <= JAM_MS || road->lane_count != 1 || world->link.oneway[link])
            continue;
        RestyleRoadCommand *restyle = COMMAND_INIT(remedy, restyle_road);
        restyle->link = world->link.rows.id[link];
        text_clean(restyle->style, sizeof restyle->style, "wide_street");
        if (is_possible(world, remedy))
            return true;
    }
    return false;
}

static bool try_control(const World *world, Id node, Control control, const char *plan,
                        Command *remedy)
{
    SetJunctionCommand *junction = COMMAND_INIT(remedy, set_junction);
    junction->node = node;
    junction->control = (int)control;
    text_clean(junction->plan, sizeof junction->plan, plan);
    return is_possible(world, remedy);
}

bool junction_remedy(const World *world, Row node, bool dangerous, Command *remedy)
{
    uint32_t junction = world->node.junction[node];
    Control control =
        junction == NO_INDEX ? CONTROL_PRIORITY : world->network.junctions.items[junction].control;
    Id id = world->node.rows.id[node];
    if (!dangerous && world->node.signal_plan[node].size)
        return try_control(world, id, CONTROL_SIGNALS, "default", remedy);
    if (was_rebuilt_lately(world, node))
        return false;
    if (dangerous)
        return control != CONTROL_SIGNALS &&
               try_control(world, id, control == CONTROL_STOP ? CONTROL_SIGNALS : CONTROL_STOP, "",
                           remedy);
    if (control == CONTROL_STOP)
        return try_control(world, id, CONTROL_PRIORITY, "", remedy);
    if (junction != NO_INDEX && widen_approach(world, junction, remedy))
        return true;
    if (was_widened_lately(world, node))
        return false;
    COMMAND_INIT(remedy, build_roundabout)->node = id;
    return is_possible(world, remedy) ||
           (control == CONTROL_PRIORITY && try_control(world, id, CONTROL_SIGNALS, "", remedy));
}

static bool remedy_for(const World *world, const Request *request, Cause cause, Command *remedy)
{
    Row row;
    if (!why_row(world, cause, &row) || !why_holds(world, cause))
        return false;
    switch (cause.reason) {
    case REASON_NO_PREMISES:
        return make_room(world, request, world->rules->process.items[row].building, remedy);
    case REASON_NO_SCHOOL:
    case REASON_SCHOOL_FULL:
        return make_room(world, request, BUILDING_SCHOOL, remedy);
    case REASON_NO_MONEY:
        return raise_support(world, request->terms.district, remedy);
    case REASON_TREASURY_EMPTY:
        return refill_treasury(world, row, remedy);
    case REASON_RUN_DOWN:
        return repair_works(world, row, remedy);
    case REASON_FIRE:
        return rebuild_ruin(world, cause.id, remedy);
    case REASON_CUT_OFF:
    case REASON_NO_ROUTE:
        return reconnect(world, row, remedy);
    case REASON_NO_HOMES:
    case REASON_HIGH_RENT:
        return make_room(world, request, BUILDING_HOUSE, remedy);
    case REASON_BUDGET:
        return restore_budget(world, row, request->concern, remedy);
    case REASON_TAX:
        return district_is_insolvent(world, row) ? mend_finances(world, row, remedy)
                                                 : fair_tax(world, row, remedy);
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        return junction_remedy(world, row, cause.reason == REASON_NEAR_MISSES, remedy);
    default:
        return false;
    }
}

bool premises_would_help(const World *world, Row person, Concern concern, BuildingKind kind)
{
    if (!world->demand.wanted[kind] || zone_for(kind) == ZONE_HOMES || concern > CONCERN_NO_WORK)
        return false;
    Id lacks = world->household.lacks[person_household(world, person)];
    FOR_EACH (process, &world->rules->process) {
        FOR_EACH (output, &process->outputs) {
            if (process->building == (int)kind && output->good + 1 == lacks)
                return true;
        }
    }
    return concern == CONCERN_NO_WORK;
}

/* A cause may lie over the border. */
static bool is_in_their_power(const World *world, const Request *request, const Command *remedy)
{
    Outcome outcome = {.player = request->steward.name, .role = request->steward.role};
    return authority_check(world, remedy, &outcome);
}

static bool remedy_for_speaker(const World *world, const Request *request, Row speaker,
                               Command *remedy)
{
    if (speaker == NO_ROW)
        return false;
    if (request->concern == CONCERN_POLLUTION)
        return screen_with_park(world, request, person_home(world, speaker), remedy);
    Why chain = why_chain_of_state(world, why_concern(world, speaker, request->concern));
    bool found = false;
    for (size_t i = chain.count; !found && i-- > 0;)
        found = remedy_for(world, request, chain.items[i], remedy) &&
                is_in_their_power(world, request, remedy);
    if (!found && request->concern == CONCERN_HUNGER)
        found =
            food_store_days(world, request->terms.district) < RELIEF_DAYS / 2 &&
            is_possible(world, compose_food_order(remedy, request->terms.district, RELIEF_DAYS));
    for (BuildingKind kind = 0; !found && kind < BUILDING_KINDS; kind++)
        found = premises_would_help(world, speaker, request->concern, kind) &&
                make_room(world, request, kind, remedy);
    return found;
}

Row petition_speaker(const World *world, Row row)
{
    const PetitionTable *petition = &world->petition;
    Concern concern = petition->kind[row];
    Row speaker = find_of(world, person, petition->speaker[row]);
    if (!petition->people[row] || (speaker != NO_ROW && is_aggrieved(world, speaker, concern)))
        return speaker;
    FOR_ROWS (person, &world->person) {
        if (world->person.grievances[person] & petition->flag[row] &&
            world->building.district[person_home(world, person)] == petition->district[row] &&
            is_aggrieved(world, person, concern))
            return person;
    }
    return NO_ROW;
}

Player petition_addressee(const World *world, Row petition)
{
    FOR_ROWS (row, &world->steward) {
        if (world->steward.district[row] == world->petition.district[petition])
            return (Player){text_of(world, steward, player, row), ROLE_STEWARD};
    }
    return (Player){HOST_NAME, ROLE_HOST};
}

bool petition_remedy(const World *world, Row row, Command *remedy)
{
    const PetitionTable *petition = &world->petition;
    Concern concern = petition->kind[row];
    Row district = district_row(petition->district[row]);
    Luck luck = !concern_flag(concern)
                    ? luck_today(world, "guide", map_key(district, concern))
                    : luck_today(world, "remedy", map_key(district_id(district), concern));
    Request request = {{district, {petition->x_m[row], petition->y_m[row]}, &luck},
                       concern,
                       petition_addressee(world, row),
                       text_of(world, petition, remedy, row)};
    switch (concern) {
    case CONCERN_FIRST_DISTRICT:
        command_init(remedy, COMMAND_take_district);
        return true;
    case CONCERN_FIRST_ROAD:
        return (read_offer(&request, remedy) && remedy->kind == COMMAND_build_road &&
                is_possible(world, remedy)) ||
               suggest_street(world, &request, remedy);
    case CONCERN_FIRST_ZONE:
        return suggest_room(world, &request, BUILDING_HOUSE, remedy);
    case CONCERN_DEBT:
        return mend_finances(world, district, remedy);
    case CONCERN_FORECAST:
        return precaution_next(world, district, remedy);
    case CONCERN_NO_PARK:
        return make_room(world, &request, BUILDING_PARK, remedy);
    default:
        return remedy_for_speaker(world, &request, petition_speaker(world, row), remedy);
    }
}

/* A zone is given in whole metres, and says what it is for even if that is the default. */
static char *remedy_line(const Command *remedy)
{
    bool is_zone = remedy->kind == COMMAND_zone;
    return command_to_line(remedy, is_zone ? 0 : 2, is_zone);
}

bool remedy_is_read(const World *world, Row row)
{
    return !world->petition.flag[row] || !world->rules->caretaker.enabled ||
           district_has_steward(world, district_row(world->petition.district[row]));
}

void remedy_update(World *world, Row row)
{
    PetitionTable *petition = &world->petition;
    Command remedy;
    char *text = remedy_is_read(world, row) && petition_remedy(world, row, &remedy)
                     ? remedy_line(&remedy)
                     : NULL;
    if (strcmp(text ? text : "", text_of(world, petition, remedy, row)) != 0)
        petition->remedy[row] = table_store_text(&petition->rows, text);
    free(text);
}

void remedies_recheck(World *world, Row district)
{
    FOR_ROWS (row, &world->petition) {
        if (world->petition.remedy[row].size ||
            district_row(world->petition.district[row]) == district)
            remedy_update(world, row);
    }
}

void remedies_follow(World *world, const Command *command, const Outcome *outcome)
{
    if (command_has(command, CMD_RENEWS_REMEDIES)) {
        FOR_ROWS (row, &world->petition)
            remedy_update(world, row);
    } else if (command_has(command, CMD_DEED)) {
        remedies_recheck(world, outcome->district);
    }
}
