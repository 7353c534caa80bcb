#include "game/caretaker.h"
#include "command/authority.h"
#include "command/command.h"
#include "command/compose.h"
#include "command/deeds.h"
#include "command/precautions.h"
#include "command/remedies.h"
#include "command/remedy_finances.h"
#include "command/remedy_junctions.h"
#include "game/dealing.h"
#include "sim/economy/public_debt.h"
#include "sim/life/happiness.h"
#include "sim/receivership.h"
#include "world/budgets.h"
#include "world/course.h"
#include "world/crises.h"

enum {
    JAMS_TRIED = 6,
    PETITION_PATIENCE_YEARS = 2,
};

bool caretaker_governs(const World *world, Row district)
{
    return world->rules->caretaker.enabled && world->district.population[district] > 0 &&
           district_is_unattended(world, district);
}

bool caretaker_heeds(const World *world, Row petition)
{
    return world->petition.opened_day[petition] +
               PETITION_PATIENCE_YEARS * (uint32_t)world->rules->clock.days_per_year <=
           world_day(world);
}

static bool has_edited_roads_this_tick(const World *world)
{
    const DeedTable *deed = &world->deed;
    for (Row row = deed->rows.end; row-- > 0 && deed->tick[row] == world_tick(world);) {
        CommandKind kind = command_find(text_of(world, deed, command, row));
        if (kind != COMMAND_KINDS && command_info(kind)->flags & CMD_UNDO_ROADS &&
            deed_is_by(world, row, CARETAKER_NAME))
            return true;
    }
    return false;
}

bool caretaker_do(World *world, const Command *command)
{
    if (command_has(command, CMD_UNDO_ROADS) && has_edited_roads_this_tick(world))
        return false;
    Outcome outcome;
    return command_within_limits(command) &&
           command_perform(world, (Player){CARETAKER_NAME, ROLE_STEWARD}, command, &outcome);
}

static void restore_services(World *world, Row row)
{
    Command command;
    for (Service service = 0; service < SERVICES; service++) {
        if (budget_level(world, row, service) < 1)
            caretaker_do(world,
                         compose_budget(&command, row, service, budget_usual_percent(service)));
    }
    if (world->district.wear[row] > 0 && !debt_is_worrying(world, row) &&
        !caretaker_do(world, compose_repair(&command, row, 100)))
        caretaker_do(world, compose_repair(&command, row, 25));
}

static void take_precautions(World *world, Row district)
{
    if (crisis_announced(world) == CRISIS_OUTBREAK && !world->rules->relief.fights_outbreaks)
        return;
    bool due[DISTRICTS_MAX] = {0};
    precautions_due(world, due);
    Command command;
    if (due[district] && precaution_next(world, district, &command) &&
        caretaker_do(world, &command) && command.kind == COMMAND_borrow &&
        precaution_next(world, district, &command))
        caretaker_do(world, &command);
}

/* Such a district pays off its own debt, by a tax of its own. */
static bool is_in_arrears(const World *world, Row district)
{
    return district_is_insolvent(world, district) ||
           (receivership_days_left(world, district) && debt_is_worrying(world, district));
}

/* Its other districts all have one tax. It moves slowly, as raising it in a slump would deepen the
 * slump.
 */
static void balance_budget(World *world, Row row)
{
    const DistrictTable *district = &world->district;
    bool governed[DISTRICTS_MAX] = {0};
    FOR_ROWS (other, district)
        governed[other] = caretaker_governs(world, other) && !is_in_arrears(world, other);
    double percent = balancing_tax_percent(world, governed) - caretaker_tax_relief(world),
           reserve = treasury_reserve_cents(world, row);
    int tax = district->tax_percent[row];
    bool needlessly_high = tax >= HIGH_TAX_PERCENT && percent < HIGH_TAX_PERCENT;
    int step = fabs(percent - tax) > 8 || (needlessly_high && tax > HIGH_TAX_PERCENT + 1) ? 3 : 1;
    Command command;
    if (!governed[row])
        caretaker_do(world, compose_tax(&command, row, MOST_TAX_PERCENT));
    else if ((year_ends(world) || district->debt_cents[row] > 0) &&
             (needlessly_high || fabs(percent - tax) >= 2.5))
        caretaker_do(world, compose_tax(&command, row, tax + (percent > tax ? step : -step)));
    /* Its own districts share what they have. One that it only covers keeps to its own means. */
    FOR_ROWS (other, district) {
        double gap = district_surplus_cents(world, other) - district_surplus_cents(world, row);
        if (governed[other] && !district_has_steward(world, other) &&
            !district_has_steward(world, row) && !receivership_days_left(world, row) &&
            gap > reserve / 2) {
            GiveCommand *give = COMMAND_INIT(&command, give);
            give->district = district_id(other);
            give->to = district_id(row);
            /* Half of a wide gap is more than the giver holds, and would be refused. */
            give->amount = (int64_t)floor(least(gap, funds(world, TREASURY(other))) / 200);
            caretaker_do(world, &command);
        }
    }
    double held = (double)district->treasury_cents[row];
    if (held < 0)
        caretaker_do(world,
                     compose_loan(&command, row,
                                  least(100 - held, (double)debt_credit_left_cents(world, row))));
    else if (district->debt_cents[row] > 0 && held > reserve / 2 + 100)
        caretaker_do(world, compose_repayment(&command, row, held - reserve / 2));
}

/* What a player has lately set at a place, the caretaker leaves alone. */
static bool is_a_players_work(const World *world, Point at)
{
    FOR_ROWS (row, &world->deed) {
        if (point_distance(at, deed_site(world, row)) < 100 &&
            !deed_is_by(world, row, CARETAKER_NAME))
            return true;
    }
    return false;
}

static bool ease(World *world, const Road *road)
{
    const Junction *junction = &world->network.junctions.items[road->to];
    Point at = junction->at;
    Row district = district_at(world, at);
    Command remedy;
    if (!caretaker_governs(world, district) || is_a_players_work(world, at) ||
        !junction_remedy(world, junction->node, false, &remedy))
        return false;
    bool widens = remedy.kind == COMMAND_restyle_road;
    /* One bad hour is no ground for signals or a roundabout, which wait for a petition. */
    if (!widens && junction->control != CONTROL_STOP)
        return false;
    Row link = widens ? row_of(world, link, (Id)remedy.as.restyle_road.link)
                      : road_link_spot(world, road, road->length_m).link;
    char *street = text_format("%s", world->link.name[link].size ? text_of(world, link, name, link)
                                                                 : "a jammed road");
    bool eased = caretaker_do(world, &remedy);
    if (eased)
        news_tell(world, district, at, "The caretaker has %s %s",
                  widens ? "widened" : "taken the stop signs off", street);
    free(street);
    return eased;
}

static void ease_traffic(World *world)
{
    const CongestionTable *congestion = &world->congestion;
    Heap worst = {0};
    FOR_ROWS (row, congestion) {
        if (congestion->delay_ms[row] > JAM_MS)
            heap_push(&worst, DELAY_MAX_MS - congestion->delay_ms[row],
                      (uint32_t)congestion->road[row]);
    }
    for (int tried = 0; tried < JAMS_TRIED && worst.count; tried++) {
        uint32_t road = network_road(world, (Leg)heap_pop(&worst).value);
        if (road != NO_INDEX && ease(world, &world->network.roads.items[road]))
            break;
    }
    vec_free(&worst);
}

/* The remedies of these two kinds of petition are changes to a junction or a road into it. */
static void mend_junctions(World *world, Row district)
{
    const PetitionTable *petition = &world->petition;
    FOR_ROWS (row, petition) {
        if (petition->district[row] != district_id(district) ||
            (petition->kind[row] != CONCERN_DANGEROUS_JUNCTION &&
             petition->kind[row] != CONCERN_LONG_COMMUTE) ||
            !caretaker_heeds(world, row) ||
            is_a_players_work(world, (Point){petition->x_m[row], petition->y_m[row]}))
            continue;
        Command remedy;
        if (petition_remedy(world, row, &remedy))
            caretaker_do(world, &remedy);
    }
}

void caretaker_act(World *world, uint32_t step)
{
    if (step >= CARETAKER_STEPS || !world->rules->caretaker.enabled || !world->person.rows.count)
        return;
    uint32_t hour = world_minute(world) / 60;
    if (hour == 1 && step < world->district.rows.count && caretaker_governs(world, step)) {
        restore_services(world, step);
        balance_budget(world, step);
        caretaker_answer_shocks(world, step);
        caretaker_open_services(world, step);
        mend_junctions(world, step);
    }
    if (hour == 3 && step == 0)
        caretaker_propose_works(world);
    if (hour == 3 && step == 1)
        caretaker_review_lines(world);
    if (hour % 2 == 0 && step < world->district.rows.count && caretaker_governs(world, step))
        take_precautions(world, step);
    if (hour % 4 == 2 && step < BUILDING_KINDS)
        caretaker_zone(world, step);
    if (step == 0 && (hour == 8 || hour == 17) && year_ends(world))
        ease_traffic(world);
}
