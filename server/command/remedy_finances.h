/* server/command/remedy_finances.h
 *
 * Remedies in a district's tax, budgets, repairs and loans. Each is false if there is none.
 */
#pragma once
#include "command/check.h"

enum {
    MOST_TAX_PERCENT = 50 /* For a district that is running out of money. */
};

/* That of the service which the petition is about or, failing that, the one that is cut most. */
bool restore_budget(const World *world, Row district, Concern concern, Command *remedy);
/* As much as it can pay for, if that is worth doing. */
bool repair_works(const World *world, Row district, Command *remedy);
/* By a step, unless a budget has been set too lately to judge. */
bool raise_support(const World *world, Row district, Command *remedy);
/* Enough to clear the overdraft and run for a day, as far as its credit goes. */
bool refill_treasury(const World *world, Row district, Command *remedy);
/* One that residents would not petition against, unless its debt leaves no choice. */
bool fair_tax(const World *world, Row district, Command *remedy);
/* A tax that stops the debt from growing and then, if its services have stopped, a loan. */
bool mend_finances(const World *world, Row district, Command *remedy);
/* What a district holds beyond its reserve and its debt. */
double district_surplus_cents(const World *world, Row district);
/* The one tax that would pay for some districts, given as a flag for each row, and mend their
 * reserves. It is below the tax that residents petition against, unless they are running out. */
double balancing_tax_percent(const World *world, const bool *districts);
