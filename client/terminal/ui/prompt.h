/* client/terminal/ui/prompt.h
 *
 * The bottom line while something is typed on it: chat, an order, a query, a name to find or a
 * place to go to.
 */
#pragma once
#include "client/terminal/ui/game.h"

void prompt_open(Prompt *prompt, PromptKind kind);
void prompt_key(Game *game, Key key);
/* Returns where the caret is. */
Pen prompt_paint(const Prompt *prompt, Pen pen);
void prompt_free(Prompt *prompt);
