#include "game/caretaker.h"
#include "command/authority.h"
#include "command/compose.h"
#include "command/deeds.h"
#include "command/remedies.h"
#include "sim/economy/economy.h"
#include "sim/life/happiness.h"
#include "sim/slice.h"
#include "world/course.h"

#define JAM_S 40.0
/* It mends a gap in its reserve over about this many days. */
#define MENDING_DAYS 20.0

enum {
    LEAST_TAX_PERCENT = 8,
    MOST_TAX_PERCENT = 50,
    JAMS_TRIED = 6,
    PETITION_PATIENCE_DAYS = 2,
};

bool caretaker_governs(const World *world, Row district)
{
    return world->rules->caretaker.enabled && world->district.population[district] > 0 &&
           district_is_unattended(world, district);
}

bool caretaker_heeds(const World *world, Row petition)
{
    return world->petition.opened_day[petition] + PETITION_PATIENCE_DAYS <= world_day(world);
}

bool caretaker_do(World *world, const Command *command)
{
    Outcome outcome;
    return command_within_limits(command) &&
           command_perform(world, (Player){CARETAKER_NAME, ROLE_STEWARD}, command, &outcome);
}

static void restore_services(World *world, Row row)
{
    const DistrictTable *district = &world->district;
    static const int usual[SERVICES] = {100, 70, 100};
    const uint8_t *const percents[SERVICES] = {district->schools_percent, district->care_percent,
                                               district->support_percent};
    Command command;
    for (Service service = 0; service < SERVICES; service++) {
        if (percents[service][row] < usual[service])
            caretaker_do(world, compose_budget(&command, row, service, usual[service]));
    }
}

/* What a district holds beyond its reserve and its debt. */
static double surplus_cents(const World *world, Row district)
{
    return (double)(world->district.treasury_cents[district] -
                    world->district.debt_cents[district]) -
           treasury_reserve_cents(world, district);
}

/* Its districts all have one tax. It moves slowly, as raising it in a slump would deepen the slump.
 */
static double common_tax_percent(const World *world)
{
    double outlay = 0, income = 1, surplus = 0, reserve = 0;
    FOR_ROWS (row, &world->district) {
        if (!caretaker_governs(world, row))
            continue;
        outlay += world->district.outlay_cents[row];
        income += world->district.income_cents[row];
        surplus += surplus_cents(world, row);
        reserve += treasury_reserve_cents(world, row);
    }
    /* It keeps below the tax that residents petition against, unless it is running out. */
    double percent = clamp(100 * (outlay - surplus / MENDING_DAYS) / income, LEAST_TAX_PERCENT,
                           surplus > -0.75 * reserve ? HIGH_TAX_PERCENT - 1 : MOST_TAX_PERCENT);
    return economy_of(world)->fair_tax_percent(world, percent);
}

static void balance_budget(World *world, Row row)
{
    const DistrictTable *district = &world->district;
    double percent = common_tax_percent(world), reserve = treasury_reserve_cents(world, row);
    int tax = district->tax_percent[row], step = fabs(percent - tax) > 8 ? 3 : 1;
    Command command;
    if (fabs(percent - tax) >= 2.5)
        caretaker_do(world, compose_tax(&command, row, tax + (percent > tax ? step : -step)));
    /* Its own districts share what they have. One that it only covers keeps to its own means. */
    FOR_ROWS (other, district) {
        double gap = surplus_cents(world, other) - surplus_cents(world, row);
        if (caretaker_governs(world, other) && !district_has_steward(world, other) &&
            !district_has_steward(world, row) && gap > reserve / 2) {
            GiveCommand *give = COMMAND_INIT(&command, give);
            give->district = district_id(other);
            give->to = district_id(row);
            give->amount = (int64_t)floor(gap / 200);
            caretaker_do(world, &command);
        }
    }
    double held = (double)district->treasury_cents[row];
    if (held < 0) {
        BorrowCommand *borrow = COMMAND_INIT(&command, borrow);
        borrow->district = district_id(row);
        borrow->amount = (int64_t)ceil(-held / 100);
        caretaker_do(world, &command);
    } else if (district->debt_cents[row] > 0 && held > reserve / 2 + 100) {
        RepayCommand *repay = COMMAND_INIT(&command, repay);
        repay->district = district_id(row);
        repay->amount = (int64_t)floor((held - reserve / 2) / 100);
        caretaker_do(world, &command);
    }
}

/* What a player has lately set at a place, the caretaker leaves alone. */
static bool is_a_players_work(const World *world, Point at)
{
    FOR_ROWS (row, &world->deed) {
        if (point_distance(at, (Point){world->deed.x_m[row], world->deed.y_m[row]}) < 100 &&
            !deed_is_by(world, row, CARETAKER_NAME))
            return true;
    }
    return false;
}

static bool ease(World *world, const Road *road)
{
    const Junction *junction = &world->network.junctions.items[road->to];
    Row link = road_link_spot(world, road, road->length_m).link,
        district = district_at(world, junction->at);
    Id id = world->link.rows.id[link], node = world->node.rows.id[junction->node];
    Point at = junction->at;
    bool narrow = road->lane_count == 1 && !world->link.oneway[link],
         stops = junction->control == CONTROL_STOP;
    if (!caretaker_governs(world, district) || is_a_players_work(world, at))
        return false;
    char *street = text_format("%s", world->link.name[link].size ? text_of(world, link, name, link)
                                                                 : "a jammed road");
    Command command;
    RestyleRoadCommand *restyle = COMMAND_INIT(&command, restyle_road);
    restyle->link = id;
    text_clean(restyle->style, sizeof restyle->style, "wide_street");
    bool widened = narrow && caretaker_do(world, &command);
    bool eased = widened ||
                 (stops && caretaker_do(world, compose_junction(&command, node, CONTROL_PRIORITY)));
    if (eased)
        news_tell(world, district, at, "The caretaker has %s %s",
                  widened ? "widened" : "taken the stop signs off", street);
    free(street);
    return eased;
}

static void ease_traffic(World *world)
{
    const CongestionTable *congestion = &world->congestion;
    Heap worst = {0};
    FOR_ROWS (row, congestion) {
        if (congestion->delay_ms[row] > JAM_S * 1000)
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

/* The remedies of these two kinds of petition are changes to a junction. */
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
        caretaker_open_services(world, step);
        mend_junctions(world, step);
    }
    /* A city looks for room for one kind in each step. */
    uint32_t kinds = slices_needed(world) > 1 ? 1 : BUILDING_KINDS;
    if (hour % 4 == 2 && step * kinds < BUILDING_KINDS)
        caretaker_zone(world, step * kinds, (step + 1) * kinds);
    if (step == 0 && (hour == 8 || hour == 17))
        ease_traffic(world);
}
