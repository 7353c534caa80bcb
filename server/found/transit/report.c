#include "found/transit/report.h"
#include <string.h>

enum {
    EXAMPLES_MAX = 3
};

#define OMISSION(CONSTANT, what, why) {what, why},
static const char *const words[][2] = {OMISSIONS(OMISSION)};
#undef OMISSION

void report_omit(SourceReport *report, OmissionKind kind, size_t count, const char *example)
{
    Omission *omission = &report->omissions[kind];
    omission->count += count;
    if (!example || !*example || omission->examples.count == EXAMPLES_MAX)
        return;
    FOR_EACH (known, &omission->examples) {
        if (strcmp(*known, example) == 0)
            return;
    }
    vec_push(&omission->examples, text_format("%s", example));
}

void report_stop(SourceReport *report, StopFate fate, const char *name)
{
    if (fate == STOP_BEYOND)
        report_omit(report, STOPS_OFF_MAP, 1, NULL);
    else if (fate != STOP_SERVED)
        report_omit(report, fate == STOP_WITHOUT_WAY ? STOPS_WITHOUT_WAY : STOPS_OUT_OF_THE_WAY, 1,
                    name);
}

const char *omission_subject(OmissionKind kind)
{
    return words[kind][0];
}

const char *omission_reason(OmissionKind kind)
{
    return words[kind][1];
}

void transit_report_free(TransitReport *report)
{
    FOR_EACH (source, report) {
        free(source->name);
        for (OmissionKind kind = 0; kind < OMISSION_KINDS; kind++)
            strings_free(&source->omissions[kind].examples);
    }
    vec_free(report);
}
