/* Taxes, services, loans and gifts. */
#include "command/authority.h"
#include "command/gifts.h"
#include "sim/economy/economy.h"
#include "sim/life/staffing.h"

static const char *own_name(const World *world, const Outcome *outcome)
{
    return text_of(world, district, name, outcome->district);
}

bool check_set_tax(const World *world, const SetTaxCommand *command, Outcome *outcome)
{
    if (world->district.tax_percent[outcome->district] == command->percent)
        return outcome_unchanged(outcome, "the tax in %s is %d%% already", own_name(world, outcome),
                                 (int)command->percent);
    char *tax = economy_of(world)->tax_text(world, outcome->district, (int)command->percent);
    outcome_accept(outcome, "%s", tax);
    free(tax);
    return true;
}

void apply_set_tax(const Scene *scene, const SetTaxCommand *command)
{
    scene->world->district.tax_percent[scene->district] = (uint8_t)command->percent;
}

static uint8_t *budget_of(const World *world, Row district, Service service)
{
    uint8_t *const percents[SERVICES] = {world->district.schools_percent,
                                         world->district.care_percent,
                                         world->district.support_percent};
    return &percents[service][district];
}

bool check_set_budget(const World *world, const SetBudgetCommand *command, Outcome *outcome)
{
    if (command->service == SERVICE_CARE && command->percent > 100)
        return error_set(&outcome->error, "a district pays at most 100%% of a treatment");
    if (!economy_of(world)->has_budget[command->service])
        return error_set(&outcome->error, "without money, everyone gets that for the asking");
    if (*budget_of(world, outcome->district, command->service) == command->percent)
        return outcome_unchanged(outcome, "%s has %s at %d%% already", own_name(world, outcome),
                                 enum_service.values[command->service], (int)command->percent);
    return outcome_accept(outcome, "%s at %d%% in %s", enum_service.values[command->service],
                          (int)command->percent, own_name(world, outcome));
}

void apply_set_budget(const Scene *scene, const SetBudgetCommand *command)
{
    *budget_of(scene->world, scene->district, command->service) = (uint8_t)command->percent;
    if (command->service == SERVICE_SCHOOLS)
        town_restaff(scene->world);
}

static bool can_spare(const World *world, int64_t cents, Outcome *outcome)
{
    int64_t held = world->district.treasury_cents[outcome->district];
    return cents <= held || error_set(&outcome->error, "%s has only %s", own_name(world, outcome),
                                      sum_text((double)held).text);
}

bool check_borrow(const World *world, const BorrowCommand *command, Outcome *outcome)
{
    int64_t left = treasury_credit_cents(world, outcome->district) -
                   world->district.debt_cents[outcome->district],
            cents = command->amount * 100;
    return (economy_of(world)->can_borrow ||
            error_set(&outcome->error, "this town has no money")) &&
           (cents <= left ||
            error_set(&outcome->error, "%s can borrow at most %s more", own_name(world, outcome),
                      sum_text(floor(most((double)left, 0) / 100) * 100).text)) &&
           outcome_accept(
               outcome, "a loan of %s, at %s a day", sum_text((double)cents).text,
               sum_text((double)cents * per_day(world, world->rules->district.interest_per_day))
                   .text);
}

void apply_borrow(const Scene *scene, const BorrowCommand *command)
{
    scene->world->district.debt_cents[scene->district] += command->amount * 100;
    pay(scene->world, OUTSIDE, TREASURY(scene->district), command->amount * 100, MONEY_LOANS);
}

static int64_t repayment(const World *world, Row district, const RepayCommand *command)
{
    int64_t owed = world->district.debt_cents[district];
    return command->amount * 100 < owed ? command->amount * 100 : owed;
}

bool check_repay(const World *world, const RepayCommand *command, Outcome *outcome)
{
    int64_t cents = repayment(world, outcome->district, command);
    return (cents > 0 || error_set(&outcome->error, "%s owes nothing", own_name(world, outcome))) &&
           can_spare(world, cents, outcome) &&
           outcome_accept(outcome, "a repayment of %s", sum_text((double)cents).text);
}

void apply_repay(const Scene *scene, const RepayCommand *command)
{
    int64_t cents = repayment(scene->world, scene->district, command);
    scene->world->district.debt_cents[scene->district] -= cents;
    pay(scene->world, TREASURY(scene->district), OUTSIDE, cents, MONEY_LOANS);
}

bool check_give(const World *world, const GiveCommand *command, Outcome *outcome)
{
    Row to;
    if (!find_row(&world->district.rows, command->to, &to, &outcome->error))
        return false;
    if (to == outcome->district)
        return error_set(&outcome->error, "a district cannot give to itself");
    const Economy *economy = economy_of(world);
    Cost stores = cost_scaled(economy->gift_stores, (double)command->amount);
    double shifts = world->district.labour_days[outcome->district];
    outcome->gift = (Gift){to, .cents = command->amount * gift_unit_cents(world)};
    return can_spare(world, command->amount * economy->gift_cents, outcome) &&
           (stores.labour_days <= shifts || error_set(&outcome->error, "%s has only %.0f shifts",
                                                      own_name(world, outcome), floor(shifts))) &&
           outcome_accept(outcome, "%s%s to %s", economy->gift_text((double)command->amount).text,
                          stores.materials > 0 ? ", with their materials," : "",
                          text_of(world, district, name, to));
}

void apply_give(const Scene *scene, const GiveCommand *command)
{
    World *world = scene->world;
    Row from = scene->district, to = district_row((Id)command->to);
    const Economy *economy = economy_of(world);
    pay(world, TREASURY(from), TREASURY(to), command->amount * economy->gift_cents, MONEY_GIFTS);
    Cost stores = cost_scaled(economy->gift_stores, (double)command->amount);
    stores_move(world->district.labour_days, from, to, stores.labour_days);
    stores_move(world->district.materials, from, to, stores.materials);
    if (is_a_player(scene->player.name))
        news_tell(world, to, district_point(world, to), "%s has given %s to %s",
                  text_of(world, district, name, from),
                  economy->gift_text((double)command->amount).text,
                  text_of(world, district, name, to));
}
