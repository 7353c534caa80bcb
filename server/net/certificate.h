/* server/net/certificate.h
 *
 * Loads a certificate and its key in place of libwebsockets, which does not say what is wrong with
 * them, nor notice a key that belongs to another certificate, and goes on presenting an old one
 * beside a renewal that has another type of key.
 */
#pragma once
#include "common/error.h"
#include <openssl/ossl_typ.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *chain, *key; /* Paths of PEM files. */
} Certificate;

/* A context that only holds the two, for the caller to SSL_CTX_free. NULL if they are unfit. */
SSL_CTX *certificate_load(Certificate certificate, Error *error);
bool certificate_check(Certificate certificate, Error *error);
/* Gives them to a connection during its handshake. */
bool certificate_present(SSL_CTX *loaded, SSL *connection);
/* Replaces an IP address that the certificate is not for with its first name, if it has one. */
void certificate_name_host(Certificate certificate, char *host, size_t size);
/* Changes when either file does. */
uint64_t certificate_stamp(Certificate certificate);
