/* server/found/transit/report.h
 *
 * What became of each feed, or of the map's routes: what runs, and what was left out and why.
 */
#pragma once
#include "common/text.h"
#include "found/transit/match.h"

/* What is counted, in the singular, and why it is left out. */
/* clang-format off */
#define OMISSIONS(OMISSION) \
    OMISSION(TRIPS_OFF_MAP, "trip", "not on the map") \
    OMISSION(TRIPS_WITHOUT_WAY, "trip", "no street or track joins its stops") \
    OMISSION(TRIPS_OF_OTHER_MODES, "trip", "not a bus, tram, train or ferry") \
    OMISSION(TRIPS_ON_DEMAND, "trip", "on demand, with no timetable") \
    OMISSION(TRIPS_WITHOUT_DATES, "trip", "its service_id is in no calendar") \
    OMISSION(TRIPS_WITHOUT_STOPS, "trip", "fewer than two stop times") \
    OMISSION(ROUTES_OFF_MAP, "route", "too little of it is on the map") \
    OMISSION(ROUTES_WITHOUT_WAY, "route", "no street or track joins its stops") \
    OMISSION(STOPS_OFF_MAP, "stop", "beyond the map's edge") \
    OMISSION(STOPS_WITHOUT_WAY, "stop", "no street or track for its line is near") \
    OMISSION(STOPS_OUT_OF_THE_WAY, "stop", "a line cannot reach it without a long detour") \
    OMISSION(TRANSFERS_OF_TRIPS, "transfer rule", "for single trips") \
    OMISSION(TRANSFERS_ASTRAY, "transfer rule", "its stop or route is not in the feed")
/* clang-format on */

#define OMISSION(CONSTANT, what, why) CONSTANT,
typedef enum {
    OMISSIONS(OMISSION) OMISSION_KINDS
} OmissionKind;
#undef OMISSION

typedef struct {
    size_t count;
    Strings examples; /* The names of the first few. */
} Omission;

typedef struct {
    char *name; /* Of the feed; NULL for the map. */
    int32_t first_date, last_date;
    size_t lines, stops;
    /* A feed's trips on day 0, or the map's routes: all, those that cross the map, and those that
     * run. */
    size_t listed, crossing, running;
    Omission omissions[OMISSION_KINDS];
} SourceReport;

typedef VEC(SourceReport) TransitReport;

/* `example` may be NULL. */
void report_omit(SourceReport *report, OmissionKind kind, size_t count, const char *example);
/* Notes a stop that a line does not serve. */
void report_stop(SourceReport *report, StopFate fate, const char *name);
const char *omission_subject(OmissionKind kind);
const char *omission_reason(OmissionKind kind);
void transit_report_free(TransitReport *report);
