#include "sim/economy/planning.h"
#include "sim/economy/commuters.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/harvest.h"
#include "sim/economy/methods.h"
#include "sim/economy/pay.h"
#include "sim/economy/pricing.h"
#include "sim/people/census.h"
#include "sim/people/person.h"
#include "world/disease.h"

/* How far expectations move towards a day's orders, and how much of a gap in stock a day mends. */
#define LEARNING 0.2
#define RESTOCKING 0.07
/* A company with this much custom is halfway to a large one's caution. A small one that sells out
 * makes far more, and charges little more. */
#define CAUTIOUS_FROM_SHIFTS 8.0
#define BOLD_RESTOCKING 0.3
#define MARKUP_SWING 0.2
#define LEAST_MARKUP 1.06
#define PRICE_FOLLOWING_PER_YEAR 0.5
#define CUSTOM_MEMORY_PER_YEAR 0.3
#define LEAST_ATTENDANCE 0.5

static void share_unmet_demand(World *world, const Market *market, Row good)
{
    const Rows *makers = &market->makers[good];
    double renown = 0;
    FOR_EACH (stock, makers) {
        if (building_is_served(world, stock_building(world, *stock)))
            renown += company_renown(world, stock_company(world, *stock));
    }
    double lost = world->good.unmet[good] + world->good.imported[good];
    FOR_EACH (stock, makers) {
        if (building_is_served(world, stock_building(world, *stock)))
            amount_add(&world->stock.ordered[*stock],
                       lost * company_renown(world, stock_company(world, *stock)) / renown);
    }
}

void goods_count_makers(World *world)
{
    FOR_ROWS (good, &world->good)
        world->good.makers[good] = 0;
    FOR_ROWS (row, &world->company) {
        FOR_EACH (output, &company_process(world, row)->outputs)
            world->good.makers[output->good]++;
    }
}

void goods_close_day(World *world)
{
    GoodTable *good = &world->good;
    Market *market = market_open(world);
    FOR_ROWS (row, good) {
        share_unmet_demand(world, market, row);
        if (good->sold[row] > CRUMB)
            good->price_cents[row] =
                clamp(good->takings_cents[row] / good->sold[row], 1e-6, AMOUNT_MAX);
        amount_add(&good->demand[row], LEARNING * (good->sold[row] + good->imported[row] +
                                                   good->unmet[row] - good->demand[row]));
        good->shortfall[row] = good->unmet[row];
        good->sold[row] = good->takings_cents[row] = good->imported[row] = good->unmet[row] = 0;
    }
    market_close(market);
    goods_count_makers(world);
}

static double price_index(const World *world)
{
    const GoodTable *good = &world->good;
    double basket = 0, at_founding = 0;
    FOR_ROWS (row, good) {
        double wanted = world->rules->good.items[row].wanted_per_day;
        basket += wanted * good->price_cents[row];
        at_founding += wanted * good->world_price_cents[row];
    }
    return at_founding > 0 ? least(basket / at_founding, AMOUNT_MAX) : 1;
}

void prices_record(World *world, Row day)
{
    bool has_prices = economy_of(world)->has_prices;
    world->daily.price_index[day] = has_prices ? price_index(world) : 1;
    world->daily.wage_cents[day] = has_prices ? world->world.wage_cents[0] : 0;
}

static void spoil(World *world, Row company, const GoodList *goods)
{
    FOR_EACH (item, goods)
        world->stock.amount[stock_of(world, company, item->good)] *=
            1 - world->rules->good.items[item->good].spoils_per_day;
}

/* Returns its scarcest output's stock, as a share of what it would like. */
static double review_sales(World *world, Row company)
{
    StockTable *stock = &world->stock;
    double fullness = INFINITY, shifts = 0;
    FOR_EACH (output, &company_process(world, company)->outputs) {
        Row row = stock_of(world, company, output->good);
        amount_add(&stock->demand[row], LEARNING * (stock->ordered[row] - stock->demand[row]));
        shifts = most(shifts, stock->ordered[row] / output->amount);
        stock->ordered[row] = 0;
        fullness = least(fullness,
                         stock->amount[row] /
                             most(stock->demand[row] * world->rules->economy.output_days, CRUMB));
    }
    double *custom = &world->company.custom[company];
    amount_add(custom, share_per_day(world, CUSTOM_MEMORY_PER_YEAR) * (shifts - *custom));
    return fullness;
}

static double caution(const World *world, Row company)
{
    return world->company.custom[company] / (world->company.custom[company] + CAUTIOUS_FROM_SHIFTS);
}

static double expected_yield(const World *world, Row company)
{
    bool unaided = false;
    FOR_EACH (aid, &company_process(world, company)->aids)
        unaided |= world_day(world) > 0 &&
                   world->stock.amount[stock_of(world, company, aid->good)] < CRUMB;
    return most(world->company.yield[company] * harvest_expected(world, company) *
                    (1 - unaided * world->rules->work.loss_without_aids),
                0.1);
}

void company_plan_work(World *world, Row row, double efficiency)
{
    CompanyTable *company = &world->company;
    const StockTable *stock = &world->stock;
    double shifts = 0, boldness = 1 - caution(world, row);
    double restocking = RESTOCKING + BOLD_RESTOCKING * boldness * boldness;
    FOR_EACH (output, &company_process(world, row)->outputs) {
        Row held = stock_of(world, row, output->good);
        double target = stock->demand[held] * world->rules->economy.output_days;
        double daily =
            stock->demand[held] + target * world->rules->good.items[output->good].spoils_per_day;
        double each = output->amount * expected_yield(world, row);
        shifts = most(shifts, (daily + restocking * (target - stock->amount[held])) / each);
    }
    double hands = ceil(shifts / most(efficiency * company_productivity(world, row), 0.05) - 0.15);
    bool held_back = company->reason[row] == REASON_LACKS_INPUT ||
                     !building_is_served(world, company_building(world, row));
    hands = company->staff_set[row] ? company->staff_set[row]
            : held_back             ? company_workers(world, row)
                                    : hands;
    company_want_hands(world, row, (uint32_t)clamp(hands, 1, company_places(world, row)),
                       efficiency);
    company->shifts_planned[row] = least(shifts * 1.05, AMOUNT_MAX);
    company->shifts_done[row] = 0;
}

bool is_kept_from_work(const World *world, Row worker)
{
    return world->person.reason[worker] || is_commute_long(world, worker) ||
           has_reached(world, worker, ILLNESS_IN_BED);
}

/* A want of inputs was noted during the work. */
static void note_trouble(World *world, Row row, Members staff, double fullness)
{
    CompanyTable *company = &world->company;
    Id id = company->rows.id[row];
    Cause cause = NO_CAUSE;
    FOR_EACH (worker, &staff) {
        if (fullness < 0.5 && company->shifts_done[row] < 0.5 * company->shifts_planned[row] &&
            is_kept_from_work(world, *worker))
            cause = (Cause){REASON_STAFF_ABSENT, world->person.rows.id[*worker]};
    }
    if (!building_is_served(world, company_building(world, row)))
        cause = (Cause){REASON_CUT_OFF, company->building[row]};
    else if (company->reason[row] == REASON_LACKS_INPUT)
        cause = cause_of(company, row);
    else if (harvest_of(world, row).cause.reason)
        cause = harvest_of(world, row).cause;
    else if (!cause.reason && fullness > 1.5)
        cause = (Cause){REASON_FEW_ORDERS, id};
    set_cause(company, row, cause);
}

static void set_pay_and_markup(World *world, Row row, double fullness)
{
    CompanyTable *company = &world->company;
    bool short_handed = company->staff[row] < company->staff_wanted[row];
    double raise = short_handed ? 0.01 : 0.05 * (1 - company->pay[row]);
    company->pay[row] = clamp(company->pay[row] + per_day(world, raise), 1, 1.25);
    if (company->pay_percent[row])
        company->pay[row] = clamp(company->pay_percent[row] / 100.0, 0.5, 2);
    company->grade_today[row] = company->grade[row];
    double usual = world->rules->economy.usual_markup,
           markup = usual * (1 + MARKUP_SWING * clamp(1 - fullness, -1, caution(world, row)));
    company->markup[row] = clamp(markup, least(LEAST_MARKUP, usual), 10);
    company_set_prices(world, row, share_per_day(world, PRICE_FOLLOWING_PER_YEAR));
}

double company_appraise_staff(World *world, Row row, Members staff)
{
    CompanyTable *company = &world->company;
    const ProcessRules *process = company_process(world, row);
    double sum = 0, levels = 0, pay_cents = 0;
    company->best_level[row] = 0;
    FOR_EACH (worker, &staff) {
        double efficiency = person_efficiency(world, *worker, process);
        double level = person_level(world, *worker, process);
        sum += efficiency;
        levels += efficiency * level;
        pay_cents += efficiency * pay_per_shift_cents(world, *worker, row);
        company->best_level[row] = most(company->best_level[row], level);
    }
    if (sum > 0) {
        company->quality[row] = quality_at(world, process, levels / sum, company->grade_today[row]);
        company->shift_pay_cents[row] = least(pay_cents / sum, AMOUNT_MAX);
    }
    return sum;
}

/* Returns the work that one of them can be expected to do in a day. */
static double review_staff(World *world, Row company, Members staff)
{
    double sum = company_appraise_staff(world, company, staff);
    double *absence = &world->company.absence[company];
    if (sum > 0 && !world->company.school[company] &&
        world_day(world) > world->company.opened_day[company])
        *absence +=
            LEARNING * (clamp(1 - world->company.effort_today[company] / sum, 0, 1) - *absence);
    return clamp(1 - *absence, LEAST_ATTENDANCE, ATTENDANCE) *
           (staff.count ? sum / (double)staff.count : USUAL_EFFICIENCY);
}

void companies_plan(World *world, Slice slice)
{
    Census staffs = census_by(world, world->person.company, &world->company.rows, slice);
    FOR_SLICE (row, &world->company, slice) {
        const ProcessRules *process = company_process(world, row);
        Members staff = census_members(&staffs, row);
        double efficiency = review_staff(world, row, staff);
        if (world->company.school[row])
            continue;
        spoil(world, row, &process->inputs);
        spoil(world, row, &process->outputs);
        /* A player's first buyers wait while it hires, and then makes its first goods. */
        bool is_players = company_is_players(world, row),
             is_new = is_players && world->company.opened_day[row] + 1 >= world_day(world);
        double fullness = is_new ? 1 : review_sales(world, row);
        methods_advance(world, row);
        world->company.effort_today[row] = 0;
        finance_close_day(world, row);
        bool idle = world->company.shifts_done[row] < 0.05;
        if (!is_players)
            world->company.bad_days[row] =
                idle || world->company.means_cents[row] < 0
                    ? (uint32_t)least(world->company.bad_days[row] + 1.0, 1e6)
                    : 0;
        note_trouble(world, row, staff, fullness);
        set_pay_and_markup(world, row, fullness);
        company_plan_work(world, row, efficiency);
        if (!world->company.reason[row] &&
            world->company.staff[row] < world->company.staff_wanted[row])
            set_cause(&world->company, row,
                      (Cause){REASON_LACKS_STAFF, world->company.rows.id[row]});
    }
    census_free(&staffs);
}

/* Today's mean efficiency over yesterday's. */
static double productivity_growth(World *world)
{
    double sum = 0, workers = 0, before = world->world.efficiency[0];
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company != NO_ROW) {
            sum += person_efficiency(world, row, company_process(world, company)) *
                   company_productivity(world, company);
            workers++;
        }
    }
    world->world.efficiency[0] = sum / most(workers, 1);
    return before > 0 && sum > 0 ? clamp(sum / workers / before, 0.97, 1.03) : 1;
}

double town_unemployment(const World *world)
{
    double jobless = 0, workers = 0;
    FOR_ROWS (row, &world->district) {
        jobless += world->district.unemployed[row];
        workers += world->district.unemployed[row] + world->district.employed[row];
    }
    return workers > 0 ? jobless / workers : world->rules->economy.usual_unemployment;
}

void wages_adjust(World *world)
{
    double vacant = 0, staff = 1;
    FOR_ROWS (row, &world->company) {
        /* Work that few can do is no sign of how scarce workers are. */
        if (!company_process(world, row)->least_level)
            vacant += most((double)world->company.staff_wanted[row] - world->company.staff[row], 0);
        staff += company_workers(world, row);
    }
    double tightness =
        world->rules->economy.usual_unemployment - town_unemployment(world) + vacant / staff;
    economy_of(world)->stabilise(world, tightness, productivity_growth(world));
}
