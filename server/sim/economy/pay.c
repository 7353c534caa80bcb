#include "sim/economy/pay.h"

double pay_per_shift_cents(const World *world, Row person, Row company)
{
    (void)person;
    return world->world.wage_cents[0] * world->company.pay[company];
}
