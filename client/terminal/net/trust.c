#include "client/terminal/net/trust.h"
#include <errno.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <string.h>

bool trust_check_authorities(const Link *link, Error *error)
{
    if (!link->authorities)
        return true;
    FILE *file = fopen(link->authorities, "re");
    if (!file)
        return error_set(error, "cannot read %s: %s", link->authorities, strerror(errno));
    X509 *first = PEM_read_X509(file, NULL, NULL, "");
    bool ok = first || error_set(error, "%s holds no PEM certificate", link->authorities);
    X509_free(first);
    fclose(file);
    return ok;
}

bool trust_checks_host(const Link *link)
{
    return strchr(link->url.host, ':') != NULL;
}

bool trust_accepts(const Link *link, X509_STORE_CTX *chain, bool verified, Error *reason)
{
    int code = X509_STORE_CTX_get_error(chain);
    if (verified && trust_checks_host(link) && X509_STORE_CTX_get_error_depth(chain) == 0 &&
        X509_check_ip_asc(X509_STORE_CTX_get_current_cert(chain), link->url.host, 0) != 1)
        code = X509_V_ERR_IP_ADDRESS_MISMATCH;
    else if (verified)
        return true;
    if (code == X509_V_ERR_HOSTNAME_MISMATCH || code == X509_V_ERR_IP_ADDRESS_MISMATCH)
        return error_set(reason, "its certificate is not for %s", link->url.host);
    bool unknown = code == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT ||
                   code == X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN ||
                   code == X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY;
    return error_set(reason, "its certificate is not trusted (%s)%s",
                     X509_verify_cert_error_string(code),
                     unknown ? "; if the host made their own, give it with --ca FILE" : "");
}
