/* The calls that wait for descriptors. Each asks the system without waiting, and if nothing is ready, waits in virtual
 * time. */
#include "qpsim.h"

#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

static const struct timespec at_once;

/* Repeats a look while it gives 0. */
#define AWAIT(look, timeout, mask) \
    ({ \
        uint64_t deadline = deadline_after(timeout); \
        sigset_t before; \
        int ready, error = 0; \
        if (mask) \
            pthread_sigmask(SIG_SETMASK, mask, &before); \
        for (bool again = false; !(ready = (look)) && !error; again = true) { \
            self.flags |= again ? IN_VAIN : 0; \
            error = wait_until(WAIT_ANY_DESCRIPTOR, deadline, false); \
        } \
        if (mask) \
            pthread_sigmask(SIG_SETMASK, &before, NULL); \
        /* One that is always ready, as at the end of a file, must not keep time from passing. */ \
        if (ready > 0) { \
            progress(); \
            tick(COST_LOCAL); \
        } \
        !ready &&error == EINTR ? fail_with(EINTR) : ready; \
    })

static const struct timespec *from_millis(int millis, struct timespec *room)
{
    *room = (struct timespec){millis / 1000, millis % 1000 * 1000000L};
    return millis < 0 ? NULL : room;
}

int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *mask)
{
    WRAP(ppoll, fds, count, timeout, mask);
    int found = AWAIT(REAL(ppoll)(fds, count, &at_once, NULL), timeout, mask);

    for (nfds_t i = 0; found > 0 && i < count; i++) {
        if ((fds[i].revents & POLLHUP) && socket_error(fds[i].fd, ERROR_PEEK))
            fds[i].revents |= POLLERR;
    }
    return found;
}

int poll(struct pollfd *fds, nfds_t count, int millis)
{
    ENTER;
    struct timespec room;

    return ppoll(fds, count, from_millis(millis, &room), NULL);
}

/* librdmacm's poll, which is the system's for all but rsockets. */
int rpoll(struct pollfd *fds, nfds_t count, int millis)
{
    ENTER;
    return poll(fds, count, millis);
}

int epoll_pwait(int fd, struct epoll_event *events, int room_for_events, int millis, const sigset_t *mask)
{
    WRAP(epoll_pwait, fd, events, room_for_events, millis, mask);
    struct timespec room;

    return AWAIT(REAL(epoll_pwait)(fd, events, room_for_events, 0, NULL), from_millis(millis, &room), mask);
}

int epoll_wait(int fd, struct epoll_event *events, int room_for_events, int millis)
{
    ENTER;
    return epoll_pwait(fd, events, room_for_events, millis, NULL);
}

int epoll_pwait2(int fd, struct epoll_event *events, int room_for_events, const struct timespec *timeout,
                 const sigset_t *mask)
{
    WRAP(epoll_pwait2, fd, events, room_for_events, timeout, mask);
    return AWAIT(REAL(epoll_pwait)(fd, events, room_for_events, 0, NULL), timeout, mask);
}

/* select overwrites its sets, so each look begins from a copy. */
static int look_at_sets(int count, fd_set *sets[3], const char *wanted, size_t size)
{
    for (size_t i = 0; i < 3; i++) {
        if (sets[i])
            memcpy(sets[i], wanted + i * size, size);
    }
    return REAL(pselect)(count, sets[0], sets[1], sets[2], &at_once, NULL);
}

int pselect(int count, fd_set *readable, fd_set *writable, fd_set *exceptional, const struct timespec *timeout,
            const sigset_t *mask)
{
    WRAP(pselect, count, readable, writable, exceptional, timeout, mask);
    if (count < 0 || count > 1 << 16)
        return fail_with(EINVAL);
    fd_set *sets[3] = {readable, writable, exceptional};
    size_t size = ((size_t)count + 63) / 64 * 8;
    char wanted[3 * size + 1];

    for (size_t i = 0; i < 3; i++) {
        if (sets[i])
            memcpy(wanted + i * size, sets[i], size);
    }
    return AWAIT(look_at_sets(count, sets, wanted, size), timeout, mask);
}

int select(int count, fd_set *readable, fd_set *writable, fd_set *exceptional, struct timeval *timeout)
{
    WRAP(select, count, readable, writable, exceptional, timeout);
    struct timespec duration = timeout ? (struct timespec){timeout->tv_sec, timeout->tv_usec * 1000} : at_once;
    uint64_t deadline = deadline_after(&duration);
    int ready = pselect(count, readable, writable, exceptional, timeout ? &duration : NULL, NULL);
    uint64_t micros_left = deadline > now() ? (deadline - now()) / 1000 : 0;

    if (timeout)
        *timeout = (struct timeval){(time_t)(micros_left / 1000000), (long)(micros_left % 1000000)};
    return ready;
}

#define WHEN_READABLE(fd, flags, read) \
    (fail_with(await_readable(fd, !((flags)&MSG_DONTWAIT))) ? -1 : after_read(fd, read))

ssize_t read(int fd, void *into, size_t room)
{
    WRAP(read, fd, into, room);
    if (room && fail_with(await_readable(fd, true)))
        return -1;
    if (read_if_timer(fd, into, room))
        return sizeof(uint64_t);
    ssize_t got = go_on_if_random(fd, into, room, REAL(read)(fd, into, room));

    return room ? after_read(fd, got) : got;
}

ssize_t readv(int fd, const struct iovec *pieces, int count)
{
    WRAP(readv, fd, pieces, count);
    return WHEN_READABLE(fd, 0, REAL(readv)(fd, pieces, count));
}

ssize_t recv(int fd, void *into, size_t room, int flags)
{
    WRAP(recv, fd, into, room, flags);
    return WHEN_READABLE(fd, flags, REAL(recv)(fd, into, room, flags));
}

/* TCP names no sender, and the socket under ours must not either. */
ssize_t recvfrom(int fd, void *into, size_t room, int flags, __SOCKADDR_ARG from, socklen_t *length)
{
    WRAP(recvfrom, fd, into, room, flags, from, length);
    if (length && descriptor_id(fd)) {
        *length = 0;
        return recv(fd, into, room, flags);
    }
    return WHEN_READABLE(fd, flags, REAL(recvfrom)(fd, into, room, flags, from, length));
}

ssize_t recvmsg(int fd, struct msghdr *message, int flags)
{
    WRAP(recvmsg, fd, message, flags);
    return WHEN_READABLE(fd, flags, REAL(recvmsg)(fd, message, flags));
}

int eventfd_read(int fd, eventfd_t *value)
{
    ENTER;
    return read(fd, value, sizeof *value) == sizeof *value ? 0 : -1;
}

/* What _FORTIFY_SOURCE makes of some of these. */

static void check_room(bool fits)
{
    if (!fits)
        abort();
}

ssize_t __read_chk(int fd, void *into, size_t size, size_t room)
{
    check_room(size <= room);
    return read(fd, into, size);
}

ssize_t __recv_chk(int fd, void *into, size_t size, size_t room, int flags)
{
    check_room(size <= room);
    return recv(fd, into, size, flags);
}

int __poll_chk(struct pollfd *fds, nfds_t count, int millis, size_t room)
{
    check_room(count <= room / sizeof *fds);
    return poll(fds, count, millis);
}

int __ppoll_chk(struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *mask, size_t room)
{
    check_room(count <= room / sizeof *fds);
    return ppoll(fds, count, timeout, mask);
}
