/* server/sim/economy/pay.h
 *
 * What workers are paid.
 */
#pragma once
#include "world/society.h"

/* What a company pays, or would pay, this person for a shift's work at full efficiency. */
double pay_per_shift_cents(const World *world, Row person, Row company);
