#include "client/terminal/net/unanswered.h"

void unanswered_add(Unanswered *commands, const Message *command)
{
    SentCommand sent = {.id = command->as.command.id};
    encode_message(&sent.bytes, command);
    vec_push(commands, sent);
}

void unanswered_remove(Unanswered *commands, int64_t id)
{
    size_t kept = 0;
    FOR_EACH (sent, commands) {
        if (sent->id == id)
            vec_free(&sent->bytes);
        else
            commands->items[kept++] = *sent;
    }
    commands->count = kept;
}

void unanswered_resend(const Unanswered *commands, Connection *connection)
{
    FOR_EACH (sent, commands)
        connection_send_bytes(connection, &sent->bytes);
}

void unanswered_free(Unanswered *commands)
{
    FOR_EACH (sent, commands)
        vec_free(&sent->bytes);
    vec_free(commands);
}
