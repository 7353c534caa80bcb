/* client/terminal/net/trust.h
 *
 * What libwebsockets leaves out of checking a server's certificate: it goes on without a file of
 * authorities that it cannot read, keeps no reason for a refusal, and cuts an IPv6 address short at
 * its first colon.
 */
#pragma once
#include "client/terminal/net/link.h"
#include <openssl/x509.h>

bool trust_check_authorities(const Link *link, Error *error);
/* Whether trust_accepts checks the host, in place of libwebsockets. */
bool trust_checks_host(const Link *link);
/* For each certificate of the chain, after OpenSSL has given its verdict. */
bool trust_accepts(const Link *link, X509_STORE_CTX *chain, bool verified, Error *reason);
