/* Takes back taxes, budgets, loans and gifts. A setting returns to what it was; money and stores go
 * back by as much as the deed moved. */
#include "command/gifts.h"
#include "command/reversal.h"
#include "sim/economy/public_debt.h"
#include "world/budgets.h"
#include "world/row_image.h"
#include <string.h>

/* Stores are not counted to the last bit. */
#define ROUNDING 1e-6

/* The tax, and then each Service. */
static const char *const settings[1 + SERVICES] = {"tax_percent", "schools_percent", "care_percent",
                                                   "support_percent", "upkeep_percent"};

static uint8_t *setting_of(const World *world, Row district, size_t index)
{
    return index ? budget_of(world, district, (Service)(index - 1))
                 : &world->district.tax_percent[district];
}

static Row district_of(const World *world, const Relic *relic)
{
    return relic->table == TABLE_district ? find_of(world, district, relic->id) : NO_ROW;
}

/* A player's later choice stays. The caretaker's, which leaves no relic, does not. */
static bool check_setting(const Relic *relic, const World *world, const char *name, Error *error)
{
    const RelicTable *later = &world->relic;
    if (relic_rise(relic, name) == 0)
        return true;
    for (Row row = table_next(&later->rows, row_of(world, relic, relic->own_id) + 1);
         row < later->rows.end; row = table_next(&later->rows, row + 1)) {
        if (later->row_id[row] == relic->id &&
            strcmp(text_of(world, relic, table_name, row), "district") == 0 &&
            image_number(text_of(world, relic, was, row), name) !=
                image_number(text_of(world, relic, became, row), name))
            return error_set(error, "%s has since changed it",
                             text_of(world, deed, player, row_of(world, deed, later->deed[row])));
    }
    return true;
}

static bool check_means(const Reversal *reversal, const Relic *relic, const World *world, Row row,
                        Error *error)
{
    const DistrictTable *district = &world->district;
    const char *name = text_of(world, district, name, row);
    double cents = relic_rise(relic, "treasury_cents"), lent = relic_rise(relic, "debt_cents"),
           debt = (double)district->debt_cents[row];
    if (relic_rise(relic, "labour_days") > district->labour_days[row] + ROUNDING ||
        relic_rise(relic, "materials") > district->materials[row] + ROUNDING)
        return error_set(error, "%s has used the stores", name);
    if (reversal->forced)
        return true;
    if (lent < 0 && debt - lent > (double)treasury_credit_cents(world, row))
        return error_set(error, "%s cannot borrow that much again", name);
    return (lent > 0 ? least(lent, debt) : cents) <= funds(world, TREASURY(row)) ||
           error_set(error, "%s has only %s left", name,
                     sum_text(funds(world, TREASURY(row))).text);
}

bool budget_can_reverse(const Reversal *reversal, const World *world, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        Row row = district_of(world, relic);
        for (size_t i = 0; row != NO_ROW && i < COUNT_OF(settings); i++) {
            if (!check_setting(relic, world, settings[i], error))
                return false;
        }
        if (row != NO_ROW && (!check_setting(relic, world, "parking_fee_cents", error) ||
                              !check_means(reversal, relic, world, row, error)))
            return false;
    }
    return true;
}

static void reverse_settings(const Relic *relic, Rollback *rollback, Row district)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        uint8_t *percent = setting_of(rollback->world, district, i);
        if (relic_rise(relic, settings[i]) == 0)
            continue;
        *percent = (uint8_t)clamp(image_number(relic->before, settings[i]), 0,
                                  i ? budget_most_percent((Service)(i - 1)) : 100);
        rollback->restaff |= i == 1 + SERVICE_SCHOOLS;
    }
    if (relic_rise(relic, "parking_fee_cents") != 0)
        rollback->world->district.parking_fee_cents[district] =
            (uint16_t)clamp(image_number(relic->before, "parking_fee_cents"), 0, UINT16_MAX);
}

/* As much of a loan as is still owed is repaid, and a repayment is borrowed again. */
static void reverse_loan(const Relic *relic, World *world, Row district)
{
    int64_t *debt = &world->district.debt_cents[district];
    double lent = relic_rise(relic, "debt_cents");
    int64_t repaid = whole_cents(least(lent, (double)*debt)), borrowed = whole_cents(-lent);
    pay(world, TREASURY(district), OUTSIDE, repaid, MONEY_LOANS);
    pay(world, OUTSIDE, TREASURY(district), borrowed, MONEY_LOANS);
    *debt += borrowed - repaid;
}

static void reverse_gift(const Relic *relic, World *world, Row receiver, Row giver)
{
    pay(world, TREASURY(receiver), TREASURY(giver),
        whole_cents(relic_rise(relic, "treasury_cents")), MONEY_GIFTS);
    stores_move(world->district.labour_days, receiver, giver, relic_rise(relic, "labour_days"));
    stores_move(world->district.materials, receiver, giver, relic_rise(relic, "materials"));
}

void budget_reverse(const Reversal *reversal, Rollback *rollback)
{
    World *world = rollback->world;
    Row payer = district_row(world->deed.district[row_of(world, deed, reversal->deed)]);
    FOR_EACH (relic, &reversal->relics) {
        Row row = district_of(world, relic);
        if (row == payer) {
            reverse_settings(relic, rollback, row);
            reverse_loan(relic, world, row);
        } else if (row != NO_ROW) {
            reverse_gift(relic, world, row, payer);
        }
    }
}
