/* client/terminal/draw/chart.h
 *
 * Numbers as pictures of block characters. A series that is longer than its room is averaged
 * down to fit, and a shorter one is stretched. A NaN is a gap.
 */
#pragma once
#include "client/terminal/draw/paint.h"
#include "common/text.h"

typedef VEC(double) Series;

/* From numbers with spaces between. The caller frees it. */
Series chart_read_series(const char *numbers);
/* One of ▁ to █, for a share from 0 to 1. */
wchar_t chart_block(double share);
/* Appends a number in at most about six columns, such as 0.85, 1200 or 3.4M. */
void chart_append_figure(Text *text, double value);
/* Appends a sparkline of that many columns, scaled from the series' least to its greatest. */
void chart_append_spark(Text *text, const Series *series, int columns);
/* Columns with a scale at their left, and `first` and `last` written under them. */
void chart_paint(const Series *series, const char *first, const char *last, Box box);
