/* What a player sets for a company, and can hand back. */
#include "command/firms.h"
#include "sim/economy/companies.h"
#include "sim/economy/freight.h"
#include "sim/economy/methods.h"
#include "sim/economy/player_returns.h"
#include "sim/economy/pricing.h"
#include "sim/people/person.h"
#include "world/catalogues.h"

static bool check_percent(int64_t percent, int lowest, Outcome *outcome)
{
    return !percent || percent >= lowest ||
           error_set(&outcome->error, "percent must be at least %d, or 0 to hand it back", lowest);
}

bool check_set_price(const World *world, const SetPriceCommand *command, Outcome *outcome)
{
    Row row;
    if (!find_own_company(world, command->company, outcome, &row) ||
        !needs_money(world, "buyers choose by quality, which set_quality sets", outcome) ||
        !check_percent(command->percent, LEAST_PRICE_PERCENT, outcome))
        return false;
    const GoodAmount *output = company_process(world, row)->outputs.items;
    if (!command->percent)
        return outcome_accept(outcome, "the prices of %s follow its stocks again",
                              text_of(world, company, name, row));
    return outcome_accept(
        outcome, "%s at %s; it costs you %s to make, and the town pays %s",
        world->rules->good.items[output->good].name,
        sum_text(company_price_cents(world, row, output, (int)command->percent)).text,
        sum_text(company_unit_cents(world, row, output)).text,
        sum_text(world->good.price_cents[output->good]).text);
}

void apply_set_price(const Scene *scene, const SetPriceCommand *command)
{
    Row row = own_company(scene, command->company);
    scene->world->company.price_percent[row] = (uint8_t)command->percent;
    company_set_prices(scene->world, row, 1);
}

bool check_set_pay(const World *world, const SetPayCommand *command, Outcome *outcome)
{
    Row row;
    if (!find_own_company(world, command->company, outcome, &row) ||
        !check_percent(command->percent, LEAST_PAY_PERCENT, outcome))
        return false;
    const CompanyTable *company = &world->company;
    const char *name = text_of(world, company, name, row);
    if (!command->percent)
        return outcome_accept(outcome, "the pay at %s follows its vacancies again", name);
    double share = (double)command->percent / 100;
    double more = (share / company->pay[row] - 1) * company->shift_pay_cents[row] *
                  company->staff[row] * USUAL_EFFICIENCY;
    outcome_accept(outcome, "%d%% of the going rate at %.80s from midnight, about %s a day %s",
                   (int)command->percent, name, worth_text(world, fabs(more)).text,
                   more < 0 ? "less" : "more");
    return share >= 1 || outcome_accept(outcome, "%s; its staff will work %.0f%% more slowly",
                                        outcome->summary, 100 * SLACKING * (1 - share));
}

void apply_set_pay(const Scene *scene, const SetPayCommand *command)
{
    scene->world->company.pay_percent[own_company(scene, command->company)] =
        (uint8_t)command->percent;
}

bool check_set_staff(const World *world, const SetStaffCommand *command, Outcome *outcome)
{
    Row row;
    if (!find_own_company(world, command->company, outcome, &row))
        return false;
    const char *name = text_of(world, company, name, row);
    if (command->count > company_places(world, row))
        return error_set(&outcome->error, "%s has room for %u; extend_company makes more", name,
                         company_places(world, row));
    return command->count
               ? outcome_accept(outcome, "a staff of %d at %s, which now has %u",
                                (int)command->count, name, world->company.staff[row])
               : outcome_accept(outcome, "the staff of %s follows its orders again", name);
}

void apply_set_staff(const Scene *scene, const SetStaffCommand *command)
{
    scene->world->company.staff_set[own_company(scene, command->company)] =
        (uint32_t)command->count;
}

bool check_set_quality(const World *world, const SetQualityCommand *command, Outcome *outcome)
{
    Row row;
    if (!find_own_company(world, command->company, outcome, &row))
        return false;
    double level = company_mean_level(world, row);
    outcome_accept(outcome,
                   "%s goods from midnight: %.0f%% of the usual work in each, and with staff of "
                   "level %.0f a quality of %.0f%%",
                   enum_grade.values[command->grade], 100 * grade_time(world, command->grade),
                   level,
                   100 * quality_at(world, company_process(world, row), level, command->grade));
    double change = round(100 * (grade_relative_cost(world, row, command->grade, level) - 1));
    return change == 0 ||
           outcome_accept(outcome, "%s. For their quality, they cost %.0f%% %s to make than now",
                          outcome->summary, fabs(change), change < 0 ? "less" : "more");
}

void apply_set_quality(const Scene *scene, const SetQualityCommand *command)
{
    scene->world->company.grade[own_company(scene, command->company)] = (uint8_t)command->grade;
}

bool check_set_supplier(const World *world, const SetSupplierCommand *command, Outcome *outcome)
{
    Row row, good, supplier;
    if (!find_own_company(world, command->company, outcome, &row) ||
        !good_named(world, command->good, &good, &outcome->error))
        return false;
    const char *name = text_of(world, company, name, row),
               *goods = world->rules->good.items[good].name;
    if (company_input(world, row, good) == NO_ROW)
        return error_set(&outcome->error, "%s buys no %s", name, goods);
    if (!command->supplier)
        return outcome_accept(outcome, "%s shops around for its %s", name, goods);
    if (!find_row(&world->company.rows, command->supplier, &supplier, &outcome->error))
        return false;
    const char *theirs = text_of(world, company, name, supplier);
    if (!company_makes(world, supplier, good))
        return error_set(&outcome->error, "%s makes no %s", theirs, goods);
    if (company_is_players(world, supplier) && !is_same_firm(world, supplier, row))
        return error_set(&outcome->error, "%s is %s's; offer them a supply contract", theirs,
                         text_of(world, company, player, supplier));
    Row stock = stock_of(world, supplier, good);
    return outcome_accept(outcome, "%s first from %.80s, which has %.0f%s", goods, theirs,
                          world->stock.amount[stock],
                          price_text(world, " at ", world->stock.price_cents[stock]).text);
}

void apply_set_supplier(const Scene *scene, const SetSupplierCommand *command)
{
    World *world = scene->world;
    Row good = NO_ROW;
    good_named(world, command->good, &good, &(Error){0});
    stock_prefer(world, company_input(world, own_company(scene, command->company), good),
                 find_of(world, company, command->supplier));
}

bool check_hand_back(const World *world, const HandBackCommand *command, Outcome *outcome)
{
    Row row;
    return find_own_company(world, command->company, outcome, &row) &&
           outcome_accept(outcome, "%s is run as a resident would run it",
                          text_of(world, company, name, row));
}

void apply_hand_back(const Scene *scene, const HandBackCommand *command)
{
    company_hand_back(scene->world, own_company(scene, command->company));
}
