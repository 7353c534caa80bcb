/* server/view/cards/transit.h
 *
 * The cards of lines and stops, and their troubles.
 */
#pragma once
#include "view/cards/card.h"

/* Such as "Tram". */
const char *mode_title(TransitMode mode);
/* Such as "Queueing". */
const char *vehicle_doing(const World *world, Row row);
/* What a course says that it is going to. */
const char *course_destination(const World *world, Row course);

void describe_line(Card card, Row row);
void describe_stop(Card card, Row row);
/* The next departures from a station's platforms. */
void describe_station_departures(Card card, Row station);

void explain_line(Card card, Row line);
/* Only where it has no way. */
void explain_cuts(Card card, Row line);
void explain_stop(Card card, Row stop);

/* A run leaves hardly any room. */
#define CROWDED_SHARE 0.85f
