/* server/net/address.h
 *
 * IP addresses and ranges of them. An IPv4 address is held as IPv6 maps it.
 */
#pragma once
#include <netinet/in.h>
#include <stdbool.h>

typedef struct in6_addr IpAddress;

typedef struct {
    IpAddress start;
    int bits;
} IpRange;

typedef struct {
    char text[INET6_ADDRSTRLEN];
} IpText;

IpAddress ip_of_socket(const struct sockaddr *address);
bool ip_parse(const char *text, IpAddress *address);
/* As proxies write one: it may have a port, and an IPv6 address brackets and a zone. */
bool ip_parse_forwarded(const char *text, IpAddress *address);
IpText ip_text(IpAddress address);
bool ip_is_loopback(IpAddress address);
/* Equal for the addresses of one subscriber, who has one of IPv4 or a /64 of IPv6. */
uint64_t ip_subscriber(IpAddress address);

/* ADDR or ADDR/BITS. */
bool ip_range_parse(const char *text, IpRange *range);
bool ip_range_holds(IpRange range, IpAddress address);
