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
/* The nearest clinic to their home that has a free bed and a way to it, or NULL. */
Vacancy *ward_nearest(const World *world, Vacancies *beds, Row person);
/* Sends severe cases to such a clinic, those who were infected first going first. */
void wards_admit(World *world);
