#include "net/listener.h"
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>

enum {
    /* Small, so that a client that stops reading is noticed before it is seconds behind. */
    SEND_BUFFER_BYTES = 128 * 1024
};

/* "Every address" is of no use in a link, so offer the one that others on the network can reach. */
static void name_this_machine(char *name, socklen_t size)
{
    snprintf(name, size, "127.0.0.1");
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
            getnameinfo(each->ifa_addr, sizeof(struct sockaddr_in), name, size, NULL, 0,
                        NI_NUMERICHOST) == 0)
            break;
    }
    freeifaddrs(interfaces);
}

static void describe(Listener *listener)
{
    struct sockaddr_in6 bound = {0}; /* The port is in the same place for IPv4. */
    getsockname(listener->socket, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    IpAddress address = ip_of_socket((struct sockaddr *)&bound);
    listener->on_loopback = ip_is_loopback(address);
    listener->name = ip_text(address);
    listener->port = ntohs(bound.sin6_port);
    char *name = listener->name.text;
    if (strcmp(name, "0.0.0.0") == 0 || strcmp(name, "::") == 0)
        name_this_machine(name, sizeof listener->name.text);
}

bool listener_bind(Listener *listener, const char *address, int port, Error *error)
{
    char service[8];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *found;
    int status =
        getaddrinfo(address, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0)
        return error_set(error, "cannot listen on %s: %s", address, gai_strerror(status));

    int fd = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool ok = fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
              bind(fd, found->ai_addr, found->ai_addrlen) == 0;
    int cause = errno;
    freeaddrinfo(found);
    listener->socket = fd;
    if (ok) {
        describe(listener);
        return true;
    }
    if (cause == EADDRINUSE)
        return error_set(error, "port %d is already in use on %s; choose another with --port", port,
                         address);
    return error_set(error, "cannot listen on %s port %d: %s", address, port, strerror(cause));
}

bool listener_listen(const Listener *listener, Error *error)
{
    return listen(listener->socket, SOMAXCONN) == 0 ||
           error_set(error, "cannot listen on port %d: %s", listener->port, strerror(errno));
}

int listener_accept(const Listener *listener, IpAddress *peer)
{
    struct sockaddr_in6 from = {0};
    int fd = accept4(listener->socket, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                     SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd >= 0) {
        *peer = ip_of_socket((struct sockaddr *)&from);
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    }
    return fd;
}
