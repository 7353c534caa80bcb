/* server/sim/disease/wards.h
 *
 * Clinics' beds. A person has one for as long as their errand is ERRAND_WARD.
 */
#pragma once
#include "sim/people/vacancies.h"

/* Of any building; 0 unless it is an open clinic with staff. */
uint32_t ward_beds(const World *world, Row building);
uint32_t ward_patients(const World *world, Row building);
/* The free beds, under their buildings' rows. */
Vacancies wards_vacant(const World *world);
/* Sends severe cases to the nearest clinic with a free bed, those infected first going first. */
void wards_admit(World *world);
