/* Keys for the SQL console, its tables, and trying an order out. */
#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/prompt.h"
#include "protocol/command_line.h"
#include <string.h>

void action_console(Game *game, int which)
{
    (void)which;
    if (game->pane.page.address.kind == PAGE_TABLE) {
        prompt_open(&game->prompt, PROMPT_QUERY);
        prompt_key(game, INPUT_UP);
        return;
    }
    pane_close(&game->pane);
    orders_give(&game->orders, &game->session, "sql_examples");
}

void action_write_query(Game *game, int which)
{
    (void)which;
    const Page *page = &game->pane.page;
    const char *example =
        page->selected > 0
            ? json_string_value(grid_cell(&page->grid, (size_t)page->selected - 1, 1))
            : NULL;
    prompt_open(&game->prompt, PROMPT_QUERY);
    editor_set(&game->prompt.editor, example ? example : "");
}

void action_column(Game *game, int which)
{
    game->pane.page.grid.column += which == 0 ? 1 : -1;
}

void action_chart(Game *game, int which)
{
    (void)which;
    Grid *grid = &game->pane.page.grid;
    grid->charted = !grid->charted;
    grid->column = 0;
}

void action_paint(Game *game, int which)
{
    (void)which;
    if (game->pane.page.grid.paints == SUBJECT_NONE) {
        orders_notify(&game->orders, false,
                      "To paint the map, select a building's or a link's id, and then a number.");
        return;
    }
    grid_to_painting(&game->pane.page.grid, &game->painting);
    game->measure = MEASURE_OF_QUERY;
    pane_close(&game->pane);
}

void action_paint_volumes(Game *game, int which)
{
    (void)which;
    if (json_array_size(game->pane.page.grid.volumes) == 0) {
        orders_notify(&game->orders, false, "The traffic does not clearly change on any road.");
        return;
    }
    grid_volumes_to_painting(&game->pane.page.grid, &game->painting);
    game->measure = MEASURE_OF_QUERY;
    pane_close(&game->pane);
}

void action_export(Game *game, int which)
{
    (void)which;
    bool is_table = game->pane.page.address.kind == PAGE_TABLE;
    Grid figures =
        is_table ? (Grid){0}
        : page_is_yearly(game->pane.page.address.kind)
            ? years_grid(&game->pane.page, &game->session.replica)
            : grid_of_layer(&game->session.replica,
                            game->pane.page.address.target.id ? LAYER_epidemic : LAYER_day);
    Error outcome;
    char *name = grid_save_csv(is_table ? &game->pane.page.grid : &figures, &outcome);
    if (name)
        error_set(&outcome, "Wrote %s in the current folder.", name);
    orders_notify(&game->orders, name != NULL, outcome.text);
    free(name);
    grid_free(&figures);
}

void action_what_if(Game *game, int which)
{
    (void)which;
    char *order = game_pending_order(game);
    if (order)
        orders_give_text(&game->orders, &game->session, "what_if", "sketch", order);
    else
        orders_notify(&game->orders, false,
                      "First sketch something, or choose a remedy or a setting.");
    free(order);
}

void action_build_sketch(Game *game, int which)
{
    (void)which;
    Command command;
    Error ignored;
    if (command_from_line(&command, game->pane.page.question, &ignored) &&
        command.kind == COMMAND_what_if) {
        const char *sketch = command.as.what_if.sketch;
        /* One order needs no trial, and may be of a kind that a sketch cannot hold. */
        if (strchr(sketch, '|'))
            orders_give_text(&game->orders, &game->session, "build_sketch", "sketch", sketch);
        else
            orders_give(&game->orders, &game->session, "%s", sketch);
        pane_close(&game->pane);
    }
}
