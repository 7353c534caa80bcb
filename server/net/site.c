#include "net/site.h"
#include "common/text.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Where a proxy is when the host has not said: on this machine, or on a private network. */
#define NEARBY "127.0.0.0/8 ::1 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7"

static bool read_proxies(Site *site, Error *error)
{
    const SiteOptions *options = &site->options;
    bool proxied = options->public_url && !options->certificate.chain;
    char *list = text_format("%s", options->proxies ? options->proxies : proxied ? NEARBY : "");
    bool ok = true;
    for (char *rest = list, *word; ok && (word = strsep(&rest, ", \t"));) {
        IpRange range;
        if (ip_range_parse(word, &range))
            vec_push(&site->proxies, range);
        else if (*word && strcasecmp(word, "none") != 0)
            ok = error_set(error,
                           "--proxy takes addresses such as 10.0.0.5 or 10.0.0.0/24, not "
                           "'%.60s'",
                           word);
    }
    free(list);
    return ok;
}

static bool read_public_url(Site *site, Error *error)
{
    const char *rest = url_parse(&site->url, site->options.public_url);
    if (!rest || *rest)
        return error_set(error, "--public-url must look like https://example.org/town/, with only "
                                "letters, digits and - . _ ~ in its path, and no ? or #");
    return site->url.tls || !site->options.certificate.chain ||
           error_set(error, "with --tls-cert, --public-url must start with https://");
}

static bool make_own_url(Site *site, Error *error)
{
    Certificate certificate = site->options.certificate;
    char host[sizeof site->url.host];
    snprintf(host, sizeof host, "%s", site->listener.name.text);
    if (certificate.chain)
        certificate_name_host(certificate, host, sizeof host);
    char *text = text_format(strchr(host, ':') ? "%s://[%s]:%d" : "%s://%s:%d",
                             certificate.chain ? "https" : "http", host, site->listener.port);
    bool ok = url_parse(&site->url, text) ||
              error_set(error, "cannot make a link of %s; give --public-url", text);
    free(text);
    return ok;
}

bool site_prepare(Site *site, const SiteOptions *options, Error *error)
{
    *site = (Site){*options, .listener.socket = -1};
    Certificate certificate = options->certificate;
    if (!certificate.chain != !certificate.key)
        return error_set(error, "--tls-cert and --tls-key go together");
    if ((certificate.chain && !certificate_check(certificate, error)) ||
        (options->public_url && !read_public_url(site, error)) || !read_proxies(site, error) ||
        !listener_prepare(&site->listener, options->address, options->port, error))
        return false;
    if (!site->listener.on_loopback && !certificate.chain && !site->url.tls && !options->insecure)
        return error_set(error,
                         "on %s, links and play would cross the network unencrypted; give "
                         "--tls-cert and --tls-key, or an https --public-url behind a proxy, or "
                         "--insecure on a network that you trust",
                         options->address);
    return true;
}

bool site_open(Site *site, Error *error)
{
    return listener_open(&site->listener, error) &&
           (site->options.public_url || make_own_url(site, error));
}

void site_close(Site *site)
{
    if (site->listener.socket >= 0)
        close(site->listener.socket);
    vec_free(&site->proxies);
}

/* Any port will do, so that an SSH tunnel works. */
static bool is_our_name(const Site *site, const char *host)
{
    char text[320];
    snprintf(text, sizeof text, "http://%s", host);
    Url url;
    IpAddress address;
    const char *rest = url_parse(&url, text);
    return rest && !*rest && !*url.path &&
           (strcmp(url.host, "localhost") == 0 || strcmp(url.host, site->url.host) == 0 ||
            (ip_parse(url.host, &address) && ip_is_loopback(address)));
}

bool site_admits(const Site *site, const char *host, const char *origin)
{
    /* A browser always sends a Host. A health check may not. */
    if (!*host)
        return !*origin;
    if (site->listener.on_loopback && !is_our_name(site, host))
        return false;
    if (!*origin)
        return true;
    Url from;
    const char *rest = url_parse(&from, origin);
    if (!rest || *rest || *from.path)
        return false;
    bool is_host = strcasecmp(from.authority, host) == 0;
    if (!site->options.public_url || strcmp(from.host, site->url.host) != 0)
        return is_host;
    /* A proxy may leave the port out of Host, which then proves nothing. */
    return from.tls == site->url.tls &&
           (from.port == site->url.port || (is_host && from.port != (from.tls ? 443 : 80)));
}

const char *site_own_path(const Site *site, const char *path)
{
    size_t size = strlen(site->url.path);
    return strncmp(path, site->url.path, size) == 0 && path[size] == '/' ? path + size : path;
}

static bool is_proxy(const Site *site, IpAddress address)
{
    FOR_EACH (range, &site->proxies) {
        if (ip_range_holds(*range, address))
            return true;
    }
    return false;
}

/* Each proxy adds the address that it heard from, so the list is true only from its end. */
IpAddress site_client(const Site *site, IpAddress peer, char *forwarded_for)
{
    while (is_proxy(site, peer)) {
        char *comma = strrchr(forwarded_for, ',');
        IpAddress before;
        if (!ip_parse_forwarded(text_trim(comma ? comma + 1 : forwarded_for), &before))
            break;
        peer = before;
        /* A player on a private network is no proxy just for being there. */
        if (!comma || !site->options.proxies)
            break;
        *comma = '\0';
    }
    return peer;
}
