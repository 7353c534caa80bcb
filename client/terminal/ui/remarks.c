#include "client/terminal/ui/remarks.h"
#include "client/terminal/town/awaited.h"
#include "client/terminal/ui/completion.h"
#include "client/terminal/ui/status.h"
#include "common/stopwatch.h"

static Style verdict_style(bool ok)
{
    return STYLE(ok ? COLOUR_GOOD : COLOUR_BAD, COLOUR_PANEL, .bold = true);
}

static void describe_pending(const Game *game, Text *text)
{
    Address address = game->pane.page.address;
    if (game->prompt.kind == PROMPT_ORDER)
        return;
    if (address.kind == PAGE_NONE)
        tool_describe(&game->tool, text);
    else if (game->pane.draft)
        text_append(text, "Enter sets it:");
    else if (game->orders.previewed && address.kind == PAGE_BUSINESS)
        text_append(text, "Press a for:");
    else if (game->orders.previewed && address.kind == PAGE_OUTBREAK)
        text_append(text, "Preview:");
    else if (game->orders.previewed &&
             (address.kind == PAGE_PETITIONS || address.target.subject == SUBJECT_PETITION))
        text_append(text, "Remedy:");
}

/* One line says what is being made and what the server thinks of it. */
static void add_preview(const Game *game, Lines *lines)
{
    const Verdict *preview = &game->orders.preview;
    Text text = {0};
    describe_pending(game, &text);
    /* That a setting may stay as it is, is no news. */
    bool answered = *preview->words.text && (text.count || game->prompt.kind == PROMPT_ORDER);
    if (answered)
        text_append(&text, "%s%s %s", text.count ? "  " : "", preview->ok ? "✓" : "✗",
                    preview->words.text);
    else if (!pane_is_open(&game->pane) && text.count && game->tool.kind == TOOL_ROAD &&
             game->tool.marks.count < 2)
        text_append(&text, "  %s", game->tool.marks.count ? "Move to its end." : "Mark its start.");
    else if (!pane_is_open(&game->pane) && text.count && game->tool.kind != TOOL_ROAD &&
             game->tool.kind != TOOL_LINE && tool_takes_marks(&game->tool))
        text_append(&text, "  %s",
                    game->tool.marks.count ? "Move on." : "Mark a point with Space.");
    if (text.count)
        lines_add(lines, verdict_style(preview->ok || !answered), 2, "%s", text.items);
    vec_free(&text);
}

static void add_happenings(const Game *game, Lines *lines)
{
    const Replica *replica = &game->session.replica;
    const PingRow *ping = status_latest_ping(&game->session);
    const IncidentRow *incident = status_latest_incident(replica);
    feed_add_recent(&game->news, replica, LAYER_news, lines);
    feed_add_recent(&game->cues, replica, LAYER_cue, lines);
    Text awaited = {0};
    awaited_describe(&game->session, &awaited);
    if (awaited.count)
        lines_add(lines, STYLE(COLOUR_PLAYER, COLOUR_PANEL), 2, "%s", awaited.items);
    vec_free(&awaited);
    if (ping)
        lines_add(lines, STYLE(COLOUR_PLAYER, COLOUR_PANEL), 2,
                  "%s points out a place. Press ! to see.", ping->player);
    else if (incident)
        lines_add(lines, verdict_style(false), 2, "%s. Press ! to see.", incident->text);
}

static void add_remarks(const Game *game, Lines *lines)
{
    const Replica *replica = &game->session.replica;
    if (game->prompt.kind == PROMPT_CHAT) {
        feed_add_all_chat(replica, lines);
    } else if (game->prompt.kind == PROMPT_ORDER) {
        char *line = editor_text(&game->prompt.editor);
        completion_explain(line, replica, lines);
        free(line);
    } else if (game->prompt.kind == PROMPT_QUERY) {
        char *query = editor_text(&game->prompt.editor);
        /* The line itself scrolls sideways. */
        if (printed_width(query) > lines->width - (int)sizeof "SQL: ")
            lines_add(lines, STYLE(COLOUR_MUTED, COLOUR_PANEL), 0, "%s", query);
        free(query);
    } else if (game_shows_map(game)) {
        if (!pane_is_open(&game->pane) && game->tool.kind == TOOL_NONE)
            progress_add_next(replica, lines);
        add_happenings(game, lines);
        feed_add_recent(&game->chat, replica, LAYER_chat, lines);
    }
    if (orders_await_table(&game->orders))
        lines_add(lines, verdict_style(true), 2, "Working it out…");
    const Verdict *notice = &game->orders.notice;
    if (*notice->words.text && stopwatch_s() < game->orders.notice_until_s)
        lines_add(lines, verdict_style(notice->ok), 2, "%s", notice->words.text);
    add_preview(game, lines);
}

void remarks_paint(const Game *game, Box box)
{
    bool typing = game->prompt.kind != PROMPT_NONE;
    Lines lines = {.width = box.width - 2};
    add_remarks(game, &lines);
    int kept_rows = typing ? 0 : box.height * 3 / 5;
    for (size_t i = lines.count; i-- > 0 && box.height > kept_rows;) {
        Box row = {box.x, box.y + --box.height, box.width, 1};
        if (!typing)
            row.width = lines.items[i].indent + printed_width(lines.items[i].text) + 2;
        line_paint(&lines.items[i], row);
    }
    lines_free(&lines);
}
