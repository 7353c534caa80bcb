#include "client/terminal/ui/card.h"
#include "client/terminal/draw/lines.h"

enum {
    LABEL_COLUMNS = 13,
    BAR_COLUMNS = 10,
    TITLE_ROWS = 2,
    LEVEL_MAX = 255,
};

/* One row of the pane. A card's line takes several when its label or value wraps. */
typedef struct {
    const CardRow *line;
    char *label, *value;
    bool first;
} PaneRow;

typedef VEC(PaneRow) PaneRows;

static void show(Card *card, Session *session, CardPage page)
{
    card->page = page;
    session_inspect(session, page.target.subject, page.target.id);
}

void card_open(Card *card, Session *session, Target target)
{
    if (target.subject == card->page.target.subject && target.id == card->page.target.id)
        return;
    if (card_is_open(card))
        vec_push(&card->earlier, card->page);
    show(card, session, (CardPage){.target = target});
}

void card_back(Card *card, Session *session)
{
    show(card, session,
         card->earlier.count ? card->earlier.items[--card->earlier.count] : (CardPage){0});
}

void card_close(Card *card, Session *session)
{
    card->earlier.count = 0;
    card_back(card, session);
}

void card_free(Card *card)
{
    vec_free(&card->earlier);
}

/* The title is painted apart, and is no link. */
static ReplicaCursor body_lines(const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_card);
    replica_next(&rows);
    return rows;
}

static bool is_link(const CardRow *line)
{
    return line->subject != SUBJECT_NONE || *line->command;
}

void card_select(Card *card, const Replica *replica, bool forward)
{
    int64_t first = 0, last = 0, before = 0, after = 0;
    ReplicaCursor rows = body_lines(replica);
    for (const CardRow *line; (line = replica_next(&rows));) {
        if (!is_link(line))
            continue;
        first = first ? first : line->id;
        last = line->id;
        if (line->id < card->page.selected)
            before = line->id;
        if (line->id > card->page.selected && !after)
            after = line->id;
    }
    card->page.selected = forward ? (after ? after : first) : (before ? before : last);
    card->reveal_selected = true;
}

const CardRow *card_selection(const Card *card, const Replica *replica)
{
    ReplicaCursor rows = body_lines(replica);
    for (const CardRow *line; (line = replica_next(&rows));) {
        if (line->id == card->page.selected)
            return is_link(line) ? line : NULL;
    }
    return NULL;
}

static char *take_line(Lines *lines, size_t index)
{
    return text_format("%s", index < lines->count ? lines->items[index].text : "");
}

static void lay_out_line(PaneRows *pane, const CardRow *line, int width)
{
    bool heading = !*line->value && !line->level;
    Lines labels = {.width = heading ? width : LABEL_COLUMNS - 1};
    Lines values = {.width = width - LABEL_COLUMNS - (line->level ? BAR_COLUMNS + 1 : 0) -
                             (is_link(line) ? 2 : 0)};
    lines_add(&labels, (Style){0}, 0, "%s", line->label);
    lines_add(&values, (Style){0}, 0, "%s", line->value);
    if (heading && pane->count)
        vec_push(pane, (PaneRow){0});
    for (size_t i = 0; i < labels.count || i < values.count; i++)
        vec_push(pane, (PaneRow){line, take_line(&labels, i), take_line(&values, i), i == 0});
    lines_free(&labels);
    lines_free(&values);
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

static void paint_row(const PaneRow *row, Pen pen, int64_t selected)
{
    const CardRow *line = row->line;
    if (!*line->value && !line->level) {
        pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), "%s", row->label);
        return;
    }
    int value_x = pen.x + LABEL_COLUMNS;
    pen_print(&pen, STYLE(COLOUR_MUTED, COLOUR_PANEL), "%s", row->label);
    pen.x = value_x;
    if (line->level > 0 && row->first)
        paint_bar(&pen, line->level);
    if (!is_link(line)) {
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL), "%s", row->value);
        return;
    }
    bool chosen = line->id == selected;
    pen_print(&pen, STYLE(COLOUR_LINK, COLOUR_PANEL), "%s ",
              !row->first      ? " "
              : chosen         ? "»"
              : *line->command ? ":"
                               : "›");
    pen_print(&pen, STYLE(COLOUR_LINK, COLOUR_PANEL, .reverse = chosen), "%s", row->value);
}

static void settle_scroll(Card *card, const PaneRows *pane, int height)
{
    int *scroll = &card->page.scroll;
    for (int i = 0; card->reveal_selected && i < (int)pane->count; i++) {
        const CardRow *line = pane->items[i].line;
        if (line && line->id == card->page.selected && (i < *scroll || i >= *scroll + height))
            *scroll = i - height / 2;
    }
    card->reveal_selected = false;
    if (*scroll > (int)pane->count - height)
        *scroll = (int)pane->count - height;
    if (*scroll < 0)
        *scroll = 0;
}

static void paint_body(Card *card, const Replica *replica, Box box)
{
    PaneRows pane = {0};
    ReplicaCursor rows = body_lines(replica);
    for (const CardRow *line; (line = replica_next(&rows));)
        lay_out_line(&pane, line, box.width);
    bool scrolls = (int)pane.count > box.height;
    int height = box.height - scrolls;
    settle_scroll(card, &pane, height);

    int row = -card->page.scroll;
    FOR_EACH (each, &pane) {
        if (each->line && row >= 0 && row < height)
            paint_row(each, box_pen(box, row), card->page.selected);
        row++;
        free(each->label);
        free(each->value);
    }
    Pen foot = box_pen(box, height);
    if (scrolls)
        pen_print_right(&foot, STYLE(COLOUR_MUTED, COLOUR_PANEL),
                        row > height ? "PgDn for more ↓" : "PgUp ↑");
    vec_free(&pane);
}

void card_paint(Card *card, const Replica *replica, Box box)
{
    paint_fill(box, STYLE(COLOUR_TEXT, COLOUR_PANEL));
    for (int row = 0; row < box.height; row++)
        paint_glyph(box.x, box.y + row, L'│', STYLE(COLOUR_MUTED, COLOUR_PANEL));
    Box inner = {box.x + 2, box.y, box.width - 2, box.height};
    ReplicaCursor rows = replica_rows(replica, LAYER_card);
    const CardRow *title = replica_next(&rows);
    if (!title)
        return;
    Pen pen = box_pen(inner, 0);
    pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), "%s", title->value);
    pen = box_pen(inner, 1);
    pen_print(&pen, STYLE(COLOUR_MUTED, COLOUR_PANEL), "%s", title->label);
    paint_body(card, replica,
               (Box){inner.x, inner.y + TITLE_ROWS, inner.width, inner.height - TITLE_ROWS});
}
