/* server/command/compose.h
 *
 * The commands that both remedies and the caretaker give. Each fills in `command` and returns it.
 * Places are rounded to centimetres, as a player's are, and other arguments have their defaults.
 */
#pragma once
#include "protocol/commands.h"
#include "sim/land/site_search.h"

Command *compose_street(Command *command, const Street *street);
Command *compose_zone(Command *command, Point at, Zone use, int radius_m);
Command *compose_building(Command *command, Point at, BuildingKind kind);
Command *compose_tax(Command *command, Row district, int percent);
Command *compose_budget(Command *command, Row district, Service service, int percent);
/* In whole dollars, rounded down. */
Command *compose_loan(Command *command, Row district, double cents);
Command *compose_repayment(Command *command, Row district, double cents);
Command *compose_repair(Command *command, Row district, int percent);
Command *compose_vaccination(Command *command, const World *world, Row district, Row disease,
                             int from_years);
Command *compose_food_order(Command *command, Row district, double days);
