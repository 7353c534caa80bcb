/* server/sim/economy/books.h
 *
 * Each company's sums over the year, and its rows of company_year.
 */
#pragma once
#include "sim/people/census.h"

/* What some workers come to. */
typedef struct {
    uint32_t count;
    double levels, pay_cents; /* Sums: of the level in each one's job, and of a shift's pay. */
} Payroll;

/* What someone with a job is paid for a whole shift of it; 0 in a town without money. */
double worker_pay_cents(const World *world, Row worker, Row company);
void payroll_add(Payroll *payroll, const World *world, Row worker, Row company);

/* 0 for a sum over nobody. */
static inline double mean_of(double sum, double count)
{
    return count > 0 ? sum / count : 0;
}

/* Adds the day that companies_plan has just finished to the year's sums. */
void books_add_day(World *world, Slice slice);
/* On the last day of a year, writes each company's row and starts its sums afresh. */
void books_end_year(World *world, Slice slice);
/* Writes the row of a company that is about to close for good, with today's trade in it. */
void books_close(World *world, Row company);
