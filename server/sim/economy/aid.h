/* server/sim/economy/aid.h
 *
 * A district's subsidies and tenders. They go to whoever is in the trade there, on the same terms.
 * A resident's company is paid; a player's has the sum taken off its tax in that district, so that
 * no treasury can be emptied into it.
 */
#pragma once
#include "sim/economy/companies.h"

/* NO_ROW if the district offers the trade nothing. */
Row aid_find(const World *world, Row district, Row process);
/* Adds, changes or removes the row. A negative figure leaves that part as it is. */
void aid_set(World *world, Row district, Row process, int subsidy_percent, int64_t bounty_cents);
/* The first company of a trade in a district, or NO_ROW. */
Row district_company(const World *world, Row district, Row process);
/* A day's wages of a trade in a district. */
double trade_wages_cents(const World *world, Row district, Row process);
/* What each dollar or shift of a bounty is worth to its winner. */
double bounty_unit_cents(const World *world);
/* Whether too few in town have the skill for a resident to open one. */
bool trade_lacks_skill(const World *world, Row process);
/* The chance in a year that a bounty draws a resident. */
double tender_lure(const World *world, double bounty_cents);
/* What aid of this worth takes of a district, such as "$200" or "2 shifts". */
Sum aid_text(const World *world, double cents);
/* Takes what it can off a player's company's tax, and returns the rest. */
int64_t aid_relieve_tax(World *world, Row company, int64_t tax_cents);
/* Pays the day's subsidies, and the bounties that have been won. */
void aid_close_day(World *world);
