/* server/lab/report/chart.h
 *
 * Charts as SVG that stands alone or in a page. Each function appends one.
 */
#pragma once
#include "common/text.h"

typedef struct {
    double x, y;
    double low, high; /* An interval around y; both equal it if there is none. */
} ChartPoint;

typedef struct {
    const char *name;
    VEC(ChartPoint) points; /* In order of x. */
} Series;

/* A line for each series, in a band. */
void chart_lines(Text *svg, const char *title, const char *x_name, const Series *series,
                 size_t count);
/* A row for each series, with a dot and a bar for its first point. */
void chart_intervals(Text *svg, const char *title, const Series *series, size_t count);
