/* Writing to a TCP socket, and how one fails. The real socket under ours can only hang up; qpsim knows why it did. */
#include "qpsim.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

int socket_error(int fd, enum error_use use)
{
    struct pollfd ended = {.fd = fd};
    struct message m;
    uint64_t id = kernel(SYS_poll, &ended, 1, 0) > 0 && (ended.revents & POLLHUP) ? descriptor_id(fd) : 0;

    return id && !ASK(&m, "socket_error", id, use) ? (int)get(&m) : 0;
}

ssize_t after_read(int fd, ssize_t got)
{
    if (got > 0 || (got < 0 && (errno != ECONNRESET || !descriptor_id(fd))))
        return got;
    return fail_with(socket_error(fd, ERROR_FOR_READ));
}

/* Returns 0 if the caller is to try again, or an errno. */
static int await_room(int fd, int flags, uint64_t deadline)
{
    if ((flags & MSG_DONTWAIT) || (fcntl(fd, F_GETFL) & O_NONBLOCK)) {
        polled_in_vain(COST_SYSTEM_CALL);
        return EAGAIN;
    }
    int error = wait_until(WAIT_OUR_DESCRIPTOR, deadline, deadline == FOR_EVER);

    return error == ETIMEDOUT ? EAGAIN : error;
}

/* The first write after a reset is told of it. Later ones get EPIPE, and from the real socket, its signal. */
static int why_broken(int fd, int flags)
{
    int error = socket_error(fd, ERROR_TAKE);

    if (error && error != EPIPE)
        return error;
    kernel(SYS_sendto, fd, "", 1, MSG_DONTWAIT | (flags & MSG_NOSIGNAL), NULL, 0);
    return EPIPE;
}

static ssize_t send_pieces(int fd, const struct iovec *pieces, size_t count, int flags)
{
    uint64_t deadline = socket_deadline(fd, SO_SNDTIMEO);
    size_t total = 0, done_of_first = 0;
    int saved_errno = errno, error = 0;

    do {
        struct msghdr message = {.msg_iov = (struct iovec *)pieces, .msg_iovlen = count};
        struct iovec rest;

        if (done_of_first) {
            rest = (struct iovec){(char *)pieces->iov_base + done_of_first, pieces->iov_len - done_of_first};
            message = (struct msghdr){.msg_iov = &rest, .msg_iovlen = 1};
        }
        ssize_t sent = REAL(sendmsg)(fd, &message, flags | MSG_DONTWAIT | MSG_NOSIGNAL);

        if (sent < 0) {
            error = errno == EAGAIN ? await_room(fd, flags, deadline) : errno;
            continue;
        }
        progress();
        total += sent;
        for (done_of_first += sent; count && done_of_first >= pieces->iov_len; pieces++, count--)
            done_of_first -= pieces->iov_len;
    } while (count && !error);
    errno = saved_errno;
    if (total || !error)
        return (ssize_t)total;
    return fail_with(error == EPIPE || error == ECONNRESET ? why_broken(fd, flags) : error);
}

#define WRAP_WRITE(name, fd, ...) \
    if (!simulated() || !descriptor_id(fd)) \
        return REAL(name)(fd, __VA_ARGS__); \
    ENTER

ssize_t write(int fd, const void *bytes, size_t size)
{
    WRAP_WRITE(write, fd, bytes, size);
    return send_pieces(fd, &(struct iovec){(void *)bytes, size}, 1, 0);
}

ssize_t writev(int fd, const struct iovec *pieces, int count)
{
    WRAP_WRITE(writev, fd, pieces, count);
    return send_pieces(fd, pieces, count, 0);
}

ssize_t send(int fd, const void *bytes, size_t size, int flags)
{
    WRAP_WRITE(send, fd, bytes, size, flags);
    return send_pieces(fd, &(struct iovec){(void *)bytes, size}, 1, flags);
}

ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    WRAP_WRITE(sendmsg, fd, message, flags);
    return send_pieces(fd, message->msg_iov, message->msg_iovlen, flags);
}
