#include "host/sessions/receipts.h"
#include <sodium.h>
#include <string.h>

enum {
    RECEIPTS_KEPT = 10000
};

static SecretHash hash_and_free(char *text)
{
    SecretHash hash = secret_hash(text);
    free(text);
    return hash;
}

SecretHash receipt_hash(const Session *session, int64_t request, const Command *command)
{
    char visit[sizeof session->visit * 2 + 1], *args = command_to_json(command);
    sodium_bin2hex(visit, sizeof visit, session->visit.bytes, sizeof session->visit);
    char *text = text_format("%u %s %lld %s %s", session->credentials.player, visit,
                             (long long)request, command_info(command->kind)->name, args);
    free(args);
    return hash_and_free(text);
}

Row receipt_find(const World *world, const SecretHash *hash)
{
    FOR_ROWS (row, &world->receipt) {
        if (memcmp(world->receipt.hash[row], hash->bytes, sizeof hash->bytes) == 0)
            return row;
    }
    return NO_ROW;
}

void receipt_add(AccessList *access, const SecretHash *hash, bool ok, const char *words)
{
    ReceiptTable *receipt = &access->town->world->receipt;
    /* Not noted: those that a recovery brings back are dropped here again. */
    while (receipt->rows.count >= RECEIPTS_KEPT)
        table_remove(&receipt->rows, table_next(&receipt->rows, 0));
    table_compact(&receipt->rows);

    Row row = table_add(&receipt->rows);
    memcpy(receipt->hash[row], hash->bytes, sizeof hash->bytes);
    receipt->ok[row] = ok;
    /* A summary that was cut in the middle of a character would make the save unsound. */
    bool whole = text_length(words, strlen(words)) >= 0;
    receipt->words[row] = table_store_text(&receipt->rows, whole ? words : "");
    access_list_note(access, &receipt->rows, row);
}

Token receipt_token(const Session *session, const char *stand_in)
{
    SecretHash hash = hash_and_free(text_format("%s %s", stand_in, session->key));
    Token token;
    sodium_bin2hex(token.text, sizeof token.text, hash.bytes, sizeof token.text / 2);
    return token;
}
