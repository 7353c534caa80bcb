/* server/export/export.h
 *
 * A settled world as a picture or as GeoJSON, or its lines as GTFS. A file appears whole or not at
 * all, and never takes the place of a database.
 */
#pragma once
#include "sim/measures.h"

typedef enum {
    EXPORT_PNG,
    EXPORT_SVG,
    EXPORT_GEOJSON,
    EXPORT_GTFS,
} ExportFormat;

/* The rows of a query, each an object for the caller to free; NULL after the last. */
typedef struct {
    struct json_t *(*next)(void *context);
    bool (*is_whole)(void *context, Error *error); /* Asked after that. */
    void *context;
} ExportRows;

typedef struct {
    ExportFormat format;
    const Measure *layer; /* May be NULL. */
    Focus focus;
    const ExportRows *rows; /* For GeoJSON, in place of the map; or NULL. */
    double *changes;        /* In place of a layer: more vehicles in a day, by link row; or NULL. */
    bool replace;           /* Whether a file that is already there may go. */

    const char *title; /* A picture's heading, and the agency of lines that have none. */

    /* For pictures. */
    int width_px, height_px;
    Box frame; /* At least this much is shown. */
} Export;

/* By the end of the path, in any letter case. */
bool export_format_of(const char *path, ExportFormat *format, Error *error);
/* Where the buildings are, leaving out farms and a few outliers; failing that, the roads. */
Box export_town_frame(const World *world);
/* Fails as export_write would for its path, before any long work is done. */
bool export_can_write(const Export *export, const char *path, Error *error);
bool export_write(const Export *export, const World *world, const char *path, Error *error);
/* Frees the fonts that pictures have loaded. */
void export_finish(void);
