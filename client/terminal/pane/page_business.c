/* The entrepreneur's pages, whose lines the server words. */
#include "client/terminal/draw/chart.h"
#include "client/terminal/pane/pages.h"
#include <string.h>

enum {
    SERIES_COLUMNS = 20
};

typedef struct {
    Sheet *sheet;
    const Session *session;
    const char *heading;
    int premises; /* How many have been listed. */
} Writer;

static Address address_of(const PageLineRow *line)
{
    return line->page ? business_address((BusinessPage)line->page, line->page_id)
                      : card_address((Subject)line->subject, line->subject_id);
}

static bool may_order(const Session *session, const PageLineRow *line)
{
    return session->role > ROLE_OBSERVER &&
           (!*line->player || strcmp(line->player, session_player(session)) == 0);
}

/* By what it is about, so that the selection stays with it while lines come and go. */
static int64_t entry_id(const Writer *writer, const PageLineRow *line)
{
    char *key = text_format("%s %s %d %lld %lld", writer->heading, line->label, line->kind,
                            (long long)line->page_id, (long long)line->subject_id);
    uint32_t hash = 0;
    for (const char *at = key; *at; at++)
        hash = hash * 31 + (unsigned char)*at;
    free(key);
    return (int64_t)hash + 1;
}

static void append_part(Text *text, const char *part, size_t size)
{
    if (size)
        text_append(text, "%s%.*s", text->count ? ", " : "", (int)size, part);
}

static void append_detail(Text *text, const char *detail)
{
    for (size_t size; *detail; detail += size + (detail[size] == '\n')) {
        size = strcspn(detail, "\n");
        append_part(text, detail, size);
    }
}

static void append_inputs(Text *text, const Replica *replica, const PageLineRow *stage)
{
    Series inputs = chart_read_series(stage->numbers);
    ReplicaCursor rows = replica_rows(replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        FOR_EACH (good, &inputs) {
            if (line->kind == LINE_STAGE && (double)line->page_id == *good)
                text_append(text, "%s%s", text->count ? " + " : "", line->label);
        }
    }
    text_append(text, "%s", text->count ? " → " : "");
    vec_free(&inputs);
}

static void add_series(Sheet *sheet, const PageLineRow *line)
{
    Series series = chart_read_series(line->numbers);
    Text spark = {0};
    chart_append_spark(&spark, &series, SERIES_COLUMNS);
    sheet_add(sheet, (Entry){.label = line->label}, "%s", spark.items);
    vec_free(&spark);
    vec_free(&series);
}

static void add_limit(Sheet *sheet, const PageLineRow *line, Entry entry, bool is_own)
{
    sheet_heading(sheet, line->label);
    entry.kind = line->tone == TONE_BAD ? ENTRY_TROUBLE : ENTRY_TEXT;
    char *help = text_format("%s: %s", *line->command ? "a" : "Enter", line->verb);
    entry.label = is_own && *line->verb ? help : "";
    sheet_add(sheet, entry, "%s", line->value);
    free(help);
}

static void add_fact(Sheet *sheet, const PageLineRow *line, Entry entry)
{
    Text text = {0};
    text_append(&text, "%s", line->value);
    if (line->kind == LINE_SETTING && *line->player)
        text_append(&text, " (%s)", *line->reset ? "by hand" : "manager");
    append_detail(&text, line->detail);
    entry.label = line->label;
    sheet_add(sheet, entry, "%s", text.items);
    vec_free(&text);
}

static void add_item(Writer *writer, const PageLineRow *line, Entry entry)
{
    Text before = {0}, under = {0};
    text_append(&before, "%s", "");
    text_append(&under, "%s", "");
    if (line->kind == LINE_STAGE)
        append_inputs(&before, &writer->session->replica, line);
    if (line->kind == LINE_PREMISES)
        text_append(&before, "%d. ", ++writer->premises);
    append_detail(&under, line->detail);
    if (*entry.order)
        text_append(&under, "%sa: %s", under.count ? "; " : "", line->verb);
    entry.kind = ENTRY_TEXT;
    entry.label = under.items;
    sheet_add(writer->sheet, entry, "%s%s%s%s%s", before.items, line->label,
              line->tone == TONE_CHOSEN ? " ★" : "", *line->value ? ": " : "", line->value);
    vec_free(&before);
    vec_free(&under);
}

static void add_line(Writer *writer, const PageLineRow *line)
{
    Sheet *sheet = writer->sheet;
    bool is_own = may_order(writer->session, line);
    Entry entry = {.id = entry_id(writer, line),
                   .leads_to = address_of(line),
                   .place = place_of(line->at),
                   .order = is_own ? line->command : "",
                   .reset = is_own ? line->reset : "",
                   .is_option = is_own && *line->reset};
    switch (line->kind) {
    case LINE_HEADING:
        writer->heading = line->label;
        sheet_heading(sheet, line->label);
        break;
    case LINE_NOTE:
    case LINE_CAUSE:
        entry.kind = line->kind == LINE_NOTE ? ENTRY_TEXT : ENTRY_CAUSE;
        sheet_add(sheet, entry, "%s", line->value);
        break;
    case LINE_LIMIT:
        add_limit(sheet, line, entry, is_own);
        break;
    case LINE_SERIES:
        add_series(sheet, line);
        break;
    case LINE_FACT:
    case LINE_FIGURE:
    case LINE_SETTING:
        add_fact(sheet, line, entry);
        break;
    case LINE_PREMISES:
        entry.leads_to = (Address){0};
        add_item(writer, line, entry);
        break;
    default:
        add_item(writer, line, entry);
    }
}

static void add_tabs(Sheet *sheet, const Replica *replica)
{
    Text tabs = {0};
    int number = 0;
    ReplicaCursor rows = replica_rows(replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        if (line->kind == LINE_TAB)
            text_append(&tabs, line->tone == TONE_CHOSEN ? "[%d:%s] " : "%d:%s ", ++number,
                        line->label);
    }
    if (tabs.count)
        sheet_add(sheet, (Entry){.kind = ENTRY_TEXT}, "%s", tabs.items);
    vec_free(&tabs);
}

/* At the foot, for the mouse. */
static void add_other_pages(Writer *writer)
{
    int listed = 0;
    ReplicaCursor rows = replica_rows(&writer->session->replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        if ((line->kind != LINE_TAB && line->kind != LINE_OPTION) || line->tone == TONE_CHOSEN)
            continue;
        if (!listed++)
            sheet_heading(writer->sheet, "Other pages");
        add_line(writer, line);
    }
}

Address business_tab(const Replica *replica, int index)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_page_line);
    for (const PageLineRow *line; (line = replica_next(&rows));) {
        if (line->kind == LINE_TAB && index-- == 0)
            return address_of(line);
    }
    return (Address){0};
}

OpenPageMessage business_wanted(const Page *page, const Replica *replica)
{
    OpenPageMessage wanted = {(int)page->address.business, page->address.target.id};
    const OwnFirmRow *own = replica_first(replica, LAYER_own_firm);
    if (wanted.page == BUSINESS_COMPANY && !wanted.id)
        wanted = own && own->company ? (OpenPageMessage){BUSINESS_COMPANY, own->company}
                                     : (OpenPageMessage){BUSINESS_MARKET, 0};
    return wanted.page ? wanted : (OpenPageMessage){0};
}

void write_business(Sheet *sheet, const Page *page, const Session *session)
{
    OpenPageMessage wanted = business_wanted(page, &session->replica);
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_page_line);
    const PageLineRow *title = replica_next(&rows), *last = title;
    if (!title || title->page != wanted.page || title->page_id != wanted.id)
        return;
    Text subtitle = {0};
    text_append(&subtitle, "%s", title->label);
    append_detail(&subtitle, title->detail);
    sheet_title(sheet, title->value, subtitle.items);
    vec_free(&subtitle);
    add_tabs(sheet, &session->replica);
    Writer writer = {sheet, session, "", 0};
    for (const PageLineRow *line; (line = replica_next(&rows)); last = line) {
        bool is_axis = line->kind == LINE_SERIES && last->kind != LINE_SERIES;
        if (line->kind != LINE_TAB && line->kind != LINE_OPTION && !is_axis)
            add_line(&writer, line);
    }
    add_other_pages(&writer);
    if (title->subject)
        sheet_add(sheet,
                  (Entry){.kind = ENTRY_TEXT,
                          .leads_to = card_address((Subject)title->subject, title->subject_id),
                          .place = place_of(title->at)},
                  "Its card and its story");
}
