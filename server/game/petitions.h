/* server/game/petitions.h
 *
 * Residents who share a grievance petition their district. A petition points at the cause that most
 * of them trace it to, suggests a remedy, and closes itself when few of them are left.
 */
#pragma once
#include "game/why.h"

/* Takes a settled world whose persons' grievances are up to date.
 */
void petitions_review(World *world);
/* Such as "No school place". */
const char *concern_title(Concern concern);
