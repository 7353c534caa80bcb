/* server/host/sessions/motion_forecasts.h
 *
 * What-if's forecast for each motion before the council. They wait their turn among the players'
 * what-ifs, one at a time, and are kept only in memory: a restarted server makes them again.
 */
#pragma once
#include "host/state.h"
#include <jansson.h>

/* Forgets those of motions that have gone, and queues the next that is wanted. */
void motion_forecasts_advance(Server *server);
/* Puts what-if's table in a line, such as "After 3 days: jobless +12, happiness -0.4". */
void motion_forecast_word(Text *words, const json_t *table);
void motion_forecast_keep(Server *server, Id motion, bool ok, const char *words);
/* Appends a line for each. */
void motion_forecasts_tell(const Server *server, Text *text);
void motion_forecasts_free(Server *server);
