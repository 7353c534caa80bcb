#include "net/certificate.h"
#include "base/luck.h"
#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_readable(const char *what, const char *path, Error *error)
{
    return access(path, R_OK) == 0 ||
           error_set(error, "cannot read the %s %s: %s", what, path, strerror(errno));
}

static bool load(SSL_CTX *context, Certificate certificate, Error *error)
{
    /* An empty passphrase, so that OpenSSL does not ask for one. */
    SSL_CTX_set_default_passwd_cb_userdata(context, "");
    ERR_clear_error();
    if (SSL_CTX_use_PrivateKey_file(context, certificate.key, SSL_FILETYPE_PEM) != 1)
        return error_set(error, "%s is not a PEM private key without a passphrase",
                         certificate.key);
    ERR_clear_error();
    if (SSL_CTX_use_certificate_chain_file(context, certificate.chain) != 1) {
        const char *reason = ERR_reason_error_string(ERR_peek_error());
        return error_set(error, "%s is not a usable PEM certificate: %s", certificate.chain,
                         reason ? reason : "unreadable");
    }
    return SSL_CTX_check_private_key(context) == 1 ||
           error_set(error, "the key %s does not belong to the certificate %s", certificate.key,
                     certificate.chain);
}

SSL_CTX *certificate_load(Certificate certificate, Error *error)
{
    if (!is_readable("certificate", certificate.chain, error) ||
        !is_readable("key", certificate.key, error))
        return NULL;
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    bool ok =
        context ? load(context, certificate, error) : error_set(error, "cannot start OpenSSL");
    if (ok && X509_cmp_current_time(X509_get0_notAfter(SSL_CTX_get0_certificate(context))) < 0)
        ok = error_set(error, "the certificate %s has expired", certificate.chain);
    ERR_clear_error();
    if (ok)
        return context;
    SSL_CTX_free(context);
    return NULL;
}

bool certificate_check(Certificate certificate, Error *error)
{
    SSL_CTX *loaded = certificate_load(certificate, error);
    bool ok = loaded != NULL;
    SSL_CTX_free(loaded);
    return ok;
}

bool certificate_present(SSL_CTX *loaded, SSL *connection)
{
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(loaded, &chain);
    return SSL_use_cert_and_key(connection, SSL_CTX_get0_certificate(loaded),
                                SSL_CTX_get0_privatekey(loaded), chain, 1) == 1;
}

void certificate_name_host(Certificate certificate, char *host, size_t size)
{
    BIO *file = BIO_new_file(certificate.chain, "r");
    X509 *leaf = file ? PEM_read_bio_X509(file, NULL, NULL, NULL) : NULL;
    GENERAL_NAMES *names = leaf && X509_check_ip_asc(leaf, host, 0) != 1
                               ? X509_get_ext_d2i(leaf, NID_subject_alt_name, NULL, NULL)
                               : NULL;
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        if (name->type == GEN_DNS && ASN1_STRING_length(name->d.dNSName) > 0 &&
            *ASN1_STRING_get0_data(name->d.dNSName) != '*') {
            snprintf(host, size, "%.*s", ASN1_STRING_length(name->d.dNSName),
                     (const char *)ASN1_STRING_get0_data(name->d.dNSName));
            break;
        }
    }
    GENERAL_NAMES_free(names);
    X509_free(leaf);
    BIO_free(file);
}

static uint64_t stamp(const char *path)
{
    struct stat file = {0};
    stat(path, &file);
    return luck_mix(file.st_ino + (uint64_t)file.st_size) ^
           ((uint64_t)file.st_ctim.tv_sec * 1000000000 + (uint64_t)file.st_ctim.tv_nsec);
}

uint64_t certificate_stamp(Certificate certificate)
{
    return luck_mix(stamp(certificate.chain)) ^ stamp(certificate.key);
}
