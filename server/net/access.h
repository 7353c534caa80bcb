/* server/net/access.h
 *
 * Tokens, and which requests may reach the town. A secret is kept only as its hash.
 */
#pragma once
#include "protocol/commands.h"

typedef struct {
    uint8_t bytes[32];
} SecretHash;

typedef struct {
    SecretHash hash;
    Role role;
} Pass;

typedef VEC(Pass) Passes;

typedef struct {
    char text[33]; /* 128 random bits in hex. */
} Token;

Token token_new(void);
SecretHash secret_hash(const char *secret);
bool secret_matches(const SecretHash *hash, const uint8_t stored[32]);
/* NULL if the token is none of them. */
const Pass *passes_find(const Passes *passes, const char *token);

/* A page from elsewhere must not open a socket here, nor, by pointing its own name at this
 * machine, pass for ours. `origin` is NULL if there is no such header. */
bool request_is_ours(const char *host, const char *origin, bool on_loopback);
