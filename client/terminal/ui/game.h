/* client/terminal/ui/game.h
 *
 * All that the full screen remembers. Keys and events change it, and each picture is painted
 * from it afresh.
 */
#pragma once
#include "client/terminal/ui/card.h"
#include "client/terminal/ui/chat.h"
#include "client/terminal/ui/editor.h"
#include "client/terminal/ui/orders.h"
#include "client/terminal/ui/tool.h"

typedef enum {
    PROMPT_NONE,
    PROMPT_CHAT,
    PROMPT_ORDER,
    PROMPT_PLACE,
} PromptKind;

typedef struct {
    PromptKind kind;
    Editor editor;
    VEC(char *) history; /* Orders, oldest first. */
    size_t recalled;
} Prompt;

typedef struct {
    Session session;
    Orders orders;
    Cursor cursor;
    Map map;
    Tool tool;
    Card card;
    Chat chat;
    Prompt prompt;
    bool helping;
    int help_scroll;
    bool quitting;
} Game;
