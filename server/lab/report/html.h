/* server/lab/report/html.h
 *
 * Reports: single pages with no script, which fetch nothing.
 */
#pragma once
#include "common/error.h"
#include "common/text.h"

void report_begin(Text *html, const char *title);
/* Appends markup in which each %s, the only format, is escaped text. */
void report_append(Text *html, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Refuses a path that holds anything but an earlier page or chart of Borough's. */
bool report_can_write(const char *path, Error *error);
bool report_write(const char *path, const Text *content, Error *error);

/* Near the start of each, by which they are known again. */
#define REPORT_MARK "<!-- Written by Borough, which may replace it. -->"
