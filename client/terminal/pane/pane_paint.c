/* Lays a sheet out in rows, and paints those in sight. */
#include "client/terminal/draw/lines.h"
#include "client/terminal/pane/pane.h"
#include <string.h>

enum {
    LABEL_COLUMNS = 13,
    MARK_COLUMNS = 2,
    BAR_COLUMNS = 10,
    LEVEL_MAX = 255,
};

/* An entry takes several rows when its label or value wraps. A gap has no entry. */
typedef struct {
    const Entry *entry;
    char *label, *value;
    bool first;
} PaneRow;

typedef VEC(PaneRow) PaneRows;

static char *take_line(const Lines *lines, size_t index)
{
    return text_format("%s", index < lines->count ? lines->items[index].text : "");
}

static int mark_columns(const Entry *entry)
{
    bool marked = entry_is_selectable(entry) || entry->kind == ENTRY_TROUBLE;
    return entry->kind == ENTRY_CAUSE ? MARK_COLUMNS * 2 : marked ? MARK_COLUMNS : 0;
}

static void lay_out(PaneRows *rows, const Entry *entry, const char *value, int width)
{
    bool beside = entry->kind == ENTRY_FACT;
    Lines values = {.width = width - mark_columns(entry) - (beside ? LABEL_COLUMNS : 0) -
                             (entry->level ? BAR_COLUMNS + 1 : 0)};
    Lines labels = {.width = beside ? LABEL_COLUMNS - 1 : values.width};
    lines_add(&values, (Style){0}, 0, "%s", value);
    if (*entry->label)
        lines_add(&labels, (Style){0}, 0, "%s", entry->label);
    size_t label_row = beside ? 0 : values.count;
    for (size_t i = 0; i < values.count || i < label_row + labels.count; i++)
        vec_push(rows,
                 (PaneRow){entry, take_line(&labels, i < label_row ? SIZE_MAX : i - label_row),
                           take_line(&values, i), i == 0});
    lines_free(&labels);
    lines_free(&values);
}

static bool starts_section(const Entry *entry)
{
    return entry->kind == ENTRY_HEADING || entry->kind == ENTRY_TROUBLE ||
           (entry[-1].kind >= ENTRY_TROUBLE && entry->kind != ENTRY_CAUSE);
}

static PaneRows lay_out_sheet(const Pane *pane, const Sheet *sheet, int width)
{
    PaneRows rows = {0};
    FOR_EACH (entry, sheet) {
        if (entry > sheet->items && starts_section(entry))
            vec_push(&rows, (PaneRow){0});
        char *stepped = pane->draft && entry->id == pane->page.selected
                            ? text_format("◄ %s ►", strrchr(pane->draft, '=') + 1)
                            : NULL;
        lay_out(&rows, entry, stepped ? stepped : entry->value, width);
        free(stepped);
    }
    return rows;
}

static void paint_bar(Pen *pen, int64_t level)
{
    int64_t halves = (level < LEVEL_MAX ? level : LEVEL_MAX) * BAR_COLUMNS * 2 / LEVEL_MAX;
    for (int64_t column = 0; column < BAR_COLUMNS; column++) {
        int64_t filled = halves - column * 2;
        pen_print(pen, STYLE(filled > 0 ? COLOUR_GOOD : COLOUR_MUTED, COLOUR_PANEL), "%s",
                  filled > 1   ? "━"
                  : filled > 0 ? "╸"
                               : "·");
    }
    pen->x++;
}

static const char *mark_of(const Entry *entry, bool chosen)
{
    if (entry->kind == ENTRY_CAUSE)
        return chosen ? "» ←" : "  ←";
    if (entry->kind == ENTRY_TROUBLE)
        return chosen ? "»" : "!";
    if (!entry_is_selectable(entry))
        return "";
    return chosen ? "»" : entry->leads_to.kind ? "›" : *entry->order ? ":" : "·";
}

static void paint_row(const PaneRow *row, Pen pen, int64_t selected)
{
    const Entry *entry = row->entry;
    Style muted = STYLE(COLOUR_MUTED, COLOUR_PANEL);
    bool selectable = entry_is_selectable(entry), chosen = selectable && entry->id == selected;
    bool loud = entry->kind == ENTRY_HEADING || entry->kind == ENTRY_TROUBLE;
    Style style = STYLE(entry->kind == ENTRY_TROUBLE ? COLOUR_BAD
                        : loud                       ? COLOUR_ACCENT
                        : selectable                 ? COLOUR_LINK
                                                     : COLOUR_TEXT,
                        COLOUR_PANEL, .bold = loud);
    if (entry->kind == ENTRY_FACT) {
        int value_x = pen.x + LABEL_COLUMNS;
        pen_print(&pen, muted, "%s", row->label);
        pen.x = value_x;
    }
    if (entry->level > 0 && row->first)
        paint_bar(&pen, entry->level);
    int text_x = pen.x + mark_columns(entry);
    if (row->first)
        pen_print(&pen, style, "%s", mark_of(entry, chosen));
    pen.x = text_x;
    style.reverse = chosen && !entry->is_option;
    style.bold |= chosen;
    pen_print(&pen, style, "%s", row->value);
    if (entry->kind != ENTRY_FACT)
        pen_print(&pen, muted, "%s", row->label);
}

static void settle_scroll(Pane *pane, const PaneRows *rows, int height)
{
    int *scroll = &pane->page.scroll;
    for (int i = 0; pane->reveal_selected && i < (int)rows->count; i++) {
        const Entry *entry = rows->items[i].entry;
        if (entry && entry->id == pane->page.selected && (i < *scroll || i >= *scroll + height))
            *scroll = i - height / 2;
    }
    pane->reveal_selected = false;
    if (*scroll > (int)rows->count - height)
        *scroll = (int)rows->count - height;
    if (*scroll < 0)
        *scroll = 0;
}

static void paint_body(Pane *pane, const Sheet *sheet, Box box)
{
    PaneRows rows = lay_out_sheet(pane, sheet, box.width);
    bool scrolls = (int)rows.count > box.height;
    int height = box.height - scrolls;
    /* A card that is still on its way must not lose its place. */
    if (sheet->title)
        settle_scroll(pane, &rows, height);

    int row = -pane->page.scroll;
    FOR_EACH (each, &rows) {
        if (each->entry && row >= 0 && row < height) {
            paint_row(each, box_pen(box, row), pane->page.selected);
            pane->row_ids.items[box.y + row - pane->box.y] = each->entry->id;
        }
        row++;
        free(each->label);
        free(each->value);
    }
    Pen foot = box_pen(box, height);
    if (scrolls)
        pen_print_right(&foot, STYLE(COLOUR_MUTED, COLOUR_PANEL),
                        row > height ? "PgDn for more ↓" : "PgUp ↑");
    vec_free(&rows);
}

static void paint_title(Box *box, Style style, const char *text)
{
    if (!text || !*text)
        return;
    Pen pen = box_pen(*box, 0);
    pen_print(&pen, style, "%s", text);
    box->y++;
    box->height--;
}

void pane_paint(Pane *pane, const Sheet *sheet, Box box)
{
    pane->box = box;
    vec_resize(&pane->row_ids, (size_t)box.height);
    FOR_EACH (id, &pane->row_ids)
        *id = 0;
    paint_fill(box, STYLE(COLOUR_TEXT, COLOUR_PANEL));
    if (box.x > 0) {
        for (int row = 0; row < box.height; row++)
            paint_glyph(box.x, box.y + row, L'│', STYLE(COLOUR_MUTED, COLOUR_PANEL));
        box = (Box){box.x + 2, box.y, box.width - 2, box.height};
    }
    paint_title(&box, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), sheet->title);
    paint_title(&box, STYLE(COLOUR_MUTED, COLOUR_PANEL), sheet->subtitle);
    if (pane->page.address.kind == PAGE_TABLE)
        grid_paint(&pane->page.grid, &pane->page.scroll, box);
    else
        paint_body(pane, sheet, box);
}
