#include "common/date.h"
#include <string.h>
#include <time.h>

enum {
    DAY_S = 86400,
    FIRST_DATE = -354285, /* 1000-01-01 */
    LAST_DATE = 2932896,  /* 9999-12-31 */
};

bool date_parse(const char *text, int32_t *date)
{
    bool dashes = strchr(text, '-');
    struct tm parts = {0};
    if (!strptime(text, dashes ? "%Y-%m-%d" : "%Y%m%d", &parts))
        return false;
    *date = (int32_t)(timegm(&parts) / DAY_S);
    /* That would take 30 February, and leave an ending unread. */
    return strcmp(date_text(*date, dashes).text, text) == 0;
}

DateText date_text(int64_t date, bool dashes)
{
    time_t time_s = (date < FIRST_DATE ? FIRST_DATE : date > LAST_DATE ? LAST_DATE : date) * DAY_S;
    struct tm parts;
    gmtime_r(&time_s, &parts);
    DateText result;
    strftime(result.text, sizeof result.text, dashes ? "%Y-%m-%d" : "%Y%m%d", &parts);
    return result;
}
