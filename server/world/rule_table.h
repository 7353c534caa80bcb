/* server/world/rule_table.h
 *
 * The rules that a town runs by, as its rule table keeps them.
 */
#pragma once
#include "schema/rules.h"

struct World;

/* Fills an empty book with the rule table. Goods, processes and diseases take the positions that
 * their own tables give their names. A plain section's missing keys are at their defaults. */
void world_read_rules(const struct World *world, RuleBook *book);
/* Makes world->rules from the rule table. */
bool world_compile_rules(struct World *world, Error *error);
/* Compiles the book and makes it the rule table; after a failure, nothing has changed. Whatever
 * skills, goods, processes, diseases and styles the town has, the book must have too. */
bool world_set_rules(struct World *world, const RuleBook *book, Error *error);
/* Likewise, for a book that is known to compile. */
void world_change_rules(struct World *world, const RuleBook *book);
/* Sets traffic.drive_on_left in a world with no roads yet, unless its rules have said. */
void world_decide_driving_side(struct World *world, bool on_left);
