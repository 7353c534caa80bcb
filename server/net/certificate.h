/* server/net/certificate.h
 *
 * Looks over a certificate and its key before libwebsockets loads them, since it does not say what
 * is wrong with them, nor notice a key that belongs to another certificate.
 */
#pragma once
#include "common/error.h"
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *chain, *key; /* Paths of PEM files. */
} Certificate;

bool certificate_check(Certificate certificate, Error *error);
/* Replaces an IP address that the certificate is not for with its first name, if it has one. */
void certificate_name_host(Certificate certificate, char *host, size_t size);
/* Changes when either file does. */
uint64_t certificate_stamp(Certificate certificate);
