#include "sim/economy/line_books.h"
#include "sim/economy/companies.h"
#include "sim/economy/economy.h"
#include "sim/transit/drivers.h"
#include "sim/transit/timetable.h"
#include "world/week.h"

Account line_account(const World *world, Row line)
{
    Row owner = world->line.player[line].size
                    ? entrepreneur_named(world, text_of(world, line, player, line))
                    : NO_ROW;
    return owner != NO_ROW ? WALLET(owner) : TREASURY(district_at(world, line_point(world, line)));
}

int64_t line_take_fare(World *world, Row line, Account rider)
{
    int64_t cents =
        pay(world, rider, line_account(world, line), world->line.fare_cents[line], MONEY_FARES);
    cents_add(&world->line.fares_today_cents[line], cents);
    return cents;
}

static void spend(World *world, Row line, Account to, double cents)
{
    cents_add(&world->line.costs_today_cents[line],
              pay(world, line_account(world, line), to, whole_cents(cents), MONEY_TRANSIT));
}

static double wear_cents(const World *world, TransitMode mode, double km)
{
    return km * world->rules->transit[mode].cost_per_km * 100 * world->world.wage_cents[0] /
           first_wage_cents(world);
}

double line_expected_cents(const World *world, TransitMode mode, double hours, double km)
{
    const LinesRules *rules = &world->rules->lines;
    double drivers = hours / rules->shift_hours * rules->outside_pay * world->world.wage_cents[0];
    return (drivers + wear_cents(world, mode, km)) * world->world.day_ticks[0] / TRUE_DAY_TICKS;
}

static void record_day(World *world, Row row)
{
    LineTable *line = &world->line;
    LineDayTable *day = &world->line_day;
    Row added = table_add(&day->rows);
    day->day[added] = world_day(world);
    day->line[added] = line->rows.id[row];
    day->boardings[added] = line->riders[row] = line->boardings_today[row];
    day->runs[added] = line->runs[row] = line->runs_today[row];
    day->dropped[added] = line->dropped_today[row];
    day->calls[added] = line->calls_today[row];
    day->punctual[added] = line->punctual_today[row];
    day->hours[added] = line->hours_today[row];
    day->km[added] = line->km_today[row];
    day->fares_cents[added] = line->fares_cents[row] = line->fares_today_cents[row];
    day->costs_cents[added] = line->costs_cents[row] = line->costs_today_cents[row];
    bool lost = (double)line->fares_cents[row] <
                world->rules->lines.least_cover * (double)line->costs_cents[row];
    line->losing_days[row] = lost ? (uint32_t)least(line->losing_days[row] + 1.0, INT32_MAX) : 0;
    if (line->calls_today[row])
        line->punctuality[row] =
            least((double)line->punctual_today[row] / line->calls_today[row], 1);
    if (!line->dropped_today[row] && line->punctual_today[row] == line->calls_today[row])
        set_cause(line, row, NO_CAUSE);
    line->boardings_today[row] = line->runs_today[row] = line->dropped_today[row] = 0;
    line->calls_today[row] = line->punctual_today[row] = 0;
    line->hours_today[row] = line->km_today[row] = 0;
    line->fares_today_cents[row] = line->costs_today_cents[row] = 0;
}

/* By row of line, for tomorrow's timetable. The caller frees them. */
static double *shifts_needed(const World *world)
{
    const LinesRules *rules = &world->rules->lines;
    double *shifts = memory_new(world->line.rows.end, sizeof *shifts);
    uint32_t *runs = timetable_count(world, world_day(world) + 1);
    FOR_ROWS (course, &world->course) {
        double run_s = rules->ready_s + world->course_stop.leave_s[course_last_call(world, course)];
        shifts[course_line(world, course)] += runs[course] * run_s / 3600 / rules->shift_hours *
                                              world->world.day_ticks[0] / TRUE_DAY_TICKS;
    }
    free(runs);
    return shifts;
}

/* Takes the same share of each operator's stock, and returns the shifts that it got. */
static double hire_locally(World *world, Row line, const Rows *stocks, double shifts,
                           double on_offer)
{
    double got = 0, largest = 0;
    FOR_EACH (stock, stocks) {
        double taken = stock_sell(world, *stock, shifts * world->stock.amount[*stock] / on_offer);
        spend(world, line, TILL(stock_company(world, *stock)),
              taken * world->stock.price_cents[*stock]);
        if (taken > largest)
            world->line.operator[line] = world->stock.company[*stock];
        largest = most(largest, taken);
        got += taken;
    }
    return got;
}

typedef struct {
    Row good;
    Rows stocks; /* Each operator's. */
    double *shifts;
    double shifts_left; /* What the lines that have yet to hire need. */
} Hiring;

static bool can_pay(const World *world, Account owner)
{
    return owner.kind == ACCOUNT_TREASURY ? !treasury_is_empty(world, owner.row)
                                          : funds(world, owner) > 0;
}

/* A shortage falls on all lines alike. */
static void hire(World *world, Hiring *hiring, Row row)
{
    LineTable *line = &world->line;
    const LinesRules *rules = &world->rules->lines;
    double needed = hiring->shifts[row], on_offer = 0;
    FOR_EACH (stock, &hiring->stocks)
        on_offer += world->stock.amount[*stock];
    double share = least(on_offer / most(hiring->shifts_left, CRUMB), 1);
    hiring->shifts_left -= needed;
    line->operator[row] = 0;
    line->staffed[row] = needed < CRUMB;
    if (needed < CRUMB || !can_pay(world, line_account(world, row)))
        return;
    double local =
        on_offer > CRUMB ? hire_locally(world, row, &hiring->stocks, needed * share, on_offer) : 0;
    double lacking = local < needed - CRUMB ? 1 - local / needed : 0;
    if (hiring->good != NO_ROW)
        good_want_in_vain(world, hiring->good, lacking * needed);
    line->outside_share[row] =
        least(lacking, hiring->stocks.count ? line->outside_share[row] + rules->outside_rise : 1);
    line->staffed[row] = 1 - (lacking - line->outside_share[row]);
    spend(world, row, OUTSIDE,
          line->outside_share[row] * needed * rules->outside_pay * world->world.wage_cents[0]);
}

static void hire_all(World *world)
{
    Hiring hiring = {NO_ROW, .shifts = shifts_needed(world)};
    FOR_ROWS (good, &world->good)
        hiring.good = world->rules->good.items[good].driving ? good : hiring.good;
    Map operators = {0};
    FOR_ROWS (company, &world->company) {
        if (hiring.good == NO_ROW || !company_makes(world, company, hiring.good))
            continue;
        vec_push(&hiring.stocks, stock_of(world, company, hiring.good));
        map_add(&operators, world->company.rows.id[company]);
    }
    FOR_ROWS (line, &world->line)
        hiring.shifts_left += hiring.shifts[line];
    FOR_ROWS (line, &world->line)
        hire(world, &hiring, line);
    drivers_roster(world, &operators);
    map_free(&operators);
    vec_free(&hiring.stocks);
    free(hiring.shifts);
}

void lines_close_day(World *world)
{
    if (!world->line.rows.count && !world->driver.rows.count)
        return;
    /* Where nobody lives, there is nobody to drive or to pay, and lines are run from outside. */
    bool lived_in = world->person.rows.count > 0;
    FOR_ROWS (line, &world->line) {
        if (lived_in)
            spend(world, line, OUTSIDE,
                  wear_cents(world, world->line.mode[line], world->line.km_today[line]));
        else
            world->line.staffed[line] = world->line.outside_share[line] = 1;
        record_day(world, line);
    }
    if (lived_in)
        hire_all(world);
}
