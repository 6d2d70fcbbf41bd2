/* Alarms, POSIX timers and timer descriptors. qpsim keeps them all, and sends their signals. */
#include "qpsim.h"

#include <signal.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <unistd.h>

/* The id of the one timer that every process has. */
enum { ALARM };

static bool has_timer_descriptors;

static int take_setting(struct message *m, int error, struct itimerspec *into)
{
    if (!error && into) {
        into->it_value = timespec_of(get(m));
        into->it_interval = timespec_of(get(m));
    }
    return fail_with(error);
}

static int set(uint64_t id, bool is_absolute, const struct itimerspec *value, struct itimerspec *old)
{
    struct message m;
    uint64_t due = is_absolute ? deadline_at(&value->it_value) : deadline_after(&value->it_value);

    return take_setting(
        &m, ASK(&m, "set_timer", id, nanos_of(&value->it_value) ? due : FOR_EVER, nanos_of(&value->it_interval)), old);
}

static int look_at(uint64_t id, struct itimerspec *value)
{
    struct message m;

    tick(COST_EXCHANGE);
    return take_setting(&m, ASK(&m, "get_timer", id), value);
}

static struct itimerval in_micros(struct itimerspec setting)
{
    return (struct itimerval){timeval_of(nanos_of(&setting.it_interval)), timeval_of(nanos_of(&setting.it_value))};
}

int setitimer(__itimer_which_t which, const struct itimerval *value, struct itimerval *old)
{
    struct itimerspec given, before = {0};

    if (!simulated() || which != ITIMER_REAL || !value)
        return REAL(setitimer)(which, value, old);
    ENTER;
    TIMEVAL_TO_TIMESPEC(&value->it_value, &given.it_value);
    TIMEVAL_TO_TIMESPEC(&value->it_interval, &given.it_interval);
    set(ALARM, false, &given, &before);
    if (old)
        *old = in_micros(before);
    return 0;
}

int getitimer(__itimer_which_t which, struct itimerval *value)
{
    struct itimerspec setting = {0};

    if (!simulated() || which != ITIMER_REAL)
        return REAL(getitimer)(which, value);
    ENTER;
    look_at(ALARM, &setting);
    *value = in_micros(setting);
    return 0;
}

unsigned alarm(unsigned seconds)
{
    struct itimerval value = {.it_value.tv_sec = seconds}, old = {0};

    setitimer(ITIMER_REAL, &value, &old);
    return (unsigned)old.it_value.tv_sec + (old.it_value.tv_usec > 0);
}

int timerfd_create(clockid_t clock, int flags)
{
    WRAP(timerfd_create, clock, flags);
    int fd = open_descriptor(flags & (SOCK_NONBLOCK | SOCK_CLOEXEC));

    has_timer_descriptors = true;
    if (fd >= 0)
        TELL("timer_descriptor", descriptor_id(fd), descriptor_id(fd));
    return fd;
}

int timerfd_settime(int fd, int flags, const struct itimerspec *value, struct itimerspec *old)
{
    WRAP(timerfd_settime, fd, flags, value, old);
    return descriptor_id(fd) ? set(descriptor_id(fd), flags & TFD_TIMER_ABSTIME, value, old) : fail_with(EINVAL);
}

int timerfd_gettime(int fd, struct itimerspec *value)
{
    WRAP(timerfd_gettime, fd, value);
    return descriptor_id(fd) ? look_at(descriptor_id(fd), value) : fail_with(EINVAL);
}

bool read_if_timer(int fd, void *into, size_t room)
{
    struct message m;
    uint64_t id = has_timer_descriptors && room >= sizeof id ? descriptor_id(fd) : 0;
    uint64_t expirations = id && !ASK(&m, "take_expirations", id) ? get(&m) : 0;

    if (expirations)
        memcpy(into, &expirations, sizeof expirations);
    return expirations;
}

/* One that calls a function has a thread, which waits on a timer descriptor. */
struct timer {
    uint64_t id;
    struct sigevent event;
    pthread_t thread;
    int fd;
};

static void *call_at_each_expiry(void *given)
{
    struct timer timer = *(struct timer *)given;

    pthread_detach(pthread_self());
    for (uint64_t expirations; read(timer.fd, &expirations, sizeof expirations) > 0;)
        timer.event.sigev_notify_function(timer.event.sigev_value);
    return NULL;
}

int timer_create(clockid_t clock, struct sigevent *given, timer_t *result)
{
    WRAP(timer_create, clock, given, result);
    struct timer *timer = *result = new_object(sizeof *timer);
    struct sigevent *event = &timer->event;

    *event = given ? *given : (struct sigevent){.sigev_signo = SIGALRM, .sigev_value.sival_ptr = timer};
    if (event->sigev_notify == SIGEV_THREAD) {
        timer->fd = timerfd_create(clock, TFD_CLOEXEC);
        timer->id = descriptor_id(timer->fd);
        return fail_with(timer->fd < 0 ? EAGAIN : pthread_create(&timer->thread, NULL, call_at_each_expiry, timer));
    }
    timer->id = ID(timer);
    return fail_with(
        TELL("create_timer", timer->id, event->sigev_notify == SIGEV_THREAD_ID ? real_id(event->_sigev_un._tid) : 0,
             event->sigev_notify == SIGEV_NONE ? 0 : event->sigev_signo, ID(event->sigev_value.sival_ptr)));
}

int timer_settime(timer_t timer, int flags, const struct itimerspec *value, struct itimerspec *old)
{
    WRAP(timer_settime, timer, flags, value, old);
    return set(((struct timer *)timer)->id, flags & TIMER_ABSTIME, value, old);
}

int timer_gettime(timer_t timer, struct itimerspec *value)
{
    WRAP(timer_gettime, timer, value);
    return look_at(((struct timer *)timer)->id, value);
}

/* No signal is late in virtual time. */
int timer_getoverrun(timer_t timer)
{
    WRAP(timer_getoverrun, timer);
    return 0;
}

/* Closing its descriptor ends its thread. */
int timer_delete(timer_t given)
{
    WRAP(timer_delete, given);
    struct timer *timer = given;
    int error = TELL("delete_timer", timer->id);

    if (!error && timer->event.sigev_notify == SIGEV_THREAD) {
        close(timer->fd);
        wake_thread(timer->thread, false);
    }
    if (!error)
        retire(timer);
    return fail_with(error);
}

int sigtimedwait(const sigset_t *wanted, siginfo_t *info, const struct timespec *timeout)
{
    WRAP(sigtimedwait, wanted, info, timeout);
    uint64_t deadline = deadline_after(timeout);
    int number, error = 0;

    while ((number = REAL(sigtimedwait)(wanted, info, &(struct timespec){0, 0})) < 0 && errno == EAGAIN && !error)
        error = wait_until(WAIT_WOKEN, deadline, false);
    return number < 0 && error == EINTR ? fail_with(EINTR) : number;
}

int sigwaitinfo(const sigset_t *wanted, siginfo_t *info)
{
    ENTER;
    return sigtimedwait(wanted, info, NULL);
}

int sigwait(const sigset_t *wanted, int *number)
{
    ENTER;
    while ((*number = sigwaitinfo(wanted, NULL)) < 0 && errno == EINTR)
        continue;
    return *number < 0 ? errno : 0;
}
