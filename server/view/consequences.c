#include "view/consequences.h"
#include "sim/economy/aid.h"
#include "sim/economy/food_store.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/upkeep.h"
#include "sim/life/happiness.h"
#include "sim/scores.h"
#include "world/budgets.h"
#include "world/crises.h"
#include <string.h>

/* A change of fewer points than this would be shown as 0. */
#define LEAST_POINTS 0.05

enum {
    MOST_ASKED = 10000 /* Of a larger town's residents, every so many stand for the rest. */
};

static int sum_of(Feelings feelings)
{
    int sum = 0;
    for (Concern concern = 0; concern < CONCERNS; concern++)
        sum += feelings.points[concern];
    return sum;
}

/* The mean for its residents, between two views of the town. */
static double happiness_between(const World *before, const World *after, Row district)
{
    double sum = 0, asked = 0;
    uint32_t stride = before->person.rows.count / MOST_ASKED + 1;
    FOR_ROWS (row, &before->person) {
        if (row % stride || building_district(before, person_home(before, row)) != district)
            continue;
        sum += sum_of(feelings_of(after, row)) - sum_of(feelings_of(before, row));
        asked++;
    }
    return sum / most(asked, 1);
}

/* A copy of the World value shares every column with the town but those that are swapped here. */
static double happiness_change(const World *world, const Command *command, Row district)
{
    if (command->kind != COMMAND_set_tax && command->kind != COMMAND_set_budget)
        return 0;
    World before = *world;
    /* As if the tax that is set had been paid already. */
    double none_paid[DISTRICTS_MAX] = {0};
    before.district.taxed_percent = none_paid;
    World after = before;
    DistrictTable *table = &after.district;
    uint8_t **columns[] = {&table->tax_percent, &table->schools_percent, &table->care_percent,
                           &table->support_percent, &table->upkeep_percent};
    uint8_t copies[COUNT_OF(columns)][DISTRICTS_MAX];
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        *columns[i] = memcpy(copies[i], *columns[i], table->rows.end);
    if (command->kind == COMMAND_set_tax)
        table->tax_percent[district] = (uint8_t)command->as.set_tax.percent;
    else
        *budget_of(&after, district, command->as.set_budget.service) =
            (uint8_t)command->as.set_budget.percent;
    return happiness_between(&before, &after, district);
}

/* By yesterday's books. Upkeep that is saved is owed again, and more, as repairs. */
static double budget_loss_per_day(const World *world, Row district, const SetBudgetCommand *budget)
{
    double old = *budget_of(world, district, budget->service), rise = (double)budget->percent - old;
    if (budget->service == SERVICE_UPKEEP)
        return (double)cost_cents(world, upkeep_needed(world, district)) * rise / 100 *
               (1 - world->rules->upkeep.repair_factor);
    Category category = budget->service == SERVICE_SCHOOLS ? MONEY_TEACHERS
                        : budget->service == SERVICE_CARE  ? MONEY_CARE
                                                           : MONEY_SUPPORT;
    return (double)-world->flow.yesterday_cents[flow_row(district, category)] * rise / most(old, 1);
}

/* How much poorer the district would end the season, in cents. */
static double loss_cents(const World *world, const Command *command, const Outcome *outcome)
{
    const DistrictTable *table = &world->district;
    Row own = outcome->district;
    double price = (double)cost_cents(world, outcome->cost), days = score_days_left(world),
           debt = (double)table->debt_cents[own];
    switch (command->kind) {
    case COMMAND_set_tax:
        return days * table->income_cents[own] *
               (double)(table->tax_percent[own] - command->as.set_tax.percent) / 100;
    case COMMAND_set_budget:
        return days * budget_loss_per_day(world, own, &command->as.set_budget);
    case COMMAND_borrow:
        return days *
               (debt_interest_cents(world, own, debt + 100.0 * (double)command->as.borrow.amount) -
                debt_interest_cents(world, own, debt));
    case COMMAND_tender:
        return (double)command->as.tender.amount * bounty_unit_cents(world);
    case COMMAND_stock_food:
        return (1 - WORKS_SHARE) *
               (double)cost_cents(world, food_store_cost(world, command->as.stock_food.days *
                                                                        table->population[own] -
                                                                    table->rations[own]));
    case COMMAND_repair:
        return 0;
    case COMMAND_build_road:
    case COMMAND_build_bus_line:
    case COMMAND_build_line:
        return (1 - WORKS_SHARE) * price;
    case COMMAND_build_building:
        return (1 - kind_is_public(command->as.build_building.kind) * WORKS_SHARE) * price;
    default:
        return price;
    }
}

void consequences_tell(Text *text, const World *world, const Command *command,
                       const Outcome *outcome)
{
    if (!command_has(command, CMD_DEED) || outcome->unchanged || outcome->district == NO_ROW)
        return;
    double happiness = happiness_change(world, command, outcome->district);
    if (fabs(happiness) >= LEAST_POINTS)
        text_append(text, ". Happiness %+.1f", happiness);
    if (season_running(world) == NO_ROW)
        return;
    double points = score_of_happiness(world, happiness) +
                    score_of_loss(world, outcome->district, loss_cents(world, command, outcome));
    if (fabs(points) < LEAST_POINTS)
        return;
    const char *terms = command->kind == COMMAND_borrow   ? " if it is not repaid"
                        : command->kind == COMMAND_tender ? " if it is won"
                        : outcome->cost.labour_days > 0 || command->kind == COMMAND_stock_food
                            ? " for its price, before any good that it does"
                            : "";
    text_append(text, ". Season's score about %+.1f%s", points, terms);
}
