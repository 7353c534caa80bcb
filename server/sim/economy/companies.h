/* server/sim/economy/companies.h
 *
 * Opening and closing a company, and taking people on and letting them go.
 */
#pragma once
#include "sim/economy/market.h"

/* In an empty building, with no staff, stock or cash. A school has no owner: NO_ROW. */
Row company_open(World *world, Row process, Row building, Row owner);
/* In an empty school building. It has no teachers and no pupils yet. */
Row school_open(World *world, Row building, SchoolLevel level);

typedef struct {
    Row company;
    Cause cause;
} Closure;

/* Lays off their staff, settles their books and removes them, schools and all. */
void companies_close(World *world, const Closure *closures, size_t count);

void company_hire(World *world, Row company, Row person);
/* Ends their job, if they have one. It is no event of their life. */
void company_release(World *world, Row person);
/* They lose their job for this cause or, if they are old enough, retire. */
void company_dismiss(World *world, Row person, Cause cause);

/* Pays investors their share of a profit, and returns the rest. They take it from every company
 * until they have all their money back: any that they lost here would feed inflation for good. */
int64_t company_repay(World *world, Row company, int64_t cents);
/* The most that it can employ. */
uint32_t company_places(const World *world, Row company);
/* What a shift at full efficiency costs it, in pay and supplies. */
double company_shift_cents(const World *world, Row company);
/* Sets what it asks for each output, from its costs and its markup. */
void company_set_prices(World *world, Row company);
