/* server/found/point_file.h
 *
 * Reads a CSV file of points, with columns lon and lat in degrees, and puts each on a town's map.
 * That is the box around its roads, and POINT_MARGIN_M more.
 */
#pragma once
#include "base/progress.h"
#include "schema/sheet.h"
#include "world/world.h"

#define POINT_MARGIN_M 1000.0

enum {
    POINT_COLUMNS_MAX = SHEET_COLUMNS_MAX - 2
};

/* `at` is in the town's metres. `cells` is as for a Sheet, without lon and lat. */
typedef bool PointRow(void *context, Point at, char **cells, Error *error);

typedef struct {
    const char *columns[POINT_COLUMNS_MAX + 1]; /* These three as for a Sheet, after lon and lat. */
    size_t required, numbers;
    bool may_overhang; /* Points off the map are left out with a warning, instead of refused. */
    PointRow *take;
    void *context;
} PointFile;

/* Fails unless some point is on the map. The error names the file, and any line at fault. */
bool point_file_read(const PointFile *file, const char *path, const World *world,
                     Progress *progress, Error *error);
