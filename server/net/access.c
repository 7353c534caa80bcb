#include "net/access.h"
#include <sodium.h>
#include <string.h>

Token token_new(void)
{
    uint8_t bits[16];
    Token token;
    randombytes_buf(bits, sizeof bits);
    sodium_bin2hex(token.text, sizeof token.text, bits, sizeof bits);
    return token;
}

SecretHash secret_hash(const char *secret)
{
    SecretHash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)secret, strlen(secret), NULL,
                       0);
    return hash;
}

bool secret_matches(const SecretHash *hash, const uint8_t stored[32])
{
    return sodium_memcmp(hash->bytes, stored, sizeof hash->bytes) == 0;
}
