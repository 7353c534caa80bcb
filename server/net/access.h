/* server/net/access.h
 *
 * Tokens and keys. A secret is kept only as its hash.
 */
#pragma once
#include "protocol/commands.h"

enum {
    KEY_MIN_BYTES = 16,
    KEY_MAX_BYTES = 128,
};

typedef struct {
    uint8_t bytes[32];
} SecretHash;

typedef struct {
    char text[33]; /* 128 random bits in hex. */
} Token;

Token token_new(void);
SecretHash secret_hash(const char *secret);
bool secret_matches(const SecretHash *hash, const uint8_t stored[32]);
