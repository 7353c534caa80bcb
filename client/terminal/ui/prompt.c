#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/completion.h"
#include <string.h>

void prompt_open(Prompt *prompt, PromptKind kind)
{
    prompt->kind = kind;
    prompt->recalled = prompt->histories[kind].count;
    editor_set(&prompt->editor, "");
}

static void go_to(Game *game, char *text)
{
    Point place;
    const char *x = text_trim(strsep(&text, ", "));
    if (text && text_to_real(x, &place.x) && text_to_real(text_trim(text), &place.y))
        cursor_jump(&game->cursor, place);
    else
        orders_notify(&game->orders, false, "A place is x,y in metres, such as 120,-35.");
}

static void submit(Game *game, char *text)
{
    vec_push(&game->prompt.histories[game->prompt.kind], text_format("%s", text));
    switch (game->prompt.kind) {
    case PROMPT_NONE:
    case PROMPT_KINDS:
        break;
    case PROMPT_QUERY:
        orders_give_text(&game->orders, &game->session, "sql", "query", text);
        break;
    case PROMPT_CHAT:
        orders_give_text(&game->orders, &game->session, "chat", "text", text);
        break;
    case PROMPT_FIND:
        orders_give_text(&game->orders, &game->session, "find", "text", text);
        break;
    case PROMPT_ORDER:
        orders_give(&game->orders, &game->session, "%s", text);
        break;
    case PROMPT_PLACE:
        go_to(game, text);
        break;
    }
}

static void recall(Prompt *prompt, bool older)
{
    const History *history = &prompt->histories[prompt->kind];
    if (prompt->recalled == (older ? 0 : history->count))
        return;
    prompt->recalled = older ? prompt->recalled - 1 : prompt->recalled + 1;
    bool fresh = prompt->recalled == history->count;
    editor_set(&prompt->editor, fresh ? "" : history->items[prompt->recalled]);
}

void prompt_key(Game *game, Key key)
{
    Prompt *prompt = &game->prompt;
    char *text = editor_text(&prompt->editor);
    if (key == INPUT_ENTER) {
        char *trimmed = text_trim(text);
        if (*trimmed)
            submit(game, trimmed);
        prompt->kind = PROMPT_NONE;
    } else if (key == INPUT_ESCAPE) {
        prompt->kind = PROMPT_NONE;
    } else if (prompt->kind == PROMPT_ORDER && key == INPUT_TAB) {
        char *extended =
            completion_extend(text, &game->session.replica, cursor_rounded(&game->cursor));
        editor_set(&prompt->editor, extended);
        free(extended);
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        recall(prompt, key == INPUT_UP);
    } else {
        editor_key(&prompt->editor, key);
    }
    free(text);
}

Pen prompt_paint(const Prompt *prompt, Pen pen)
{
    static const char *const labels[] = {[PROMPT_CHAT] = "Say: ",
                                         [PROMPT_ORDER] = ":",
                                         [PROMPT_QUERY] = "SQL: ",
                                         [PROMPT_FIND] = "Find: ",
                                         [PROMPT_PLACE] = "Go to x,y: "};
    pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), "%s", labels[prompt->kind]);
    return editor_paint(&prompt->editor, pen, STYLE(COLOUR_TEXT, COLOUR_PANEL));
}

void prompt_free(Prompt *prompt)
{
    for (PromptKind kind = 0; kind < PROMPT_KINDS; kind++) {
        FOR_EACH (line, &prompt->histories[kind])
            free(*line);
        vec_free(&prompt->histories[kind]);
    }
}
