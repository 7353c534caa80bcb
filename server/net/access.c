#include "net/access.h"
#include <arpa/inet.h>
#include <sodium.h>
#include <stdio.h>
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

/* Any port will do, so that an SSH tunnel works. */
static bool names_loopback(const char *host)
{
    char name[64];
    size_t size = *host == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":");
    if (size >= sizeof name)
        return false;
    snprintf(name, sizeof name, "%.*s", (int)size, host);
    struct in_addr address;
    return strcasecmp(name, "localhost") == 0 || strcmp(name, "[::1]") == 0 ||
           (inet_pton(AF_INET, name, &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

bool request_is_ours(const char *host, const char *origin, bool on_loopback)
{
    if (!*host || (on_loopback && !names_loopback(host)))
        return false;
    return !origin || (strncmp(origin, "http://", 7) == 0 && strcasecmp(origin + 7, host) == 0) ||
           (strncmp(origin, "https://", 8) == 0 && strcasecmp(origin + 8, host) == 0);
}
