/* server/world/catalogues.h
 *
 * The tables that give an id to each skill, good, process and disease of the rules.
 */
#pragma once
#include "world/world.h"

/* Adds a row for each that the rules have beyond the tables' ends, and prices the new goods. */
void catalogues_extend(World *world);
