#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/completion.h"
#include <string.h>

/* The command whose one argument a prompt asks for, or NULL. */
static const CommandInfo *command_of(PromptKind kind)
{
    return kind == PROMPT_CHAT    ? command_info(COMMAND_chat)
           : kind == PROMPT_FIND  ? command_info(COMMAND_find)
           : kind == PROMPT_QUERY ? command_info(COMMAND_sql)
                                  : NULL;
}

void prompt_open(Prompt *prompt, PromptKind kind)
{
    const CommandInfo *command = command_of(kind);
    prompt->kind = kind;
    prompt->editor.limit = command ? (size_t)command->items->max : 0;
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

/* Answers `help`, which is no command of the server's, and says whether the line was that. The
 * command line explains whichever command is begun on it. */
static bool give_help(Game *game, const char *line)
{
    size_t size = strcspn(line, " ");
    if (size != strlen("help") || strncmp(line, "help", size) != 0)
        return false;
    const char *command = line + size + strspn(line + size, " ");
    if (!*command) {
        action_help(game, 0);
        return true;
    }
    char *begun = text_format("%s ", command);
    prompt_open(&game->prompt, PROMPT_ORDER);
    editor_set(&game->prompt.editor, begun);
    free(begun);
    return true;
}

static void submit(Game *game, PromptKind kind, char *text)
{
    const CommandInfo *command = command_of(kind);
    vec_push(&game->prompt.histories[kind], text_format("%s", text));
    bool slashed = *text == '/' && kind == PROMPT_CHAT;
    if ((slashed || kind == PROMPT_ORDER) && give_help(game, text + slashed))
        return;
    if (command)
        orders_give_text(&game->orders, &game->session, command->name, command->items->name, text);
    else if (kind == PROMPT_ORDER)
        orders_give(&game->orders, &game->session, "%s", text);
    else
        go_to(game, text);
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
        PromptKind kind = prompt->kind;
        prompt->kind = PROMPT_NONE;
        if (*trimmed)
            submit(game, kind, trimmed);
    } else if (key == INPUT_ESCAPE) {
        prompt->kind = PROMPT_NONE;
    } else if (prompt->kind == PROMPT_ORDER && key == INPUT_TAB) {
        char *extended =
            completion_extend(text, &game->session.replica, cursor_rounded(&game->cursor));
        editor_set(&prompt->editor, extended);
        free(extended);
    } else if (key == INPUT_UP || key == INPUT_DOWN) {
        recall(prompt, key == INPUT_UP);
    } else if (!editor_key(&prompt->editor, key)) {
        Error full;
        error_set(&full, "The line is full: the limit is %zu characters.",
                  editor_limit(&prompt->editor));
        orders_notify(&game->orders, false, full.text);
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
