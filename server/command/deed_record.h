/* server/command/deed_record.h
 *
 * Pays for a deed, and records it with what it touched. Private to command/.
 */
#pragma once
#include "command/handlers.h"

/* Adds the price to the summary, or refuses what the district cannot afford. */
bool deed_check_price(const World *world, Outcome *outcome);
/* Applies a deed whose check gave the scene's outcome. Unless it is a redo, its player can then
 * redo nothing. */
void deed_do(Scene scene, const Command *command, bool is_redo);
/* Drops its record, and its relics. */
void deed_forget(World *world, Row deed);
