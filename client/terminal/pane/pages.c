#include "client/terminal/pane/pages.h"
#include "client/terminal/draw/chart.h"
#include "protocol/command_line.h"
#include <math.h>

enum {
    COURSE_COLUMNS = 12,
    HOURS_ROWS = 2,
};

Sheet page_sheet(const Page *page, const Session *session)
{
    static PageWriter *const writers[PAGE_KINDS] = {
        [PAGE_CARD] = write_card,       [PAGE_PETITIONS] = write_petitions,
        [PAGE_SCORES] = write_scores,   [PAGE_NEWS] = write_news,
        [PAGE_LAYERS] = write_layers,   [PAGE_PLAYERS] = write_players,
        [PAGE_PLAYER] = write_player,   [PAGE_STATISTICS] = write_statistics,
        [PAGE_FOUND] = write_found,     [PAGE_ANSWER] = write_answer,
        [PAGE_LISTING] = write_answer,  [PAGE_CONSOLE] = write_console,
        [PAGE_TABLE] = write_table,     [PAGE_OUTBREAK] = write_outbreak,
        [PAGE_INCOMES] = write_incomes, [PAGE_TRADES] = write_trades,
        [PAGE_SKILLS] = write_skills,   [PAGE_CHRONICLE] = write_chronicle,
        [PAGE_AWAY] = write_away,       [PAGE_MILESTONES] = write_milestones,
        [PAGE_OFFERS] = write_offers,   [PAGE_GREAT_WORKS] = write_great_works,
        [PAGE_COUNCIL] = write_council, [PAGE_BUSINESS] = write_business,
        [PAGE_LINES] = write_lines,
    };
    Sheet sheet = {0};
    if (writers[page->address.kind])
        writers[page->address.kind](&sheet, page, session);
    return sheet;
}

void add_offer(Sheet *sheet, const Session *session, const Offer *offer, int64_t id,
               const char *key, const char *value)
{
    const CommandInfo *info = command_info(offer->kind);
    if (info->role > session->role)
        return;
    Text order = {0};
    text_append(&order, "%s", info->name);
    if (value)
        command_line_append(&order, key, value);
    text_append(&order, "%s", offer->arguments);
    sheet_add(
        sheet,
        (Entry){.id = id, .kind = ENTRY_TEXT, .order = order.items, .at_once = offer->at_once},
        "%s", offer->text);
    vec_free(&order);
}

static EntryKind kind_of(const CardRow *line)
{
    if (line->part == PART_TROUBLE || line->part == PART_CAUSE)
        return line->part == PART_TROUBLE ? ENTRY_TROUBLE : ENTRY_CAUSE;
    return *line->value || line->level ? ENTRY_FACT : ENTRY_HEADING;
}

/* A line's value, after a sparkline of its course if it has one. The caller frees it. */
static char *value_of(const CardRow *line)
{
    Series series = chart_read_series(line->course);
    Text text = {0};
    chart_append_spark(&text, &series, COURSE_COLUMNS);
    text_append(&text, "%s%s", series.count ? " " : "", line->value);
    vec_free(&series);
    return text.items;
}

/* A column for each hour, from nothing up, over a scale. */
static void add_hours(Sheet *sheet, const CardRow *line)
{
    Series series = chart_read_series(line->course);
    double peak = 1;
    FOR_EACH (value, &series)
        peak = fmax(peak, *value);
    sheet_add(sheet, (Entry){.id = line->id, .kind = ENTRY_FACT, .label = line->label}, "%s",
              line->value);
    for (int row = HOURS_ROWS - 1; row >= 0; row--) {
        Text bars = {0};
        FOR_EACH (value, &series) {
            double share = *value / peak * HOURS_ROWS - row;
            text_append(&bars, "%lc", (wint_t)(share > 0 ? chart_block(share) : L'·'));
        }
        sheet_add(sheet, (Entry){.id = -line->id, .kind = ENTRY_TEXT}, "%s",
                  bars.items ? bars.items : "");
        vec_free(&bars);
    }
    sheet_add(sheet, (Entry){.id = -line->id, .kind = ENTRY_TEXT}, "0─────6─────12────18────");
    vec_free(&series);
}

void write_card(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_card);
    const CardRow *title = replica_next(&rows);
    if (title)
        sheet_title(sheet, title->value, title->label);
    for (const CardRow *line; (line = replica_next(&rows));) {
        if (line->part == PART_HOURS) {
            add_hours(sheet, line);
            continue;
        }
        EntryKind kind = kind_of(line);
        char *value = value_of(line);
        sheet_add(sheet,
                  (Entry){.id = line->id,
                          .kind = kind,
                          .label = kind == ENTRY_FACT ? line->label : "",
                          .level = line->level,
                          .leads_to = card_address((Subject)line->subject, line->subject_id),
                          .place = line->part == PART_WAY ? (Place){0} : place_of(line->at),
                          .order = line->command,
                          .measure = line->measure},
                  "%s", kind == ENTRY_HEADING ? line->label : value);
        free(value);
    }
}
