/* server/sim/outside/demand.h
 *
 * Who comes from outside, and when: by the rules' shares of the hour and of the day of the week.
 * On a short day, through traffic is as dense in the street's time as on a true one.
 */
#pragma once
#include "sim/slice.h"

/* Begins the gateways' counts again. */
void gateways_open_day(World *world);
/* Adds today's commuters to the companies of a slice. */
void commuters_plan_day(World *world, Slice slice);
/* As for residents, work and pay are booked evenly through the week. */
void commuters_credit_days_off(World *world, Slice slice);
/* As an hour begins, adds its visitors and its through traffic. */
void outsiders_plan_hour(World *world);
