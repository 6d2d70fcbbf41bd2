/* Plain TCP, as on Linux. Each case checks its own results; those with no peer pass on a real loopback too. */
#include "link.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/uio.h>
#include <unistd.h>

#define FAILS(call, error) CHECK((call) < 0 && errno == (error))

static struct sockaddr_in address = {.sin_family = AF_INET};
static int listener, near, far;
static char bytes[32 << 20];
static volatile sig_atomic_t signals;

static void count_signal(int number)
{
    signals++;
}

static void take_a_port(void)
{
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    listener = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(!bind(listener, (void *)&address, sizeof address));
    CHECK(!getsockname(listener, (void *)&address, &(socklen_t){sizeof address}));
}

static int dial(int fd)
{
    return connect(fd, (void *)&address, sizeof address);
}

static void join(void)
{
    (void)signal(SIGPIPE, count_signal);
    take_a_port();
    near = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(!listen(listener, 1) && !dial(near));
    far = accept(listener, NULL, NULL);
}

/* Waits for one of them. Errors and hang-ups always count. */
static int events_of(int fd, short wanted, int millis)
{
    struct pollfd one = {fd, wanted, 0};

    CHECK(poll(&one, 1, millis) >= 0);
    return one.revents;
}

static int error_of(int fd)
{
    int error = -1;

    CHECK(!getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}));
    return error;
}

static void writes_to_a_closed_peer(const char *peer)
{
    join();
    close(far);
    CHECK(read(near, bytes, 1) == 0 && write(near, bytes, 1) == 1);
    CHECK(events_of(near, 0, 1000) == (POLLERR | POLLHUP) && read(near, bytes, 1) == 0);
    FAILS(send(near, bytes, 1, MSG_NOSIGNAL), EPIPE);
    CHECK(signals == 0);
    FAILS(write(near, bytes, 1), EPIPE);
    CHECK(signals == 1);
}

static void close_with_a_byte_unread(void)
{
    join();
    CHECK(write(near, bytes, 1) == 1 && events_of(far, POLLIN, 1000) && !close(far));
}

static void reads_a_reset(const char *peer)
{
    close_with_a_byte_unread();
    FAILS(read(near, bytes, 1), ECONNRESET);
    CHECK(read(near, bytes, 1) == 0 && error_of(near) == 0);
}

static void writes_after_a_reset(const char *peer)
{
    close_with_a_byte_unread();
    CHECK(events_of(near, 0, 1000) & POLLERR);
    FAILS(write(near, bytes, 1), ECONNRESET);
    CHECK(signals == 0);
    FAILS(write(near, bytes, 1), EPIPE);
    CHECK(signals == 1);
}

static void closes_without_lingering(const char *peer)
{
    join();
    CHECK(!setsockopt(far, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger)));
    CHECK(write(far, "ab", 2) == 2 && !close(far));
    CHECK(read(near, bytes, 9) == 2);
    FAILS(read(near, bytes, 1), ECONNRESET);
}

static void half_closes(const char *peer)
{
    join();
    CHECK(!setsockopt(far, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger)));
    CHECK(!shutdown(far, SHUT_WR) && read(near, bytes, 1) == 0);
    CHECK(write(near, bytes, 1) == 1 && read(far, bytes, 1) == 1);
}

static void *read_to_the_end(void *unused)
{
    CHECK(read(far, bytes, 1) == 0);
    return NULL;
}

static void shuts_a_reader_down(const char *peer)
{
    pthread_t reader;

    join();
    pthread_create(&reader, NULL, read_to_the_end, NULL);
    usleep(10000);
    CHECK(!shutdown(far, SHUT_RD) && !pthread_join(reader, NULL));
    CHECK(write(near, bytes, 1) == 1 && !events_of(near, POLLIN, 10));
    CHECK(write(far, bytes, 1) == 1 && read(near, bytes, 1) == 1);
}

static void times_a_write_out(const char *peer)
{
    ssize_t sent;

    join();
    CHECK(!setsockopt(near, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){0, 100000}, sizeof(struct timeval)));
    while ((sent = write(near, bytes, sizeof bytes)) > 0)
        CHECK(sent < (ssize_t)sizeof bytes);
    CHECK(errno == EAGAIN);
}

enum { PIECE = 3000001 };

static void *write_pieces(void *unused)
{
    struct iovec pieces[] = {{bytes, PIECE}, {bytes, 0}, {bytes + PIECE, PIECE}};

    CHECK(writev(near, pieces, 3) == 2L * PIECE && !close(near));
    return NULL;
}

static void writes_more_than_fits(const char *peer)
{
    char *copy = bytes + 2L * PIECE;
    pthread_t writer;
    ssize_t total = 0;

    join();
    for (int i = 0; i < 2 * PIECE; i++)
        bytes[i] = (char)(i % 251);
    pthread_create(&writer, NULL, write_pieces, NULL);
    for (ssize_t got; (got = read(far, copy + total, PIECE)) > 0;)
        total += got;
    CHECK(!pthread_join(writer, NULL) && total == 2L * PIECE && !memcmp(bytes, copy, total));
}

static void connects_without_blocking(const char *peer)
{
    struct epoll_event event = {.events = EPOLLOUT};
    int set = epoll_create1(0);

    take_a_port();
    near = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    close(listener);
    FAILS(dial(near), EINPROGRESS);
    CHECK(!epoll_ctl(set, EPOLL_CTL_ADD, near, &event) && epoll_wait(set, &event, 1, 1000) == 1);
    CHECK(event.events == (EPOLLOUT | EPOLLERR | EPOLLHUP));
    CHECK(error_of(near) == ECONNREFUSED);
    CHECK(error_of(near) == 0);
    FAILS(dial(near), ECONNABORTED);

    take_a_port();
    CHECK(!listen(listener, 1));
    FAILS(dial(near), EINPROGRESS);
    CHECK(events_of(near, POLLOUT, 5000) == POLLOUT && error_of(near) == 0 && !dial(near));
    FAILS(dial(near), EISCONN);
    CHECK(write(near, "a", 1) == 1 && read(accept(listener, NULL, NULL), bytes, 9) == 1 && bytes[0] == 'a');
}

static void connects_again(const char *peer)
{
    take_a_port();
    near = socket(AF_INET, SOCK_STREAM, 0);
    close(listener);
    FAILS(dial(near), ECONNREFUSED);
    take_a_port();
    CHECK(!listen(listener, 1) && !dial(near));
}

/* The peer must not answer. */
static void waits_for_a_silent_peer(const char *peer)
{
    int waiting = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);

    address.sin_addr.s_addr = inet_addr(peer);
    address.sin_port = htons(7000);
    FAILS(dial(waiting), EINPROGRESS);
    FAILS(dial(waiting), EALREADY);
    FAILS(write(waiting, bytes, 1), EAGAIN);
    CHECK(!events_of(waiting, POLLOUT, 1000));
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = count_signal}, NULL);
    alarm(1);
    near = socket(AF_INET, SOCK_STREAM, 0);
    FAILS(dial(near), EINTR);
    close(near);
    CHECK((events_of(waiting, POLLOUT, -1) & POLLERR) && error_of(waiting) == ETIMEDOUT);
}

int main(int count, char **words)
{
    static const struct test_case cases[] = {
        CASE(writes_to_a_closed_peer),
        CASE(reads_a_reset),
        CASE(writes_after_a_reset),
        CASE(closes_without_lingering),
        CASE(half_closes),
        CASE(shuts_a_reader_down),
        CASE(times_a_write_out),
        CASE(writes_more_than_fits),
        CASE(connects_without_blocking),
        CASE(connects_again),
        CASE(waits_for_a_silent_peer),
        {0},
    };

    return run_case(cases, count, words);
}
