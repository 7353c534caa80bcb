/* client/terminal/ui/game.h
 *
 * All that the full screen remembers. Keys and events change it, and each picture is painted
 * from it afresh.
 */
#pragma once
#include "client/terminal/draw/map.h"
#include "client/terminal/pane/pages.h"
#include "client/terminal/ui/editor.h"
#include "client/terminal/ui/feed.h"
#include "client/terminal/ui/orders.h"
#include "client/terminal/ui/progress.h"
#include "client/terminal/ui/tool.h"

typedef enum {
    PROMPT_NONE,
    PROMPT_CHAT,
    PROMPT_ORDER,
    PROMPT_FIND,
    PROMPT_PLACE,
    PROMPT_QUERY,
    PROMPT_KINDS,
} PromptKind;

typedef VEC(char *) History; /* Oldest first. */

typedef struct {
    PromptKind kind;
    Editor editor;
    History histories[PROMPT_KINDS];
    size_t recalled;
} Prompt;

/* Where a click stands for a key. */
typedef struct {
    Box box;
    Key key;
} Button;

typedef struct {
    int x, y;
    double at_s;
    uint64_t orders_before; /* As in Orders.given. */
} Click;

typedef struct {
    VEC(Button) buttons; /* Of the last picture. */
    bool pressed;        /* On the map. */
    bool dragged;
    int64_t patient; /* The person who was pressed on, and whom a drag picks up; or 0. */
    int x, y;
    Click last;
    bool doubled; /* The last press was the second of a double click. */
} Mouse;

typedef struct {
    Session session;
    Orders orders;
    Cursor cursor;
    Map map;
    Tool tool;
    int64_t measure; /* What the map is coloured by, as in a Look. */
    Painting painting;
    Pane pane;
    Feed chat, news, cues;
    Progress progress;
    Mouse mouse;
    Prompt prompt;
    bool helping;
    int help_scroll;
    bool quitting;
} Game;

/* The order that the command line, the selected entry or the tool would give, for the caller to
 * free; or NULL. */
char *game_pending_order(const Game *game);
/* The person whom the player has picked up, or NULL. */
const HeldRow *game_held(const Game *game);
/* Whom a pick would pick up: among the ill in one building, one whom the player may carry. */
Target game_person_to_carry(const Game *game, Pick pick);
/* Drops the tool, and the way back through earlier pages. */
void game_open_afresh(Game *game, Address address);
/* Whether the pane leaves the map in sight. */
bool game_shows_map(const Game *game);
void game_free(Game *game);
