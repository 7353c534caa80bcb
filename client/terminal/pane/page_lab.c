/* The SQL console's list of queries, the heading of a table, and a scenario's goals. */
#include "client/terminal/pane/pages.h"
#include "protocol/command_line.h"
#include <string.h>

void write_console(Sheet *sheet, const Page *page, const Session *session)
{
    (void)session;
    sheet_title(sheet, "SQL", "Read-only, on the last snapshot");
    sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .is_option = true},
              "A new query; ↑ there recalls earlier ones");
    sheet_heading(sheet, "Examples");
    for (size_t row = 0; row < json_array_size(page->grid.rows); row++) {
        const char *title = json_string_value(grid_cell(&page->grid, row, 0));
        sheet_add(sheet, (Entry){.id = (int64_t)row + 1, .kind = ENTRY_TEXT, .is_option = true},
                  "%s", title ? title : "");
    }
}

bool page_is_trial(const Page *page)
{
    const char *name = command_info(COMMAND_what_if)->name;
    return page->address.kind == PAGE_TABLE && strncmp(page->question, name, strlen(name)) == 0;
}

static char *title_of(const Page *page)
{
    Command command;
    Error ignored;
    bool tried = command_from_line(&command, page->question, &ignored) && page_is_trial(page);
    return tried ? text_format("What if: %s", command.as.what_if.sketch)
                 : text_format("%s", page->question);
}

void write_table(Sheet *sheet, const Page *page, const Session *session)
{
    (void)session;
    size_t rows = json_array_size(page->grid.rows);
    /* The answer repeats the table as text, after a line on how far a trial ran. */
    char *subtitle = page_is_trial(page)
                         ? text_format("%.*s", (int)strcspn(page->answer, "\n"), page->answer)
                         : text_format("%s%zu row%s", page->grid.more ? "Only the first " : "",
                                       rows, rows == 1 ? "" : "s");
    char *title = title_of(page);
    sheet_title(sheet, title, subtitle);
    free(title);
    free(subtitle);
}

static void add_cue(Sheet *sheet, const CueRow *cue)
{
    if (cue->kind != CUE_EVENT)
        sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .label = cue->done ? "" : cue->reading},
                  "%s %s",
                  cue->kind == CUE_LOSS ? "Lost if:"
                  : cue->done           ? "✓"
                                        : "○",
                  cue->text);
}

void add_scenario(Sheet *sheet, const Replica *replica)
{
    const ScenarioRow *scenario = replica_first(replica, LAYER_scenario);
    if (!scenario)
        return;
    sheet_add(sheet, (Entry){.kind = ENTRY_HEADING}, "%s%s", scenario->title,
              scenario->outcome == SCENARIO_WON    ? ": won"
              : scenario->outcome == SCENARIO_LOST ? ": lost"
                                                   : "");
    sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .is_option = true}, "%s", scenario->about);
    const CueRow *said = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_cue);
    for (const CueRow *cue; (cue = replica_next(&rows));) {
        add_cue(sheet, cue);
        if (*cue->message && (!said || cue->tick >= said->tick))
            said = cue;
    }
    if (said)
        sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .is_option = true}, "%s", said->message);
}
