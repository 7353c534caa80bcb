/* client/terminal/net/unanswered.h
 *
 * The commands that still lack a result, kept so that the next connection can send them again.
 */
#pragma once
#include "client/terminal/net/connection.h"

typedef struct {
    int64_t id;
    Bytes bytes;
} SentCommand;

typedef VEC(SentCommand) Unanswered;

void unanswered_add(Unanswered *commands, const Message *command);
void unanswered_remove(Unanswered *commands, int64_t id);
/* In their first order. */
void unanswered_resend(const Unanswered *commands, Connection *connection);
void unanswered_free(Unanswered *commands);
