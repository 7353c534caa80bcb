#include "game/briefing.h"
#include "world/society.h"
#include <stdio.h>

bool cue_has_its_turn(const CueTable *cue, Row row)
{
    return !cue->follows[row] || cue->done[table_row(&cue->rows, cue->follows[row])];
}

bool cue_is_shown(const CueTable *cue, Row row)
{
    return cue->kind[row] == CUE_EVENT ? cue->done[row] && cue->message[row].size
                                       : cue->done[row] || cue_has_its_turn(cue, row);
}

CueReading cue_reading(const CueTable *cue, Row row)
{
    CueReading reading = {""};
    if (cue->gauged[row])
        snprintf(reading.text, sizeof reading.text, "%.10g", round(cue->reading[row] * 100) / 100);
    return reading;
}

static void append_clean(Text *text, const char *before, const char *words)
{
    char clean[512];
    text_clean(clean, sizeof clean, words);
    text_append(text, "%s%s", before, clean);
}

void briefing_write(Text *text, const World *world)
{
    const CueTable *cue = &world->cue;
    append_clean(text, "", text_of(world, scenario, title, 0));
    text_append(text, " (%s)", enum_scenario_outcome.values[world->scenario.outcome[0]]);
    append_clean(text, world->scenario.about[0].size ? ": " : "",
                 text_of(world, scenario, about, 0));
    Row latest = NO_ROW;
    FOR_ROWS (row, cue) {
        if (cue->done[row] && cue->message[row].size &&
            (latest == NO_ROW || cue->tick[row] >= cue->tick[latest]))
            latest = row;
        if (cue->kind[row] == CUE_EVENT || !cue_is_shown(cue, row))
            continue;
        append_clean(text,
                     cue->kind[row] == CUE_GOAL ? (cue->done[row] ? "\n  [x] " : "\n  [ ] ")
                     : cue->done[row]           ? "\n  Lost: "
                                                : "\n  Lost if: ",
                     text_of(world, cue, text, row));
        if (cue->gauged[row])
            text_append(text, " (%s)", cue_reading(cue, row).text);
    }
    if (latest != NO_ROW)
        append_clean(text, "\n", text_of(world, cue, message, latest));
}
