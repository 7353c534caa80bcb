/* Taxes, services, loans and gifts. */
#include "command/authority.h"
#include "command/gifts.h"
#include "sim/economy/market.h"
#include "sim/midnight.h"

static const char *own_name(const World *world, const Outcome *outcome)
{
    return text_of(world, district, name, outcome->district);
}

bool check_set_tax(const World *world, const SetTaxCommand *command, Outcome *outcome)
{
    if (world->district.tax_percent[outcome->district] == command->percent)
        return outcome_unchanged(outcome, "the tax in %s is %d%% already", own_name(world, outcome),
                                 (int)command->percent);
    if (!has_money(world))
        return outcome_accept(outcome, "a tax of %d%% on time in %s", (int)command->percent,
                              own_name(world, outcome));
    return outcome_accept(
        outcome, "a tax of %d%% in %s, bringing about %s a day against costs of %s",
        (int)command->percent, own_name(world, outcome),
        sum_text(world->district.income_cents[outcome->district] * (double)command->percent / 100)
            .text,
        sum_text(world->district.outlay_cents[outcome->district]).text);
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
    if (command->service != SERVICE_SCHOOLS && !has_money(world))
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

static bool needs_money(const World *world, Error *error)
{
    return has_money(world) || error_set(error, "this town has no money");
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
    return needs_money(world, &outcome->error) &&
           (cents <= left ||
            error_set(&outcome->error, "%s can borrow at most %s more", own_name(world, outcome),
                      sum_text(floor(most((double)left, 0) / 100) * 100).text)) &&
           outcome_accept(outcome, "a loan of %s, at %s a day", sum_text((double)cents).text,
                          sum_text((double)cents * world->rules->district.interest_per_day).text);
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
    const char *name = text_of(world, district, name, to);
    outcome->gift = (Gift){to, .cents = command->amount * gift_unit_cents(world)};
    if (has_money(world))
        return can_spare(world, command->amount * 100, outcome) &&
               outcome_accept(outcome, "%s to %s", sum_text((double)command->amount * 100).text,
                              name);
    double shifts = world->district.labour_days[outcome->district];
    return ((double)command->amount <= shifts ||
            error_set(&outcome->error, "%s has only %.0f shifts", own_name(world, outcome),
                      floor(shifts))) &&
           outcome_accept(outcome, "%d shifts, with their materials, to %s", (int)command->amount,
                          name);
}

void apply_give(const Scene *scene, const GiveCommand *command)
{
    World *world = scene->world;
    DistrictTable *district = &world->district;
    Row from = scene->district, to = district_row((Id)command->to);
    pay(world, TREASURY(from), TREASURY(to), command->amount * 100, MONEY_GIFTS);
    double shifts = has_money(world) ? 0 : (double)command->amount,
           materials = least(shifts * MATERIALS_PER_SHIFT, district->materials[from]);
    amount_add(&district->labour_days[from], -shifts);
    amount_add(&district->labour_days[to], shifts);
    amount_add(&district->materials[from], -materials);
    amount_add(&district->materials[to], materials);
    if (!is_a_player(scene->player.name))
        return;
    char *gift = has_money(world) ? text_format("%s", sum_text((double)command->amount * 100).text)
                                  : text_format("%.0f shifts", shifts);
    news_tell(world, to, district_point(world, to), "%s has given %s to %s",
              text_of(world, district, name, from), gift, text_of(world, district, name, to));
    free(gift);
}
