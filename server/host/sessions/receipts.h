/* server/host/sessions/receipts.h
 *
 * The results of the latest commands, so that one which is sent again applies once. A receipt is
 * journalled in the same entry as its command, so after a crash there is both or neither.
 */
#pragma once
#include "host/state.h"

SecretHash receipt_hash(const Session *session, int64_t request, const Command *command);
/* NO_ROW if there is none. */
Row receipt_find(const World *world, const SecretHash *hash);
void receipt_add(AccessList *access, const SecretHash *hash, bool ok, const char *words);

/* A receipt cannot hold a link's token. It holds a random stand-in, from which only the sender's
 * key makes the token. */
Token receipt_token(const Session *session, const char *stand_in);
