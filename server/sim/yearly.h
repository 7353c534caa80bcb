/* server/sim/yearly.h
 *
 * The record of a year. Each stage writes its rows only on a year's last day.
 */
#pragma once
#include "sim/economy/books.h"

void yearly_record_distributions(World *world);
void yearly_record_processes(World *world);
void yearly_record_skills(World *world);
void yearly_record_schools(World *world);
/* It also adds each day's flows to the districts' sums, so no money may move after it that day. */
void yearly_record_districts(World *world);

/* The last stages of a day's closing. */
#define YEARLY                                                                                     \
    SLICED(books_end_year), ONCE(yearly_record_distributions), ONCE(yearly_record_processes),      \
        ONCE(yearly_record_skills), ONCE(yearly_record_schools), ONCE(yearly_record_districts)
