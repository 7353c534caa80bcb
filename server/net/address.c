#include "net/address.h"
#include "common/text.h"
#include <arpa/inet.h>
#include <string.h>

enum {
    IPV4_AT = 12
};

static IpAddress mapped(struct in_addr ipv4)
{
    IpAddress address = {.s6_addr = {[10] = 0xFF, 0xFF}};
    memcpy(address.s6_addr + IPV4_AT, &ipv4, sizeof ipv4);
    return address;
}

IpAddress ip_of_socket(const struct sockaddr *address)
{
    return address->sa_family == AF_INET6 ? ((const struct sockaddr_in6 *)address)->sin6_addr
                                          : mapped(((const struct sockaddr_in *)address)->sin_addr);
}

bool ip_parse(const char *text, IpAddress *address)
{
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) != 1)
        return inet_pton(AF_INET6, text, address) == 1;
    *address = mapped(ipv4);
    return true;
}

bool ip_parse_forwarded(const char *text, IpAddress *address)
{
    if (ip_parse(text, address))
        return true;
    size_t size = strlen(text);
    const char *colon = strrchr(text, ':');
    if (colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")])
        size = (size_t)(colon - text);
    if (size >= 2 && text[0] == '[' && text[size - 1] == ']')
        text++, size -= 2;
    char *bare = text_format("%.*s", (int)size, text);
    *strchrnul(bare, '%') = '\0';
    bool ok = ip_parse(bare, address);
    free(bare);
    return ok;
}

IpText ip_text(IpAddress address)
{
    IpText out = {""};
    bool ipv4 = IN6_IS_ADDR_V4MAPPED(&address);
    inet_ntop(ipv4 ? AF_INET : AF_INET6, address.s6_addr + (ipv4 ? IPV4_AT : 0), out.text,
              sizeof out.text);
    return out;
}

bool ip_is_loopback(IpAddress address)
{
    return IN6_IS_ADDR_LOOPBACK(&address) ||
           (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[IPV4_AT] == IN_LOOPBACKNET);
}

uint64_t ip_subscriber(IpAddress address)
{
    uint64_t half;
    memcpy(&half, address.s6_addr + (IN6_IS_ADDR_V4MAPPED(&address) ? sizeof half : 0),
           sizeof half);
    return half;
}

bool ip_range_parse(const char *text, IpRange *range)
{
    const char *slash = strchrnul(text, '/');
    char *start = text_format("%.*s", (int)(slash - text), text);
    int64_t width = strchr(start, ':') ? 128 : 32, bits = width;
    bool ok = ip_parse(start, &range->start) && (!*slash || text_to_int(slash + 1, &bits)) &&
              bits >= 0 && bits <= width;
    range->bits = ok ? (int)(128 - width + bits) : 0;
    free(start);
    return ok;
}

bool ip_range_holds(IpRange range, IpAddress address)
{
    int whole = range.bits / 8, rest = range.bits % 8;
    return memcmp(&range.start, &address, (size_t)whole) == 0 &&
           (!rest || (range.start.s6_addr[whole] ^ address.s6_addr[whole]) >> (8 - rest) == 0);
}
