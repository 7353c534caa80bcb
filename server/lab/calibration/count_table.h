/* server/lab/calibration/count_table.h
 *
 * Traffic counts from a CSV file, each put on a link. All those of every fourth link are held out.
 */
#pragma once
#include "base/progress.h"
#include "world/records.h"

enum {
    WHOLE_DAY = DAY_HOURS
};

typedef struct {
    Id link;
    int heading;  /* 1 forward, -1 back, or 0 for both. */
    uint8_t hour; /* Or WHOLE_DAY. */
    bool held_out;
    double vehicles; /* The mean of the rows that give it. */
    uint32_t rows;
} TrafficCount;

/* Those of a link stand together. */
typedef VEC(TrafficCount) CountTable;

/* Free it either way. It warns of points that are near no road, and leaves them out. */
bool count_table_read(CountTable *table, const char *path, const World *world, Progress *progress,
                      Error *error);
/* Positive if the model has more. GEH is meant for an hour's flow, so a day's is taken as that of
 * its peak hour: a tenth. */
double count_signed_geh(const TrafficCount *count, double modelled);
