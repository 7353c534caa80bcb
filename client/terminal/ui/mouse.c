#include "client/terminal/ui/mouse.h"
#include "client/terminal/ui/actions.h"
#include "common/stopwatch.h"
#include <math.h>

#define DOUBLE_CLICK_S 0.4

enum {
    WHEEL_ROWS = 3,
    /* One less than a stroke may have, for the cursor ends it. */
    STROKE_MARKS = COUNT_OF(((ZoneCommand *)NULL)->points.items) - 1,
};

static void point_at(Game *game, Input input)
{
    Cursor *cursor = &game->cursor;
    Box box = cursor->camera.box;
    if (!box_holds(box, input.x, input.y))
        return;
    cursor->riding = RIDING_NOTHING;
    cursor->at = camera_place(&cursor->camera, (Spot){input.x - box.x, input.y - box.y});
}

static void extend_stroke(Tool *tool, const Cursor *cursor)
{
    const Point *last = tool->marks.count ? &tool->marks.items[tool->marks.count - 1] : NULL;
    if (!last || (tool->marks.count < STROKE_MARKS &&
                  hypot(last->x - cursor->at.x, last->y - cursor->at.y) > tool->brush_m / 2.0))
        tool_mark(tool, cursor);
}

static void drag(Game *game, Input input)
{
    Mouse *mouse = &game->mouse;
    if (mouse->patient) {
        if (!mouse->dragged)
            orders_give(&game->orders, &game->session, "pick_up person=%lld",
                        (long long)mouse->patient);
        mouse->dragged = true;
        point_at(game, input);
    } else if (game->tool.kind == TOOL_ZONE) {
        extend_stroke(&game->tool, &game->cursor);
        point_at(game, input);
    } else {
        Camera *camera = &game->cursor.camera;
        camera->centre =
            camera_step(camera, camera->centre, mouse->x - input.x, mouse->y - input.y);
    }
    mouse->last.at_s = 0; /* A drag is no click. */
    mouse->dragged |= input.x != mouse->x || input.y != mouse->y;
    mouse->x = input.x;
    mouse->y = input.y;
}

static void release(Game *game)
{
    Tool *tool = &game->tool;
    if (tool->kind == TOOL_ZONE) {
        action_use_tool(game, 0);
        tool->marks.count = 0;
        return;
    }
    if (game->mouse.dragged ? game->mouse.patient != 0 : game_held(game) != NULL) {
        action_set_down(game, 0);
        return;
    }
    if (game->mouse.dragged)
        return;
    if (tool->kind == TOOL_NONE)
        action_inspect(game, 0);
    else if (!tool_takes_marks(tool) || !tool_mark(tool, &game->cursor))
        action_use_tool(game, 0);
}

static void on_map(Game *game, Input input)
{
    if (input.key == INPUT_HOVER && game->tool.kind == TOOL_NONE && !game_held(game))
        return;
    point_at(game, input);
    if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN)
        action_zoom(game, input.key == INPUT_WHEEL_DOWN);
    if (input.key != INPUT_PRESS)
        return;
    game->mouse = (Mouse){game->mouse.buttons, .pressed = true, .x = input.x, .y = input.y,
                          .last = game->mouse.last};
    Pick pick = cursor_pick(&game->cursor, &game->session.replica, session_tick(&game->session));
    if (pick.patient && game->tool.kind == TOOL_NONE && game->session.role > ROLE_OBSERVER &&
        !game_held(game))
        game->mouse.patient = game_person_to_carry(game, pick).id;
}

static void on_pane(Game *game, Input input)
{
    if (input.key == INPUT_PRESS)
        action_click_entry(game, pane_entry_at(&game->pane, input.y));
    else if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN)
        game->pane.page.scroll += input.key == INPUT_WHEEL_DOWN ? WHEEL_ROWS : -WHEEL_ROWS;
}

/* Notes a press, and says whether it is the second of a double click whose first gave an order. */
static bool repeats_order(Game *game, Input input)
{
    Mouse *mouse = &game->mouse;
    double now_s = stopwatch_s();
    mouse->doubled = input.x == mouse->last.x && input.y == mouse->last.y &&
                     now_s < mouse->last.at_s + DOUBLE_CLICK_S;
    if (mouse->doubled && game->orders.given != mouse->last.orders_before)
        return true;
    mouse->last = (Click){input.x, input.y, now_s, game->orders.given};
    return false;
}

Key mouse_handle(Game *game, Input input)
{
    Mouse *mouse = &game->mouse;
    bool typing = game->prompt.kind != PROMPT_NONE, open = pane_is_open(&game->pane);
    if (input.key == INPUT_RIGHT_PRESS)
        return !typing && (open || game->tool.marks.count) ? INPUT_BACKSPACE : INPUT_ESCAPE;
    if (typing || (input.key == INPUT_PRESS && repeats_order(game, input)))
        return INPUT_NONE;
    FOR_EACH (button, &mouse->buttons) {
        if (input.key == INPUT_PRESS && box_holds(button->box, input.x, input.y))
            return button->key;
    }
    if (input.key == INPUT_DRAG || input.key == INPUT_RELEASE) {
        if (mouse->pressed && input.key == INPUT_DRAG)
            drag(game, input);
        else if (mouse->pressed)
            release(game);
        mouse->pressed &= input.key == INPUT_DRAG;
    } else if (open && box_holds(game->pane.box, input.x, input.y)) {
        on_pane(game, input);
    } else if (game_shows_map(game) && box_holds(game->cursor.camera.box, input.x, input.y)) {
        on_map(game, input);
    }
    return INPUT_NONE;
}
