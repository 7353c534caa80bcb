/* server/lab/calibration/diaries.h
 *
 * A day's journeys of some households, put together again as the round trips for which a mode was
 * chosen.
 */
#pragma once
#include "sim/travel/choice.h"

#define NO_TOUR SIZE_MAX

typedef struct {
    Id person, household, origin, destination;
    uint32_t depart_s;
    float duration_s, distance_m, beyond_m;
    uint8_t purpose, mode, age;

    /* diaries_find_tours sets these. */
    size_t tour;  /* That which settled its mode, or NO_TOUR. */
    bool follows; /* They went with whoever chose for that one, */
    bool joined;  /* on an outing that they might have stayed away from. */
} DiaryEntry;

typedef VEC(DiaryEntry) Diaries;

typedef struct {
    Tour tour; /* Its `companions` is not set, as this may move. */
    Companion companions[COMPANIONS_MAX];
} DiaryTour;

typedef VEC(DiaryTour) DiaryTours;

/* Adds those of the world's journeys that are of the households which it samples. */
void diaries_add(Diaries *diaries, const World *world);
/* As they would be made on the world's present day. The caller frees them. */
DiaryTours diaries_find_tours(Diaries *diaries, const World *world);
