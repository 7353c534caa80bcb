/* server/sim/economy/player_books.h
 *
 * What midnight adds for players' firms: tax, the profit that each has proven, the warnings before
 * bankruptcy, and each player's wealth.
 */
#pragma once
#include "sim/economy/entrepreneurs.h"

/* For a player's company, once its day's profit is known and before that counts in profit_cents. */
void player_note_profit(World *world, Row row, double cents);
/* After firms_settle. */
void entrepreneurs_close_day(World *world);
/* The midnights until a firm that cannot pay its way is bankrupt; 0 if it can. */
uint32_t firm_days_left(const World *world, Row head);
