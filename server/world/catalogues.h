/* server/world/catalogues.h
 *
 * The tables that give an id to each skill, good, process and disease of the rules.
 */
#pragma once
#include "world/world.h"

/* Adds a row for each that the rules have beyond the tables' ends, and prices the new goods. */
void catalogues_extend(World *world);
/* Each finds the row of what a player has named, or refuses with the nearest name. */
bool process_named(const World *world, const char *name, Row *row, Error *error);
bool good_named(const World *world, const char *name, Row *row, Error *error);

typedef struct {
    char text[RULE_TEXT_SIZE];
} Words;

/* A name from the rules, with spaces for its underscores. */
Words in_words(const char *name);
