/* A message from either side, and what its receiver reads out of it. */
#include "protocol/decode.h"
#include "protocol/replica.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error;
    for (Sender sender = FROM_CLIENT; sender <= FROM_SERVER; sender++) {
        Message *message = decode_message(data, size, sender, &error);
        if (!message)
            continue;
        Command command;
        if (message->type == MESSAGE_command)
            command_parse(&command, message->as.command.name, message->as.command.args, &error);
        Replica replica = {0};
        /* The second time, there are rows to replace. */
        if (message->type == MESSAGE_frame && replica_apply(&replica, &message->as.frame, &error))
            replica_apply(&replica, &message->as.frame, &error);
        replica_free(&replica);
        message_free(message);
    }
    return 0;
}
