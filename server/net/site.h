/* server/net/site.h
 *
 * How a server is reached: its socket, the URL in its links, its certificate and its proxies. A
 * site does not change once it is open, so any thread may read it.
 */
#pragma once
#include "common/memory.h"
#include "net/certificate.h"
#include "net/listener.h"
#include "protocol/url.h"

/* A file that is served to anyone. What it points to outlives the site. */
typedef struct {
    const char *path, *content_type;
    const char *bytes;
    size_t size;
    const char *gzipped;
    size_t gzipped_size;
} WebAsset;

/* Its texts are borrowed for as long as the site is open. Those not given are NULL. */
typedef struct {
    const char *address;
    int port;
    Certificate certificate;
    const char *public_url;
    const char *proxies; /* Addresses and ranges, with commas or spaces between. */
    bool insecure;
    uint32_t connections_per_address;
    bool logs_requests;
    bool (*find_asset)(const char *path, WebAsset *asset); /* On the network thread. */
} SiteOptions;

typedef struct {
    SiteOptions options;
    Listener listener;
    Url url;
    VEC(IpRange) proxies;
} Site;

/* Checks the options. Close the site whether or not this succeeds. */
bool site_prepare(Site *site, const SiteOptions *options, Error *error);
/* Listens. */
bool site_open(Site *site, Error *error);
void site_close(Site *site);

/* A page from elsewhere must not open a socket here, nor, by pointing its own name at this
 * machine, pass for ours. A header that is absent is empty. */
bool site_admits(const Site *site, const char *host, const char *origin);
/* Without the public URL's path, which a proxy may or may not have taken off. */
const char *site_own_path(const Site *site, const char *path);
/* Who is behind a request from `peer`. Only a proxy's X-Forwarded-For is believed. */
IpAddress site_client(const Site *site, IpAddress peer, char *forwarded_for);
