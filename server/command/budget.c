/* Taxes, services, repairs, the food store, loans and gifts. */
#include "command/authority.h"
#include "command/gifts.h"
#include "sim/economy/economy.h"
#include "sim/economy/food_store.h"
#include "sim/economy/port.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/upkeep.h"
#include "sim/life/staffing.h"
#include "world/budgets.h"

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
    double interest = debt_interest_cents(world, outcome->district,
                                          (double)debt_owed_cents(world, outcome->district));
    return interest < 100 || outcome_accept(outcome, "%s and interest of %s", outcome->summary,
                                            sum_text(interest).text);
}

void apply_set_tax(const Scene *scene, const SetTaxCommand *command)
{
    scene->world->district.tax_percent[scene->district] = (uint8_t)command->percent;
}

bool check_set_budget(const World *world, const SetBudgetCommand *command, Outcome *outcome)
{
    if (command->percent > budget_most_percent(command->service))
        return error_set(&outcome->error, "a district pays at most 100%% of %s",
                         command->service == SERVICE_CARE
                             ? "a treatment"
                             : "its upkeep; `repair` restores what has run down");
    if (!economy_of(world)->has_budget[command->service])
        return error_set(&outcome->error, "without money, everyone gets that for the asking");
    if (*budget_of(world, outcome->district, command->service) == command->percent)
        return outcome_unchanged(outcome, "%s has %s at %d%% already", own_name(world, outcome),
                                 enum_service.values[command->service], (int)command->percent);
    double wear = world->rules->upkeep.wear_per_day * (double)(100 - command->percent);
    outcome_accept(outcome, "%s at %d%% in %s", enum_service.values[command->service],
                   (int)command->percent, own_name(world, outcome));
    return command->service != SERVICE_UPKEEP || wear == 0 ||
           outcome_accept(outcome, "%s, whose works will run down by %.1f%% a day",
                          outcome->summary, wear);
}

void apply_set_budget(const Scene *scene, const SetBudgetCommand *command)
{
    *budget_of(scene->world, scene->district, command->service) = (uint8_t)command->percent;
    if (command->service == SERVICE_SCHOOLS)
        town_restaff(scene->world);
}

bool check_repair(const World *world, const RepairCommand *command, Outcome *outcome)
{
    double wear = world->district.wear[outcome->district], share = (double)command->percent / 100;
    if (wear == 0)
        return outcome_unchanged(outcome, "%s is in good repair", own_name(world, outcome));
    outcome->cost = cost_scaled(repair_cost(world, outcome->district), share);
    return outcome_accept(outcome, "repairs that take %s from %.0f%% run down to %.0f%%",
                          own_name(world, outcome), 100 * wear, 100 * wear * (1 - share));
}

void apply_repair(const Scene *scene, const RepairCommand *command)
{
    district_set_wear(scene->world, scene->district,
                      scene->world->district.wear[scene->district] *
                          (double)(100 - command->percent) / 100);
}

static double rations_wanted(const World *world, Row district, const StockFoodCommand *command)
{
    return floor(command->days * world->district.population[district] -
                 world->district.rations[district]);
}

bool check_stock_food(const World *world, const StockFoodCommand *command, Outcome *outcome)
{
    Row own = outcome->district;
    double rations = rations_wanted(world, own, command);
    if (rations < 1)
        return outcome_unchanged(outcome, "%s has food for %.1f days already",
                                 own_name(world, outcome), food_store_days(world, own));
    if (port_building(world) == NO_ROW)
        return error_set(&outcome->error, "the food would come by the port, which is shut");
    Text price = {0};
    bool ok = economy_of(world)->quote(world, own, food_store_cost(world, rations), &price,
                                       &outcome->error) &&
              outcome_accept(outcome, "%.0f rations, to feed %s for %g days, for %s", rations,
                             own_name(world, outcome), command->days, price.items);
    vec_free(&price);
    return ok;
}

void apply_stock_food(const Scene *scene, const StockFoodCommand *command)
{
    food_store_fill(scene->world, scene->district,
                    rations_wanted(scene->world, scene->district, command));
}

static bool can_spare(const World *world, int64_t cents, Outcome *outcome)
{
    int64_t held = world->district.treasury_cents[outcome->district];
    return cents <= held || error_set(&outcome->error, "%s has only %s", own_name(world, outcome),
                                      sum_text((double)held).text);
}

bool check_borrow(const World *world, const BorrowCommand *command, Outcome *outcome)
{
    Row own = outcome->district;
    int64_t left = debt_credit_left_cents(world, own), cents = command->amount * 100;
    /* What clears an overdraft was owed already. */
    double owed = most((double)(world->district.debt_cents[own] + cents),
                       (double)debt_owed_cents(world, own)),
           rate = debt_rate(world, own, owed);
    return (economy_of(world)->can_borrow ||
            error_set(&outcome->error, "this town has no money")) &&
           (cents <= left ||
            error_set(&outcome->error, "%s can borrow at most %s more", own_name(world, outcome),
                      sum_text(floor((double)left / 100) * 100).text)) &&
           outcome_accept(outcome,
                          "a loan of %s, after which it pays %.2g%% a day on all that it owes: %s",
                          sum_text((double)cents).text, 100 * rate, sum_text(owed * rate).text);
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
