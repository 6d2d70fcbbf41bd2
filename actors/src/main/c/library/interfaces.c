/* The host's network interfaces: lo, and eth0, which belongs to the adapter. */
#include "qpsim.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <net/if_arp.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>

/* An interface's index is one more than its place. */
static char *const names[] = {"lo", "eth0"};

struct interface {
    struct ifaddrs entry;
    struct sockaddr_in address, mask;
};

static void describe(struct interface *it, size_t place)
{
    struct in_addr address = {htonl(INADDR_LOOPBACK)};

    if (place)
        look_up("", &address);
    it->address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = address};
    it->mask = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr.s_addr = htonl(IN_CLASSA_NET)};
    it->entry = (struct ifaddrs){.ifa_name = names[place],
                                 .ifa_flags = IFF_UP | IFF_RUNNING | (place ? IFF_MULTICAST : IFF_LOOPBACK),
                                 .ifa_addr = (void *)&it->address,
                                 .ifa_netmask = (void *)&it->mask};
}

/* One block, as libc's is: freeifaddrs frees it. */
int getifaddrs(struct ifaddrs **list)
{
    WRAP(getifaddrs, list);
    struct interface *both = new_object(2 * sizeof *both);

    describe(&both[0], 0);
    describe(&both[1], 1);
    both[0].entry.ifa_next = &both[1].entry;
    *list = &both[0].entry;
    return 0;
}

unsigned if_nametoindex(const char *name)
{
    WRAP(if_nametoindex, name);
    for (unsigned place = 0; place < COUNT(names); place++) {
        if (!strncmp(name, names[place], IF_NAMESIZE))
            return place + 1;
    }
    errno = ENODEV;
    return 0;
}

char *if_indextoname(unsigned index, char name[IF_NAMESIZE])
{
    WRAP(if_indextoname, index, name);
    if (fail_with(index - 1 < COUNT(names) ? 0 : ENXIO))
        return NULL;
    (void)snprintf(name, IF_NAMESIZE, "%s", names[index - 1]);
    return name;
}

static int answer(unsigned long question, struct ifreq *request)
{
    unsigned index = if_nametoindex(request->ifr_name);
    struct interface it;
    struct message m;

    if (!index)
        return ENODEV;
    describe(&it, index - 1);
    switch (question) {
    case SIOCGIFINDEX:
        request->ifr_ifindex = (int)index;
        return 0;
    case SIOCGIFFLAGS:
        request->ifr_flags = (short)it.entry.ifa_flags;
        return 0;
    case SIOCGIFADDR:
    case SIOCGIFNETMASK:
        memcpy(&request->ifr_addr, question == SIOCGIFADDR ? &it.address : &it.mask, sizeof it.address);
        return 0;
    case SIOCGIFMTU:
        ASK(&m, "link", 0);
        request->ifr_mtu = (int)get(&m);
        return 0;
    case SIOCGIFHWADDR:
        request->ifr_hwaddr = (struct sockaddr){index == 1 ? ARPHRD_LOOPBACK : ARPHRD_ETHER, {2}};
        memcpy(request->ifr_hwaddr.sa_data + 2, &it.address.sin_addr, sizeof it.address.sin_addr);
        return 0;
    default:
        return EOPNOTSUPP;
    }
}

static void list_interfaces(struct ifconf *list)
{
    size_t room = list->ifc_req ? list->ifc_len / sizeof *list->ifc_req : COUNT(names);
    size_t count = room < COUNT(names) ? room : COUNT(names);

    for (size_t place = 0; list->ifc_req && place < count; place++) {
        if_indextoname(place + 1, list->ifc_req[place].ifr_name);
        answer(SIOCGIFADDR, &list->ifc_req[place]);
    }
    list->ifc_len = (int)(count * sizeof *list->ifc_req);
}

int ioctl(int fd, unsigned long question, ...)
{
    enum { LAST_OF_INTERFACES = 0x89FF };
    va_list rest;

    va_start(rest, question);
    void *argument = va_arg(rest, void *);

    va_end(rest);
    if (!simulated() || question < SIOCGIFCONF || question > LAST_OF_INTERFACES)
        return REAL(ioctl)(fd, question, argument);
    ENTER;
    if (question != SIOCGIFCONF)
        return fail_with(answer(question, argument));
    list_interfaces(argument);
    return 0;
}
