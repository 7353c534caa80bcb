#include "cli/transit_summary.h"
#include "common/date.h"
#include "schema/enums.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static json_t *describe_omissions(const SourceReport *source, Text *text)
{
    json_t *list = json_array();
    for (OmissionKind kind = 0; kind < OMISSION_KINDS; kind++) {
        const Omission *omission = &source->omissions[kind];
        if (!omission->count)
            continue;
        text_append(text, "\n  Left out %zu %s%s: %s", omission->count, omission_subject(kind),
                    plural(omission->count), omission_reason(kind));
        json_t *examples = json_array();
        FOR_EACH (example, &omission->examples) {
            text_append(text, "%s%s", json_array_size(examples) ? "; " : " (such as ", *example);
            json_array_append_new(examples, json_string(*example));
        }
        text_append(text, "%s.", omission->examples.count ? ")" : "");
        json_array_append_new(list, json_pack("{ss sI ss so}", "what", omission_subject(kind),
                                              "count", (json_int_t)omission->count, "why",
                                              omission_reason(kind), "examples", examples));
    }
    return list;
}

static json_t *describe_source(const SourceReport *source, const Feeds *feeds, Text *text)
{
    json_t *figures =
        json_pack("{ss? sI sI sI sI sI}", "feed", source->name, "lines", (json_int_t)source->lines,
                  "stops", (json_int_t)source->stops, "listed", (json_int_t)source->listed,
                  "crossing", (json_int_t)source->crossing, "running", (json_int_t)source->running);
    text_append(text, "\n%s%s gives %zu line%s and %zu stop%s. ", source->name ? "The feed " : "",
                source->name ? source->name : "The map", source->lines, plural(source->lines),
                source->stops, plural(source->stops));
    if (feeds) {
        DateText last = date_text(source->last_date, true);
        text_append(text, "Of its %zu trip%s on day 0, %zu cross the map, and %zu of those run.",
                    source->listed, plural(source->listed), source->crossing, source->running);
        if (feeds->date > source->last_date)
            text_append(text, " It ended on %s, so its last week repeats.", last.text);
        json_object_set_new(figures, "first_date",
                            json_string(date_text(source->first_date, true).text));
        json_object_set_new(figures, "last_date", json_string(last.text));
    } else {
        text_append(text, "Of its %zu route%s, %zu run.", source->listed, plural(source->listed),
                    source->running);
    }
    json_object_set_new(figures, "left_out", describe_omissions(source, text));
    return figures;
}

void summarise_transit(const Founding *founding, Text *text, json_t *figures)
{
    if (!founding->transit->count)
        return;
    json_t *sources = json_array();
    json_t *transit = json_pack("{so}", "sources", sources);
    if (founding->feeds) {
        DateText date = date_text(founding->feeds->date, true);
        const char *weekday = enum_weekday.values[date_weekday(founding->feeds->date)];
        text_append(text, "\nDay 0 is %c%s, %s.", *weekday - 'a' + 'A', weekday + 1, date.text);
        json_object_set_new(transit, "date", json_string(date.text));
    }
    FOR_EACH (source, founding->transit)
        json_array_append_new(sources, describe_source(source, founding->feeds, text));
    json_object_set_new(figures, "transit", transit);
}
