/* server/sim/economy/line_books.h
 *
 * A line's money. Its owner takes the fares, and pays for its kilometres and its drivers. Drivers
 * are the staff of ordinary companies, whose good is a shift at the wheel; while the town has none
 * such, they come from outside.
 */
#pragma once
#include "sim/economy/money.h"

/* Its entrepreneur's, or the treasury of the district of its first stop. */
Account line_account(const World *world, Row line);
/* For one boarding. Returns what was paid. */
int64_t line_take_fare(World *world, Row line, Account rider);
/* What one of the town's days would cost, with drivers from outside, for a timetable that has so
 * many hours and kilometres. */
double line_expected_cents(const World *world, TransitMode mode, double hours, double km);
/* Closes each line's day, and hires its drivers for the next. */
void lines_close_day(World *world);
