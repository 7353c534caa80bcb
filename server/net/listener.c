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

bool listener_prepare(Listener *listener, const char *address, int port, Error *error)
{
    char service[8];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *found;
    int status =
        getaddrinfo(address, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0)
        return error_set(error, "cannot listen on %s: %s", address, gai_strerror(status));
    IpAddress ip = ip_of_socket(found->ai_addr);
    *listener =
        (Listener){-1, .on_loopback = ip_is_loopback(ip), .name = ip_text(ip), .port = port};
    memcpy(&listener->address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

bool listener_open(Listener *listener, Error *error)
{
    struct sockaddr *address = (struct sockaddr *)&listener->address;
    socklen_t size = sizeof listener->address;
    char *name = listener->name.text;
    int fd = listener->socket =
        socket(listener->address.sin6_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, address, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, address, &size) != 0) {
        if (errno == EADDRINUSE)
            return error_set(error, "port %d is already in use on %s; choose another with --port",
                             listener->port, name);
        return error_set(error, "cannot listen on %s port %d: %s", name, listener->port,
                         strerror(errno));
    }
    listener->port = ntohs(listener->address.sin6_port); /* It is in the same place for IPv4. */
    if (strcmp(name, "0.0.0.0") == 0 || strcmp(name, "::") == 0)
        name_this_machine(name, sizeof listener->name.text);
    return true;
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
