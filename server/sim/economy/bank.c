#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"

/* The share of its past profits or losses that it passes to savers in a year, and the share of the
 * gap between what it holds and its reserve that its rate closes. */
#define SETTLING_PER_YEAR 0.3
#define BALANCING_PER_YEAR 0.1
/* Of the town's income: the most that it takes out of use towards its reserve. */
#define MOST_RESERVED 0.02
/* When credit is easier than usual by some share, it lets this much of that share of the town's
 * income out of its reserve; and the reverse. */
#define EASING 0.5
#define RATE_FOLLOWING_PER_YEAR 0.3
#define LEAST_THRIFT 0.2
#define MOST_THRIFT 4.0
/* Of a district's property_cents, into or out of its treasury. */
#define DISTRICT_DRAWING_PER_YEAR 0.1

double bank_rate(const World *world)
{
    return world->world.interest[0];
}

void bank_lend(World *world, Account to, int64_t *debt_cents, int64_t cents)
{
    *debt_cents += pay(world, BANK, to, cents, MONEY_LOANS);
}

void bank_charge(World *world, Account from, int64_t debt_cents)
{
    pay(world, from, BANK, whole_cents((double)debt_cents * per_day(world, bank_rate(world))),
        MONEY_INTEREST);
}

void bank_repay(World *world, Account from, int64_t *debt_cents, int64_t cents)
{
    *debt_cents -= pay(world, from, BANK, cents < *debt_cents ? cents : *debt_cents, MONEY_LOANS);
}

void bank_write_off(World *world, Account closing, int64_t *debt_cents, int64_t overdraft_cents)
{
    pay(world, BANK, closing, overdraft_cents, MONEY_BAD_DEBTS);
    *debt_cents = 0;
}

double bank_repayment_cents(const World *world, double price_cents)
{
    const PropertyRules *rules = &world->rules->property;
    return per_day(world, price_cents * (1 - rules->deposit) / rules->mortgage_years);
}

int64_t bank_instalment_cents(const World *world, Row title)
{
    double debt = (double)world->title.mortgage_cents[title];
    double price = most((double)world->title.value_cents[title], debt);
    return whole_cents(least(ceil(bank_repayment_cents(world, price)), debt));
}

double bank_loans_cents(const World *world)
{
    double cents = 0;
    FOR_ROWS (row, &world->title)
        cents += (double)world->title.mortgage_cents[row];
    FOR_ROWS (row, &world->company)
        cents += (double)world->company.debt_cents[row];
    return cents;
}

static double yearly_income_cents(const World *world)
{
    return per_year(world, treasuries_income_cents(world));
}

double bank_reserve_cents(const World *world)
{
    return world->rules->bank.reserve_years * yearly_income_cents(world);
}

/* What it wants to take in today, net; negative while it holds too much. */
static double deposits_wanted_cents(const World *world)
{
    double reserve = bank_reserve_cents(world), held = (double)world->world.bank_cents[0];
    double towards_reserve = least(BALANCING_PER_YEAR * (reserve - most(held, 0)),
                                   MOST_RESERVED * yearly_income_cents(world));
    double eased = EASING * (world->world.appetite[0] - 1) * yearly_income_cents(world);
    return per_day(world, towards_reserve + BALANCING_PER_YEAR * most(-held, 0) - eased);
}

double bank_appetite_to_take_in(const World *world, double cents)
{
    return 1 - cents / most(EASING * treasuries_income_cents(world), 1);
}

/* Returns what left the bank. */
static double pay_districts(World *world)
{
    double paid = 0;
    FOR_ROWS (row, &world->district) {
        int64_t *held = &world->district.property_cents[row];
        double due = (double)*held * share_per_day(world, DISTRICT_DRAWING_PER_YEAR);
        int64_t cents = pay(world, BANK, TREASURY(row), whole_cents(due), MONEY_PROPERTY) -
                        pay(world, TREASURY(row), BANK, whole_cents(-due), MONEY_PROPERTY);
        *held -= cents;
        paid += (double)cents;
    }
    return paid;
}

/* The thrift at which savers bring in `wanted_cents` more than they take out. */
static double clearing_thrift(Saving usual, double wanted_cents)
{
    double root = sqrt(wanted_cents * wanted_cents + 4 * usual.in_cents * usual.out_cents);
    return clamp((wanted_cents + root) / most(2 * usual.in_cents, 1), LEAST_THRIFT, MOST_THRIFT);
}

/* `following` is how far the rate moves. */
static void set_terms(World *world, double paid_out_cents, double following)
{
    WorldTable *town = &world->world;
    if (!economy_of(world)->has_accounts) {
        town->thrift[0] = 1;
        return;
    }
    double ration = ration_cents(world), savings = 0, held = (double)town->bank_cents[0];
    Saving usual = {0};
    FOR_ROWS (row, &world->person) {
        Saving own = savings_usual(world, row, ration);
        usual.in_cents += own.in_cents;
        usual.out_cents += own.out_cents;
        savings += (double)world->person.savings_cents[row];
    }
    double wanted = paid_out_cents + deposits_wanted_cents(world);
    FOR_ROWS (row, &world->title)
        wanted -= (double)bank_instalment_cents(world, row);
    town->thrift[0] = clearing_thrift(usual, wanted);
    town->interest[0] +=
        following *
        (world->rules->bank.interest_per_year * clamp(town->thrift[0], 0.5, 2) - town->interest[0]);

    double loans = bank_loans_cents(world), profit = held + loans - savings;
    FOR_ROWS (row, &world->district)
        profit -= (double)world->district.property_cents[row];
    town->savers_return[0] = clamp(
        (town->interest[0] * loans + SETTLING_PER_YEAR * profit) / most(savings, 1), -0.5, 0.5);
}

void bank_open(World *world)
{
    set_terms(world, 0, 1);
}

void bank_close_day(World *world)
{
    set_terms(world, pay_districts(world), share_per_day(world, RATE_FOLLOWING_PER_YEAR));
}
