#include "command/compose.h"
#include "common/text.h"

Command *compose_street(Command *command, const Street *street)
{
    BuildRoadCommand *road = COMMAND_INIT(command, build_road);
    for (size_t i = 0; i < COUNT_OF(street->points); i++)
        road->points.items[road->points.count++] = point_round_cm(street->points[i]);
    return command;
}

Command *compose_zone(Command *command, Point at, Zone use, int radius_m)
{
    ZoneCommand *zone = COMMAND_INIT(command, zone);
    zone->points.items[zone->points.count++] = point_round_cm(at);
    zone->use = (int)use;
    zone->radius_m = radius_m;
    return command;
}

Command *compose_building(Command *command, Point at, BuildingKind kind)
{
    BuildBuildingCommand *building = COMMAND_INIT(command, build_building);
    building->at.items[building->at.count++] = point_round_cm(at);
    building->kind = (int)kind;
    return command;
}

Command *compose_tax(Command *command, Row district, int percent)
{
    SetTaxCommand *tax = COMMAND_INIT(command, set_tax);
    tax->district = district_id(district);
    tax->percent = percent;
    return command;
}

Command *compose_budget(Command *command, Row district, Service service, int percent)
{
    SetBudgetCommand *budget = COMMAND_INIT(command, set_budget);
    budget->district = district_id(district);
    budget->service = (int)service;
    budget->percent = percent;
    return command;
}

Command *compose_loan(Command *command, Row district, double cents)
{
    BorrowCommand *borrow = COMMAND_INIT(command, borrow);
    borrow->district = district_id(district);
    borrow->amount = (int64_t)floor(cents / 100);
    return command;
}

Command *compose_repayment(Command *command, Row district, double cents)
{
    RepayCommand *repay = COMMAND_INIT(command, repay);
    repay->district = district_id(district);
    repay->amount = (int64_t)floor(cents / 100);
    return command;
}

Command *compose_repair(Command *command, Row district, int percent)
{
    RepairCommand *repair = COMMAND_INIT(command, repair);
    repair->district = district_id(district);
    repair->percent = percent;
    return command;
}

Command *compose_vaccination(Command *command, const World *world, Row district, Row disease,
                             int from_years)
{
    VaccinateCommand *order = COMMAND_INIT(command, vaccinate);
    order->district = district_id(district);
    order->from_years = from_years;
    text_clean(order->disease, sizeof order->disease, text_of(world, disease, name, disease));
    return command;
}

Command *compose_food_order(Command *command, Row district, double days)
{
    StockFoodCommand *order = COMMAND_INIT(command, stock_food);
    order->district = district_id(district);
    order->days = days;
    return command;
}
