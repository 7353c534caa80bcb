/* The scenario's layers. */
#include "game/briefing.h"
#include "view/layers/layers.h"

void list_scenario(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const ScenarioTable *scenario = &views->world->scenario;
    if (scenario->rows.count)
        rows_add(rows, &(ScenarioRow){1, table_text(&scenario->rows, scenario->title[0]),
                                      table_text(&scenario->rows, scenario->about[0]),
                                      scenario->days[0], scenario->outcome[0]});
}

void list_cue(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const CueTable *cue = &views->world->cue;
    FOR_ROWS (row, cue) {
        if (cue_is_shown(cue, row))
            rows_add(rows,
                     &(CueRow){cue->rows.id[row], cue->kind[row],
                               table_text(&cue->rows, cue->text[row]), cue_reading(cue, row).text,
                               cue->done[row], cue->tick[row],
                               cue->done[row] ? table_text(&cue->rows, cue->message[row]) : ""});
    }
}
