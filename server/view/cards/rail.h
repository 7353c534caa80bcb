/* server/view/cards/rail.h
 *
 * The cards of tracks, stations, level crossings and trains, and their troubles.
 */
#pragma once
#include "view/cards/card.h"

static inline bool subject_is_of_rail(Subject subject)
{
    return subject >= SUBJECT_TRACK && subject <= SUBJECT_TRAIN;
}

/* For the caller to free. */
char *rail_subject_name(const World *world, Subject subject, Row row);
Point rail_subject_point(const World *world, Subject subject, Row row);

void describe_track(Card card, Row row);
void describe_station(Card card, Row row);
void describe_level_crossing(Card card, Row row);
void describe_train(Card card, Row row);

void explain_station(Card card, Row row);
void explain_level_crossing(Card card, Row row);
void explain_train(Card card, Row row);

/* The one that is not open, just ahead of a vehicle on its road; or 0. */
Id level_crossing_before(const World *world, Row vehicle);
