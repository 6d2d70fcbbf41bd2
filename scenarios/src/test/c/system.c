/* What a correct program may ask of the system. Each case checks its own results. */
#include "link.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>
#include <x86intrin.h>

static struct link own;

static double seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#define TAKES(length, call) \
    do { \
        double start = seconds(); \
        CHECK(call); \
        CHECK(seconds() - start > (length)-0.001 && seconds() - start < (length) + 0.001); \
    } while (0)

static struct timespec in_seconds(int count)
{
    struct timespec time;

    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_sec += count;
    return time;
}

static void on_signal(int number)
{
}

static void waits(const char *peer)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    struct epoll_event event;
    uint64_t cycles = __rdtsc();
    int word = 0;

    TAKES(60, !sleep(60));
    CHECK((__rdtsc() - cycles) / 1000000000 == 60);
    TAKES(30, !poll(NULL, 0, 30000));
    TAKES(30, !select(0, NULL, NULL, NULL, &(struct timeval){30, 0}));
    TAKES(30, !epoll_wait(epoll_create1(0), &event, 1, 30000));
    TAKES(30, syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, &(struct timespec){30, 0}) && errno == ETIMEDOUT);
    struct timespec until = in_seconds(20);

    pthread_mutex_lock(&mutex);
    TAKES(20, pthread_cond_timedwait(&condition, &mutex, &until) == ETIMEDOUT);
    pthread_mutex_unlock(&mutex);
    (void)signal(SIGALRM, on_signal);
    alarm(10);
    TAKES(10, pause() && errno == EINTR);
}

/* As a sanitizer does. How often that clock reads the cycle counter depends on real time. */
static void reads_the_real_clock(const char *peer)
{
    __typeof__(&clock_gettime) real = dlsym(dlopen("libc.so.6", RTLD_NOW), "clock_gettime");
    struct timespec time;
    double start = seconds();

    for (int i = 0; i < 100; i++)
        CHECK(!real(CLOCK_MONOTONIC, &time));
    CHECK(seconds() - start < 100e-9);
}

static void timers(const char *peer)
{
    struct itimerspec every_two = {{2, 0}, {2, 0}}, left;
    int fd = timerfd_create(CLOCK_MONOTONIC, 0), number;
    uint64_t expirations;
    sigset_t wanted;
    timer_t timer;

    CHECK(!timerfd_settime(fd, 0, &every_two, NULL));
    TAKES(2, poll(&(struct pollfd){fd, POLLIN, 0}, 1, -1) == 1);
    sleep(5);
    CHECK(read(fd, &expirations, sizeof expirations) == sizeof expirations && expirations == 3);
    CHECK(!timerfd_gettime(fd, &left) && left.it_value.tv_sec == 0 && left.it_interval.tv_sec == 2);
    TAKES(1, read(fd, &expirations, sizeof expirations) == sizeof expirations && expirations == 1);
    close(fd);

    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    TAKES(3, sigtimedwait(&wanted, NULL, &(struct timespec){3, 0}) < 0 && errno == EAGAIN);
    CHECK(!timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGUSR1}, &timer));
    CHECK(!timer_settime(timer, 0, &every_two, NULL));
    TAKES(2, !sigwait(&wanted, &number) && number == SIGUSR1);
    CHECK(!timer_delete(timer));
}

static void polls_for_a_minute(const char *peer)
{
    struct ibv_context **devices = rdma_get_devices(NULL);
    struct ibv_cq *cq = ibv_create_cq(devices[0], 1, NULL, NULL, 0);
    struct ibv_wc wc;

    for (double start = seconds(); seconds() < start + 60;)
        CHECK(!ibv_poll_cq(cq, 1, &wc));
    ibv_destroy_cq(cq);
    rdma_free_devices(devices);
}

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static int released;

static int take_turns(void *name)
{
    while (!__atomic_load_n(&released, __ATOMIC_ACQUIRE))
        syscall(SYS_futex, &released, FUTEX_WAIT_PRIVATE, 0, NULL);
    for (int i = 0; i < 4; i++) {
        pthread_mutex_lock(&turn);
        printf("%s", (char *)name);
        usleep(10);
        pthread_mutex_unlock(&turn);
        sched_yield();
    }
    return 0;
}

static void *take_turns_too(void *name)
{
    take_turns(name);
    return NULL;
}

/* Prints all that would differ from one real run to the next. */
static void shows_its_luck(const char *peer)
{
    uint64_t asked, read_in, streamed;
    FILE *stream = fopen("/dev/urandom", "r");
    struct rusage usage;
    struct tms ticks;
    pthread_t a, b;
    thrd_t c;

    pthread_create(&a, NULL, take_turns_too, "a");
    pthread_create(&b, NULL, take_turns_too, "b");
    CHECK(thrd_create(&c, take_turns, "c") == thrd_success);
    __atomic_store_n(&released, 1, __ATOMIC_RELEASE);
    syscall(SYS_futex, &released, FUTEX_WAKE_PRIVATE, 3);
    pthread_join(a, NULL);
    pthread_join(b, NULL);
    CHECK(thrd_join(c, NULL) == thrd_success);
    CHECK(getrandom(&asked, 8, 0) == 8 && read(open("/dev/urandom", O_RDONLY), &read_in, 8) == 8);
    CHECK(fread(&streamed, 8, 1, stream) == 1 && !getrusage(RUSAGE_SELF, &usage) && !fclose(stream));
    void *heap = malloc(1);

    printf("\n%lx %lx %lx %d %d %d %p %p %.9f %llu %ld %ld\n", asked, read_in, streamed, getpid(), getppid(), gettid(),
           (void *)&asked, heap, seconds(), __rdtsc(), usage.ru_utime.tv_usec, times(&ticks));
    free(heap);
}

static void talk(const char *peer)
{
    prepare(&own, peer);
    post_receive(&own, 0);
    establish(&own);
    if (peer) {
        strcpy(own.slots[1], "hello");
        post_send(&own, 1);
        await_disconnect(&own);
    } else {
        await_receive(&own);
        puts(own.slots[0]);
    }
    tear_down(&own);
}

static void forks(const char *peer)
{
    int status;
    pid_t child = fork();

    if (!child) {
        talk(peer);
        sleep(100);
        exit(7);
    }
    CHECK(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 7 && seconds() > 1100);
}

static void *nap(void *unused)
{
    sleep(2);
    return NULL;
}

static void closes_everything(const char *peer)
{
    pthread_t other;

    pthread_create(&other, NULL, nap, NULL);
    for (int fd = 3; fd < 1024; fd++)
        close(fd);
    TAKES(1, !sleep(1));
    CHECK(dup2(0, 3) == 3 && dup2(0, 1000) == 1000);
    closefrom(3);
    CHECK(fcntl(3, F_GETFD) < 0 && fcntl(1000, F_GETFD) < 0);
    syscall(SYS_close_range, 3, ~0U, 0);
    TAKES(1, !pthread_join(other, NULL));
}

static void stops_a_child(const char *peer)
{
    int status;
    pid_t child = fork();

    if (!child)
        exit((int)sleep(2));
    sleep(1);
    CHECK(!kill(child, SIGSTOP) && waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
    TAKES(3, !sleep(3) && !waitpid(child, &status, WNOHANG));
    TAKES(0, !kill(child, SIGCONT) && waitpid(child, &status, 0) == child && !status);
}

struct target {
    uint64_t address;
    uint32_t rkey;
};

/* The server sees the Write with no call at all, and its answer comes to a channel in an epoll set. */
static void writes(const char *peer)
{
    prepare(&own, peer);
    post_receive(&own, 0);
    post_receive(&own, 3);
    establish(&own);
    if (peer) {
        struct target target = {(uintptr_t)own.slots[2], own.mr->rkey};

        memcpy(own.slots[1], &target, sizeof target);
        post_send(&own, 1);
        while (!*(volatile char *)&own.slots[2][SLOT - 1])
            continue;
        CHECK(own.slots[2][0] == 'w');
        post_send(&own, 1);
        await_disconnect(&own);
    } else {
        struct target target;
        struct epoll_event event = {.events = EPOLLIN};
        int set = epoll_create1(0);

        await_receive(&own);
        memcpy(&target, own.slots[0], sizeof target);
        memset(own.slots[1], 'w', SLOT);
        CHECK(!epoll_ctl(set, EPOLL_CTL_ADD, own.id->recv_cq_channel->fd, &event));
        CHECK(!ibv_req_notify_cq(own.id->recv_cq, 0) && !epoll_wait(set, &event, 1, 1000));
        CHECK(!rdma_post_write(own.id, NULL, own.slots[1], SLOT, own.mr, 0, target.address, target.rkey));
        CHECK(epoll_wait(set, &event, 1, 1000) == 1);
        await_receive(&own);
    }
    tear_down(&own);
}

int main(int count, char **words)
{
    static const struct test_case cases[] = {
        CASE(waits), CASE(timers), CASE(polls_for_a_minute), CASE(shows_its_luck), CASE(talk),
        CASE(forks), CASE(writes), CASE(closes_everything),  CASE(stops_a_child),  CASE(reads_the_real_clock),
        {0},
    };

    return run_case(cases, count, words);
}
