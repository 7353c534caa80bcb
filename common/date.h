/* common/date.h
 *
 * Dates of the Gregorian calendar, as days from 1970-01-01.
 */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[16];
} DateText;

/* Takes YYYY-MM-DD or YYYYMMDD, from the year 1000. */
bool date_parse(const char *text, int32_t *date);
/* A date beyond those that can be read gives the nearest of them. */
DateText date_text(int64_t date, bool dashes);

/* From 0 for a Monday. */
static inline int date_weekday(int64_t date)
{
    return (int)((date % 7 + 7 + 3) % 7);
}
