/* server/sim/economy/care.h
 *
 * Treatment and medicine, of whose price a patient's district pays a share.
 */
#pragma once
#include "sim/economy/market.h"
#include "sim/people/census.h"

/* The share of the price that is left to a household. */
double care_own_share(const World *world, Row household);
/* It pays its share as far as it can, and its district the rest. */
void care_pay(World *world, Row household, Account seller, double cents);
/* Cures an everyday ailment, if the clinic, a company, has the means. */
void care_treat(World *world, Row patient, Row clinic);

bool needs_medicine(const World *world, Row person);
/* Takes today's dose from the household's cupboard, if they need it and have not had it. */
void medicine_take(World *world, Row person);
/* The doses that a household lacks for today and tonight, and those that it would lay in: until
 * its next regular order for the old, and for a few days for the ill. */
typedef struct {
    double lacking, wanted, daily;
} Prescription;

Prescription medicine_prescribe(const World *world, Row household, Members members, Row good);
