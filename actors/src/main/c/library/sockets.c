/* TCP between the hosts. Under each socket is a real one to qpsim, which carries its bytes; so only addresses, the
 * handshake and the ways of closing need calls here. */
#include "qpsim.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WRAP_SOCKET(name, fd, ...) \
    uint64_t id = simulated() ? descriptor_id(fd) : 0; \
    if (!id) \
        return REAL(name)(fd, __VA_ARGS__); \
    ENTER

static int give_address(struct message *m, struct sockaddr *into, socklen_t *length)
{
    struct sockaddr_storage address;
    uint64_t packed = get(m);
    socklen_t size = unpack_address(packed, get(m), &address);

    if (into) {
        memcpy(into, &address, *length < size ? *length : size);
        *length = size;
    }
    return 0;
}

int socket(int domain, int type, int protocol)
{
    WRAP(socket, domain, type, protocol);
    int flags = type & (SOCK_NONBLOCK | SOCK_CLOEXEC);

    if (domain != AF_INET && domain != AF_INET6)
        return REAL(socket)(domain, type, protocol);
    /* Programs ask about interfaces through one of these. It reaches no IP address. */
    if ((type & ~flags) == SOCK_DGRAM)
        return REAL(socket)(AF_UNIX, type, 0);
    if ((type & ~flags) != SOCK_STREAM || (protocol && protocol != IPPROTO_TCP))
        return fail_with(unsupported("socket, for any protocol of IP but TCP,"));
    int fd = open_descriptor(flags);

    if (fd >= 0)
        TELL("socket", descriptor_id(fd), domain == AF_INET6);
    return fd;
}

static int pack_given(const struct sockaddr *address, socklen_t length, uint64_t *packed)
{
    return length < sizeof(struct sockaddr_in) ? EINVAL : pack_address(address, packed);
}

static bool is_udp(int fd, const struct sockaddr *address)
{
    return simulated() && address && (address->sa_family == AF_INET || address->sa_family == AF_INET6) &&
           !descriptor_id(fd) && fcntl(fd, F_GETFD) >= 0;
}

ssize_t sendto(int fd, const void *bytes, size_t size, int flags, __CONST_SOCKADDR_ARG address, socklen_t length)
{
    if (is_udp(fd, address.__sockaddr__))
        return fail_with(unsupported("sendto, for UDP,"));
    /* TCP ignores the address. */
    return simulated() && descriptor_id(fd) ? send(fd, bytes, size, flags)
                                            : REAL(sendto)(fd, bytes, size, flags, address, length);
}

int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t length)
{
    if (is_udp(fd, address.__sockaddr__))
        return fail_with(unsupported("bind, for UDP,"));
    WRAP_SOCKET(bind, fd, address, length);
    uint64_t packed = 0;
    int error = pack_given(address.__sockaddr__, length, &packed);

    return fail_with(error ? error : TELL("bind", id, packed));
}

/* A full socket is not writable, as one that is connecting must not be. qpsim empties it when the handshake is over. */
static void connect_in_background(int fd, uint64_t id)
{
    static char filler[1 << 16];
    uint64_t total = 0;

    for (long sent; (sent = kernel(SYS_sendto, fd, filler, sizeof filler, MSG_DONTWAIT | MSG_NOSIGNAL, NULL, 0)) > 0;)
        total += sent;
    TELL("connect_later", id, total);
}

/* A handshake that fails in the background hangs up the real socket, so another try needs a new one. */
static void renew(int fd, bool is_ipv6)
{
    int fresh = socket(is_ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM, 0);

    fcntl(fresh, F_SETFL, fcntl(fd, F_GETFL));
    dup3(fresh, fd, fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0);
    close(fresh);
}

/* The order is that of Sockets.Handshake in Java. */
enum handshake { OVER, BEGUN, UNDER_WAY, FAILED_EARLIER };

int connect(int fd, __CONST_SOCKADDR_ARG address, socklen_t length)
{
    if (is_udp(fd, address.__sockaddr__))
        return fail_with(unsupported("connect, for UDP,"));
    WRAP_SOCKET(connect, fd, address, length);
    struct message m;
    uint64_t packed = 0, deadline = socket_deadline(fd, SO_SNDTIMEO);
    int error = pack_given(address.__sockaddr__, length, &packed);

    if (fail_with(error ? error : ASK(&m, "connect", id, packed)))
        return -1;
    enum handshake state = get(&m);
    int unfinished = state == BEGUN ? EINPROGRESS : EALREADY;

    if (state == FAILED_EARLIER) {
        error = socket_error(fd, ERROR_TAKE);
        renew(fd, address.__sockaddr__->sa_family == AF_INET6);
        return fail_with(error ? error : ECONNABORTED);
    }
    while (state != OVER) {
        pthread_testcancel();
        error = fcntl(fd, F_GETFL) & O_NONBLOCK ? ETIMEDOUT
                                                : wait_until(WAIT_OUR_DESCRIPTOR, deadline, deadline == FOR_EVER);
        if (error) {
            if (unfinished == EINPROGRESS)
                connect_in_background(fd, id);
            polled_in_vain(COST_EXCHANGE);
            return fail_with(error == EINTR ? EINTR : unfinished);
        }
        if (fail_with(ASK(&m, "handshake", id)))
            return -1;
        state = get(&m);
        if (state == FAILED_EARLIER)
            return connect(fd, address, length);
    }
    return 0;
}

/* To qpsim, the end of the bytes looks like a close; and another thread may be waiting to read. */
int shutdown(int fd, int how)
{
    WRAP_SOCKET(shutdown, fd, how);
    TELL("shutdown", id, how == SHUT_RD, how == SHUT_WR || how == SHUT_RDWR);
    return REAL(shutdown)(fd, how);
}

int listen(int fd, int backlog)
{
    WRAP_SOCKET(listen, fd, backlog);
    return fail_with(TELL("listen", id));
}

int accept4(int fd, __SOCKADDR_ARG peer, socklen_t *length, int flags)
{
    WRAP(accept4, fd, peer, length, flags);
    uint64_t id = descriptor_id(fd);
    struct message m;
    int error = id ? ASK(&m, "is_listening", id) : 0;

    if (fail_with(error ? error : await_readable(fd, true)))
        return -1;
    if (!id)
        return REAL(accept4)(fd, peer, length, flags);
    int accepted = open_descriptor(flags);

    if (accepted < 0)
        return -1;
    error = ASK(&m, "accept", id, descriptor_id(accepted), fd);
    if (error) {
        kernel(SYS_close, accepted);
        return fail_with(error);
    }
    give_address(&m, peer.__sockaddr__, length);
    return accepted;
}

int accept(int fd, __SOCKADDR_ARG peer, socklen_t *length)
{
    ENTER;
    return accept4(fd, peer, length, 0);
}

static int ask_address(const char *operation, uint64_t id, struct sockaddr *into, socklen_t *length)
{
    struct message m;

    return fail_with(ASK(&m, operation, id)) ? -1 : give_address(&m, into, length);
}

int getsockname(int fd, __SOCKADDR_ARG into, socklen_t *length)
{
    WRAP_SOCKET(getsockname, fd, into, length);
    return ask_address("getsockname", id, into.__sockaddr__, length);
}

int getpeername(int fd, __SOCKADDR_ARG into, socklen_t *length)
{
    WRAP_SOCKET(getpeername, fd, into, length);
    return ask_address("getpeername", id, into.__sockaddr__, length);
}

/* The options of TCP and IP tune what the simulated TCP does not have, such as Nagle's rule. */
int setsockopt(int fd, int level, int option, const void *value, socklen_t length)
{
    WRAP_SOCKET(setsockopt, fd, level, option, value, length);
    if (level == IPPROTO_IPV6 && option == IPV6_V6ONLY && length >= sizeof(int))
        return fail_with(TELL("ipv6_only", id, *(const int *)value));
    if (level == SOL_SOCKET && option == SO_LINGER && value && length >= sizeof(struct linger)) {
        const struct linger *linger = value;

        TELL("resets_on_close", id, linger->l_onoff && !linger->l_linger);
    }
    return level != SOL_SOCKET || option == SO_REUSEPORT ? 0 : REAL(setsockopt)(fd, level, option, value, length);
}

int getsockopt(int fd, int level, int option, void *value, socklen_t *length)
{
    WRAP_SOCKET(getsockopt, fd, level, option, value, length);
    if (level == SOL_SOCKET && option == SO_ERROR) {
        /* The real one is cleared too, for it shows as POLLERR. */
        if (REAL(getsockopt)(fd, level, option, value, length))
            return -1;
        int error = socket_error(fd, ERROR_TAKE);

        memcpy(value, &error, *length);
        return 0;
    }
    if (level == SOL_SOCKET && option != SO_DOMAIN)
        return REAL(getsockopt)(fd, level, option, value, length);
    if (*length < sizeof(int) || (level != SOL_SOCKET && (level != IPPROTO_TCP || option != TCP_NODELAY)))
        return fail_with(ENOPROTOOPT);
    *(int *)value = level == SOL_SOCKET ? AF_INET : 1;
    *length = sizeof(int);
    return 0;
}
