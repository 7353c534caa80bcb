/* server/view/cards/records.h
 *
 * What cards tell of the journeys and the traffic that have been recorded. Private to view/.
 */
#pragma once
#include "protocol/commands.h"
#include "view/cards/card.h"

/* Its vehicles by the hour, and who they are. */
void describe_link_counts(Card card, Row link);
/* Of a district's residents or, with 0, of the whole town. */
void describe_mode_shares(Card card, Id district);
void describe_diary(Card card, Id person);
/* The lines that show on the map how far one gets from a point. */
void describe_reach(Card card, Point from);
bool answer_reach(const World *world, const ReachCommand *command, Text *answer, Error *error);

/* Such as "by bicycle", and "to a meal". */
const char *mode_words(Mode mode);
const char *purpose_words(Purpose purpose);
Words capitalised(const char *words);
/* The id that a line's `measure` takes. */
int64_t measure_id(const char *name);

/* A line's `level`, for a share from 0 to 1. */
static inline int64_t share_level(double share)
{
    return (int64_t)clamp(round(share * UINT8_MAX), 1, UINT8_MAX);
}
