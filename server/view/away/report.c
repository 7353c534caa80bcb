#include "view/away/report.h"
#include "common/line.h"
#include "sim/economy/entrepreneurs.h"

/* A treasury or a fortune that has changed by less than this share is not worth a line. */
#define NOTABLE_SHARE 0.01

void add(Report *report, Section section, Entry entry, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    entry.text = text_format("%s", line_format(format, args).text);
    va_end(args);
    entry.order = report->entries[section].count;
    vec_push(&report->entries[section], entry);
}

static double percent_change(double before, double now)
{
    return least(100 * fabs(now - before) / most(fabs(before), 1), GRAVE / 2);
}

void add_sum(Report *report, Entry entry, const char *what, double before, double now)
{
    entry.weight = percent_change(before, now) / 4;
    if (fabs(now - before) > most(NOTABLE_SHARE * fabs(before), 100))
        add(report, SECTION_OWN, entry, "%s is %s, %s from %s", what,
            worth_text(report->world, now).text, way(before, now),
            worth_text(report->world, before).text);
}

void add_count(Report *report, Entry entry, const char *holder, const char *what, double before,
               double now)
{
    entry.weight = percent_change(before, now);
    if (now != before)
        add(report, SECTION_OWN, entry, "%s has %.0f %s, %s from %.0f", holder, now, what,
            way(before, now), before);
}
