/* The row that each cause is about, and whether that row still bears it out. */
#include "sim/causes.h"
#include "sim/economy/harvest.h"
#include "sim/economy/planning.h"
#include "world/budgets.h"

TableId why_table(Reason reason)
{
    static const struct {
        Reason reason;
        TableId table;
    } about[] = {
        {REASON_NO_MONEY, TABLE_household},
        {REASON_SOLD_OUT, TABLE_company},
        {REASON_NO_MAKER, TABLE_good},
        {REASON_CUT_OFF, TABLE_building},
        {REASON_NO_ROUTE, TABLE_building},
        {REASON_PORT_FULL, TABLE_good},
        {REASON_LACKS_INPUT, TABLE_stock},
        {REASON_ON_THE_ROAD, TABLE_shipment},
        {REASON_NO_CASH, TABLE_company},
        {REASON_LACKS_STAFF, TABLE_company},
        {REASON_STAFF_ABSENT, TABLE_person},
        {REASON_FEW_ORDERS, TABLE_company},
        {REASON_NO_PREMISES, TABLE_process},
        {REASON_NO_FOUNDER, TABLE_process},
        {REASON_LACKS_SUPPLY, TABLE_good},
        {REASON_LAID_OFF, TABLE_company},
        {REASON_SCHOOL_FULL, TABLE_school},
        {REASON_NO_TEACHERS, TABLE_school},
        {REASON_BUDGET, TABLE_district},
        {REASON_TREASURY_EMPTY, TABLE_district},
        {REASON_TAX, TABLE_district},
        {REASON_DELAYED_AT, TABLE_node},
        {REASON_FAR_AWAY, TABLE_building},
        {REASON_WAITING, TABLE_vehicle},
        {REASON_NEAR_MISSES, TABLE_node},
        {REASON_DEED, TABLE_deed},
        {REASON_INFECTED, TABLE_infection},
        {REASON_LINE_CUT, TABLE_course_stop},
        {REASON_TIGHT_TIMETABLE, TABLE_course_stop},
        {REASON_NO_DRIVERS, TABLE_line},
        {REASON_NO_VEHICLE, TABLE_line},
        {REASON_TRACK_BUSY, TABLE_stop},
        {REASON_SLOW_BOARDING, TABLE_stop},
        {REASON_HIGH_RENT, TABLE_building},
        {REASON_MORTGAGE, TABLE_household},
        {REASON_LOW_INCOME, TABLE_household},
        {REASON_LACKS_SKILL, TABLE_process},
        {REASON_NO_COURSE, TABLE_process},
        {REASON_NOT_TAUGHT, TABLE_process},
        {REASON_FEW_STUDENTS, TABLE_process},
        {REASON_WEAK_TEACHERS, TABLE_school},
        {REASON_LOSSES, TABLE_company},
        {REASON_UNDERCUT, TABLE_company},
        {REASON_NO_CREDIT, TABLE_company},
        {REASON_WORLD_PRICE, TABLE_good},
        {REASON_DEAR_INPUT, TABLE_good},
        {REASON_FIRE, TABLE_building},
        {REASON_HIGH_PRICE, TABLE_company},
        {REASON_LOW_PAY, TABLE_company},
        {REASON_DIRT, TABLE_company},
        {REASON_NOISE, TABLE_building},
        {REASON_OWN_LAND_FULL, TABLE_building},
        {REASON_KERBS_FULL, TABLE_building},
        {REASON_PARKING_FEE, TABLE_building},
        {REASON_RUN_DOWN, TABLE_district},
        {REASON_IN_DEBT, TABLE_district},
        {REASON_NO_LOCAL_PREMISES, TABLE_process},
        {REASON_FEW_RESIDENTS, TABLE_great_work},
        {REASON_FEW_SKILLED, TABLE_great_work},
        {REASON_INLAND, TABLE_great_work},
        {REASON_NO_RAILWAY, TABLE_great_work},
        {REASON_RIVAL_WORK, TABLE_great_work},
        {REASON_UNFUNDED, TABLE_great_work},
    };
    for (size_t i = 0; i < COUNT_OF(about); i++) {
        if (about[i].reason == reason)
            return about[i].table;
    }
    return TABLES;
}

bool why_row(const World *world, Cause cause, Row *row)
{
    TableId table = why_table(cause.reason);
    *row = table == TABLES ? NO_ROW : table_find(world_table(world, table), cause.id);
    return table == TABLES || *row != NO_ROW;
}

static bool has_maker(const World *world, Row good)
{
    FOR_ROWS (row, &world->company) {
        FOR_EACH (output, &company_process(world, row)->outputs) {
            if (output->good == good)
                return true;
        }
    }
    return false;
}

static bool has_glut(const World *world, Row company)
{
    FOR_EACH (output, &company_process(world, company)->outputs) {
        Row stock = stock_of(world, company, output->good);
        if (world->stock.amount[stock] <
            world->stock.demand[stock] * world->rules->economy.output_days)
            return false;
    }
    return true;
}

static bool has_empty_premises(const World *world, BuildingKind kind)
{
    FOR_ROWS (row, &world->building) {
        if (building_use(world, row) == kind && !world->building.company[row] &&
            building_is_served(world, row))
            return true;
    }
    return false;
}

bool why_holds(const World *world, Cause cause)
{
    Row row;
    if (!why_row(world, cause, &row))
        return false;
    switch (cause.reason) {
    case REASON_NONE:
        return false;
    case REASON_NO_DRIVERS:
        return world->line.staffed[row] < 1;
    case REASON_NO_MAKER:
        return !has_maker(world, row);
    case REASON_LACKS_INPUT:
        return world->stock.amount[row] < 0.5;
    case REASON_NO_CASH:
        return world->company.means_cents[row] < 0;
    case REASON_LOSSES:
        return world->company.profit_cents[row] < 0;
    case REASON_LACKS_STAFF:
        return world->company.staff[row] < world->company.staff_wanted[row];
    case REASON_STAFF_ABSENT:
        return world->person.company[row] && is_kept_from_work(world, row);
    case REASON_FEW_ORDERS:
        return has_glut(world, row);
    case REASON_MINIMUM_WAGE:
        return world->law.percent[LAW_MINIMUM_WAGE] > 0;
    case REASON_BLIGHT:
        return world->world.crisis[0] == CRISIS_BLIGHT;
    case REASON_BAD_HARVEST:
        return harvest_is_bad(world);
    case REASON_NO_PREMISES:
        return !has_empty_premises(world, world->rules->process.items[row].building);
    case REASON_CUT_OFF:
        return !building_is_served(world, row);
    case REASON_SCHOOL_FULL:
    case REASON_NO_TEACHERS:
        return world->school.pupils[row] >= world->school.places[row];
    case REASON_BUDGET:
        return budget_most_cut(world, row) != SERVICES;
    case REASON_RUN_DOWN:
        return world->district.wear[row] > 0;
    case REASON_TREASURY_EMPTY:
        return world->district.treasury_cents[row] < 0;
    default:
        return true;
    }
}
