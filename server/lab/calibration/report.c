/* How well a calibration fits. */
#include "lab/calibration/calibration.h"
#include "sql/tabulate.h"

#define GOOD_GEH 5.0

static double tenths(double value)
{
    return round(value * 10) / 10 + 0.0;
}

static json_t *report_modes(const ModeFit *before, const ModeFit *after, Text *text)
{
    const ModeTable *table = after->table;
    json_t *rows = json_array();
    double worst[2] = {0};
    Text notes = {0};
    for (size_t band = 0; band < table->count; band++) {
        char *name = band_name(&table->items[band]);
        bool covered = mode_fit_covers(after, band);
        for (size_t mode = 0; mode < SURVEYED_MODES && covered; mode++) {
            double wanted = table->items[band].percent[mode];
            double had[] = {before->simulated.percent[band][mode],
                            after->simulated.percent[band][mode]};
            for (int i = 0; i < 2; i++)
                worst[i] = most(worst[i], fabs(had[i] - wanted));
            if (table->has[mode])
                json_array_append_new(rows,
                                      json_pack("[ssfff]", name, enum_mode.values[mode],
                                                tenths(wanted), tenths(had[0]), tenths(had[1])));
        }
        if (!covered)
            text_append(&notes, "Left out, with only %.0f journeys: %s.\n", after->journeys[band],
                        name);
        free(name);
    }
    json_t *report =
        json_pack("{s[sssss] so sf sf}", "columns", "distance", "mode", "survey", "before", "after",
                  "rows", rows, "worst_before", tenths(worst[0]), "worst_after", tenths(worst[1]));
    if (json_array_size(rows)) {
        tabulate_text(text, report, SIZE_MAX);
        text_append(text, "The worst share was %.1f points out, and is now %.1f.\n", worst[0],
                    worst[1]);
    }
    text_append(text, "%s\n", notes.count ? notes.items : "");
    vec_free(&notes);
    return report;
}

static json_t *count_row(const TrafficCount *count, const double modelled[2])
{
    const char *direction = count->heading ? (count->heading > 0 ? "forward" : "back") : "both";
    return json_pack("[Isoffff]", (json_int_t)count->link, direction,
                     count->hour == WHOLE_DAY ? json_null() : json_integer(count->hour),
                     tenths(count->vehicles), modelled[0], modelled[1],
                     tenths(fabs(count_signed_geh(count, modelled[1]))));
}

static json_t *report_counts(const CountFit *before, const CountFit *after, bool held_out,
                             Text *text)
{
    const CountTable *table = after->table;
    json_t *rows = json_array();
    size_t links = 0, good[2] = {0};
    for (size_t i = 0; i < table->count; i++) {
        const TrafficCount *count = &table->items[i];
        if (count->held_out != held_out)
            continue;
        links += i == 0 || count->link != count[-1].link;
        double modelled[] = {count_fit_simulated(before, i), count_fit_simulated(after, i)};
        for (int side = 0; side < 2; side++)
            good[side] += fabs(count_signed_geh(count, modelled[side])) < GOOD_GEH;
        json_array_append_new(rows, count_row(count, modelled));
    }
    size_t counts = json_array_size(rows);
    if (counts == 0) {
        text_append(text, "No counts were held out, as that takes four links or more.\n");
        json_decref(rows);
        return json_null();
    }
    double percent[] = {tenths(100.0 * (double)good[0] / (double)counts),
                        tenths(100.0 * (double)good[1] / (double)counts)};
    text_append(text,
                "%s: %zu count%s on %zu link%s. GEH was under 5 for %g%%, and now is for %g%%.\n",
                held_out ? "Held out" : "Fitted", counts, counts == 1 ? "" : "s", links,
                links == 1 ? "" : "s", percent[0], percent[1]);
    return json_pack("{sI sf sf s[sssssss] so}", "links", (json_int_t)links, "good_percent_before",
                     percent[0], "good_percent_after", percent[1], "columns", "link", "direction",
                     "hour", "counted", "before", "after", "geh", "rows", rows);
}

static json_t *report_rules(const RuleBook *own, const RuleBook *fitted, Text *text)
{
    json_t *rows = json_array();
    FOR_EACH (line, &fitted->lines)
        json_array_append_new(rows, json_pack("[s++ss]", line->section, ".", line->key,
                                              rulebook_find(own, line->section, line->key)->value,
                                              line->value));
    json_t *report = json_pack("{s[sss] so}", "columns", "rule", "before", "after", "rows", rows);
    if (fitted->lines.count)
        tabulate_text(text, report, SIZE_MAX);
    return report;
}

json_t *calibration_report(const Calibration *calibration, Text *text)
{
    const CalibrationDay *first = calibration->days.items, *best = first + calibration->best;
    json_t *report = json_pack("{sI}", "days", (json_int_t)calibration->days.count);
    if (calibration->modes)
        json_object_set_new(report, "modes", report_modes(&first->modes, &best->modes, text));
    if (calibration->counts) {
        json_object_set_new(report, "fitted",
                            report_counts(&first->counts, &best->counts, false, text));
        json_object_set_new(report, "held_out",
                            report_counts(&first->counts, &best->counts, true, text));
        text_append(text, "\n");
    }
    json_object_set_new(report, "rules", report_rules(&calibration->own_rules, &best->rules, text));
    return report;
}
