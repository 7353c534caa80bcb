/* server/sim/economy/pay.h
 *
 * What workers are paid: the going wage, times their company's offer, their process's premium and a
 * factor for their own level. Premiums and levels only share out the wage bill; they leave its mean
 * at the going wage. Without money, the same figures say where a person is most needed.
 */
#pragma once
#include "world/society.h"

/* What a company pays, or would pay, this person for a shift's work at full efficiency. */
double pay_per_shift_cents(const World *world, Row person, Row company);
/* What a whole shift there is worth to them, in going wages. To an apprentice, the training makes
 * up for the lower pay. */
double job_worth(const World *world, Row person, Row company);
/* Moves each process's premium with its vacancies, against the jobless who are best at it. */
void premiums_adjust(World *world);
/* Finds the level that earns the going wage. */
void pay_find_wage_level(World *world);
