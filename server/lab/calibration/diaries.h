/* server/lab/calibration/diaries.h
 *
 * A day's journeys of some households, put together again as the round trips for which a mode was
 * chosen.
 */
#pragma once
#include "sim/travel/choice.h"

#define NO_TOUR SIZE_MAX

/* Whether it might have been made with or without another, under other rules. */
typedef enum {
    PARTY_SETTLED,
    PARTY_JOINED,     /* An outing that they came along on. */
    PARTY_ESCORTED,   /* A child who could go alone was taken, */
    PARTY_UNESCORTED, /* or was not. */
    PARTY_KINDS
} PartyKind;

typedef struct {
    Id person, household, origin, destination;
    uint32_t depart_s;
    float duration_s, distance_m, beyond_m;
    uint8_t purpose, mode, age;

    /* diaries_find_tours sets these. */
    size_t tour;  /* That which settled its mode, or NO_TOUR. */
    bool follows; /* They went with whoever chose for that one. */
    PartyKind party;
    Purpose outing; /* Its purpose or, on the way home, that of the journey before. */
} DiaryEntry;

typedef VEC(DiaryEntry) Diaries;

typedef struct {
    Tour tour; /* Its `companions` is not set, as this may move. */
    Companion companions[COMPANIONS_MAX];
} DiaryTour;

typedef VEC(DiaryTour) DiaryTours;

static inline bool may_be_joined(Purpose purpose)
{
    return purpose >= PURPOSE_SHOPPING && purpose <= PURPOSE_VISIT;
}

/* Adds those of the world's journeys that are of the households which it samples. */
void diaries_add(Diaries *diaries, const World *world);
/* As they would be made on the world's present day. The caller frees them. */
DiaryTours diaries_find_tours(Diaries *diaries, const World *world);
