/* server/lab/calibration/mode_table.h
 *
 * A survey's mode shares by distance, from a CSV file with a column or a row for each mode.
 */
#pragma once
#include "common/text.h"
#include "schema/tables.h"

enum {
    BANDS_MAX = 32,
    SURVEYED_MODES = MODE_LORRY,
};

typedef struct {
    double from_m, to_m; /* The second may be INFINITY. Bands may overlap. */
    double percent[SURVEYED_MODES];
} Band;

typedef struct {
    Band items[BANDS_MAX];
    size_t count;
    bool has[SURVEYED_MODES];
} ModeTable;

bool mode_table_read(ModeTable *table, const char *path, Error *error);
/* Turns numbers of journeys into shares of the modes that the table has. Where it has cars and no
 * passengers, those count with the cars. */
void mode_table_share_out(const ModeTable *table, double journeys[SURVEYED_MODES]);
/* Such as "1 to 2 km", for the caller to free. */
char *band_name(const Band *band);
