/* Which certificate each handshake presents, on the network thread. */
#include "common/log.h"
#include "net/state.h"

bool tls_load(Net *net, Error *error)
{
    Certificate files = net->site->options.certificate;
    if (!files.chain)
        return true;
    net->certificate_stamp = certificate_stamp(files);
    SSL_CTX *loaded = certificate_load(files, error);
    if (!loaded)
        return false;
    SSL_CTX_free(net->certificate);
    net->certificate = loaded;
    return true;
}

void tls_renew(Net *net)
{
    const SiteOptions *options = &net->site->options;
    if (!net->certificate || certificate_stamp(options->certificate) == net->certificate_stamp)
        return;
    Error error;
    if (tls_load(net, &error))
        log_line("took up the new certificate in %s", options->certificate.chain);
    else
        log_line("%s; the earlier certificate stays in use", error.text);
}

static int on_handshake(SSL *connection, void *context)
{
    const Net *net = context;
    return certificate_present(net->certificate, connection);
}

void tls_attach(Net *net, SSL_CTX *server)
{
    SSL_CTX_set_cert_cb(server, on_handshake, net);
}
