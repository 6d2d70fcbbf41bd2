/* Names and addresses: those of the simulated hosts, and no others. */
#include "qpsim.h"

#include <arpa/inet.h>
#include <limits.h>
#include <netdb.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

/* The hosts have IPv4 addresses alone. A server that binds to :: is reached through them, as on Linux. */
int pack_address(const struct sockaddr *address, uint64_t *packed)
{
    const struct sockaddr_in *four = (const void *)address;
    const struct sockaddr_in6 *six = (const void *)address;
    uint32_t host;

    if (!address)
        return EINVAL;
    if (address->sa_family == AF_INET)
        host = ntohl(four->sin_addr.s_addr);
    else if (address->sa_family != AF_INET6)
        return EAFNOSUPPORT;
    else if (IN6_IS_ADDR_V4MAPPED(&six->sin6_addr) || IN6_IS_ADDR_UNSPECIFIED(&six->sin6_addr))
        host = ntohl(six->sin6_addr.s6_addr32[3]);
    else if (IN6_IS_ADDR_LOOPBACK(&six->sin6_addr))
        host = INADDR_LOOPBACK;
    else
        return unsupported("an IPv6 address, other than :: and ::1,");
    *packed = (uint64_t)host << 32 | ntohs(four->sin_port);
    return 0;
}

socklen_t unpack_address(uint64_t packed, bool as_ipv6, struct sockaddr_storage *into)
{
    struct sockaddr_in four = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)packed), .sin_addr.s_addr = htonl(packed >> 32)};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = four.sin_port};

    six.sin6_addr.s6_addr32[2] = four.sin_addr.s_addr ? htonl(0xFFFF) : 0;
    six.sin6_addr.s6_addr32[3] = four.sin_addr.s_addr;
    memcpy(into, as_ipv6 ? (void *)&six : &four, as_ipv6 ? sizeof six : sizeof four);
    return as_ipv6 ? sizeof six : sizeof four;
}

bool look_up(const char *name, struct in_addr *address)
{
    struct message m;

    if (inet_aton(name, address))
        return true;
    begin(&m, "look_up");
    put_text(&m, name);
    if (exchange(&m))
        return false;
    address->s_addr = htonl(get(&m));
    return true;
}

int getaddrinfo(const char *node, const char *service, const struct addrinfo *hints, struct addrinfo **result)
{
    WRAP(getaddrinfo, node, service, hints, result);
    struct addrinfo numeric = hints ? *hints : (struct addrinfo){0};
    struct in_addr address;
    char dotted[INET_ADDRSTRLEN];

    if (node && !(numeric.ai_flags & AI_NUMERICHOST) && !strchr(node, ':')) {
        if (!*node || !look_up(node, &address))
            return EAI_NONAME;
        node = inet_ntop(AF_INET, &address, dotted, sizeof dotted);
    }
    if (numeric.ai_family == AF_UNSPEC && !node && !(numeric.ai_flags & AI_PASSIVE))
        numeric.ai_family = AF_INET;
    numeric.ai_flags = (numeric.ai_flags & ~AI_ADDRCONFIG) | AI_NUMERICHOST;
    return REAL(getaddrinfo)(node, service, &numeric, result);
}

int getnameinfo(const struct sockaddr *address, socklen_t length, char *host, socklen_t host_room, char *service,
                socklen_t service_room, int flags)
{
    WRAP(getnameinfo, address, length, host, host_room, service, service_room, flags);
    return REAL(getnameinfo)(address, length, host, host_room, service, service_room,
                             (flags & ~NI_NAMEREQD) | NI_NUMERICHOST);
}

/* libc looks a dotted address up nowhere. One that is out of range is its own way to say that there is no such host. */
static const char *dotted_address_of(const char *name, char *room)
{
    struct in_addr address;

    return look_up(name, &address) ? inet_ntop(AF_INET, &address, room, INET_ADDRSTRLEN) : "256.0.0.0";
}

struct hostent *gethostbyname(const char *name)
{
    WRAP(gethostbyname, name);
    char room[INET_ADDRSTRLEN];

    return REAL(gethostbyname)(dotted_address_of(name, room));
}

struct hostent *gethostbyname2(const char *name, int family)
{
    WRAP(gethostbyname2, name, family);
    return gethostbyname(family == AF_INET ? name : "256.0.0.0");
}

int gethostbyname_r(const char *name, struct hostent *entry, char *buffer, size_t size, struct hostent **result,
                    int *error)
{
    WRAP(gethostbyname_r, name, entry, buffer, size, result, error);
    char room[INET_ADDRSTRLEN];

    return REAL(gethostbyname_r)(dotted_address_of(name, room), entry, buffer, size, result, error);
}

int gethostname(char *name, size_t room)
{
    WRAP(gethostname, name, room);
    struct message m;

    ASK(&m, "host_name", 0);
    size_t length = get_bytes(&m, name, room);

    if (length == room)
        return fail_with(ENAMETOOLONG);
    name[length] = 0;
    return 0;
}

int uname(struct utsname *system)
{
    WRAP(uname, system);
    if (REAL(uname)(system))
        return -1;
    gethostname(system->nodename, sizeof system->nodename - 1);
    return 0;
}
