/* Clocks and sleeps, in virtual time. */
#include "qpsim.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#define SECOND 1000000000ULL
/* A run begins on 1 January 2026, on a machine that has been up for 1,000 s. */
#define REAL_TIME_AT_START (1767225600 * SECOND)
#define UPTIME_AT_START (1000 * SECOND)

uint64_t nanos_of(const struct timespec *time)
{
    if (time->tv_sec < 0)
        return 0;
    return (uint64_t)time->tv_sec >= FOR_EVER / SECOND / 2 ? FOR_EVER : time->tv_sec * SECOND + time->tv_nsec;
}

struct timespec timespec_of(uint64_t nanos)
{
    return (struct timespec){(time_t)(nanos / SECOND), (long)(nanos % SECOND)};
}

struct timeval timeval_of(uint64_t nanos)
{
    return (struct timeval){(time_t)(nanos / SECOND), (long)(nanos % SECOND / 1000)};
}

uint64_t deadline_after(const struct timespec *duration)
{
    return !duration || nanos_of(duration) == FOR_EVER ? FOR_EVER : now() + nanos_of(duration);
}

/* The two kinds of clock are decades apart, so a time shows which it is of. */
uint64_t deadline_at(const struct timespec *time)
{
    uint64_t nanos = time ? nanos_of(time) : FOR_EVER;
    uint64_t start = nanos > REAL_TIME_AT_START / 2 ? REAL_TIME_AT_START : UPTIME_AT_START;

    if (nanos == FOR_EVER)
        return FOR_EVER;
    return nanos > start ? nanos - start : 0;
}

uint64_t read_clock(unsigned cost)
{
    self.has_read_clock = true;
    tick(cost);
    return now();
}

static uint64_t start_of(clockid_t clock)
{
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI)
        return REAL_TIME_AT_START;
    return clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID ? 0 : UPTIME_AT_START;
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
    WRAP(clock_gettime, clock, time);
    *time = timespec_of(start_of(clock) + read_clock(COST_LOCAL));
    return 0;
}

int gettimeofday(struct timeval *time, void *zone)
{
    WRAP(gettimeofday, time, zone);
    *time = timeval_of(REAL_TIME_AT_START + read_clock(COST_LOCAL));
    if (zone)
        memset(zone, 0, sizeof(struct timezone));
    return 0;
}

time_t time(time_t *into)
{
    WRAP(time, into);
    time_t seconds = (time_t)((REAL_TIME_AT_START + read_clock(COST_LOCAL)) / SECOND);

    if (into)
        *into = seconds;
    return seconds;
}

int timespec_get(struct timespec *time, int base)
{
    return base == TIME_UTC && !clock_gettime(CLOCK_REALTIME, time) ? base : 0;
}

clock_t clock(void)
{
    WRAP(clock);
    return (clock_t)(read_clock(COST_LOCAL) / (SECOND / CLOCKS_PER_SEC));
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
    WRAP(clock_nanosleep, clock, flags, time, left);
    if (time->tv_sec < 0 || (unsigned long)time->tv_nsec >= SECOND)
        return EINVAL;
    uint64_t deadline = flags & TIMER_ABSTIME ? deadline_at(time) : deadline_after(time);
    int error = 0;

    while (!error) {
        pthread_testcancel();
        error = wait_until(WAIT_WOKEN, deadline, false);
    }
    if (error == EINTR && left)
        *left = timespec_of(deadline > now() ? deadline - now() : 0);
    return error == ETIMEDOUT ? 0 : error;
}

int nanosleep(const struct timespec *duration, struct timespec *left)
{
    ENTER;
    return fail_with(clock_nanosleep(CLOCK_MONOTONIC, 0, duration, left));
}

int usleep(useconds_t micros)
{
    ENTER;
    struct timespec duration = timespec_of(micros * 1000ULL);

    return nanosleep(&duration, NULL);
}

unsigned sleep(unsigned seconds)
{
    ENTER;
    struct timespec left = {seconds, 0};

    return nanosleep(&left, &left) ? (unsigned)left.tv_sec : 0;
}

int pause(void)
{
    ENTER;
    return nanosleep(&(struct timespec){INT64_MAX, 0}, NULL);
}

/* A sanitizer's runtime waits so for threads of its own, which run in real time. */
static bool is_in_a_sanitizer(const void *code)
{
    extern void __sanitizer_print_stack_trace(void) __attribute__((weak, visibility("default")));
    Dl_info where;

    return __sanitizer_print_stack_trace && dladdr(code, &where) && strstr(where.dli_fname, "san.so");
}

int sched_yield(void)
{
    if (is_in_a_sanitizer(__builtin_return_address(0)))
        return REAL(sched_yield)();
    WRAP(sched_yield);
    polled_in_vain(COST_SYSTEM_CALL);
    return 0;
}

/* A program that never stops computing has used all the time there has been. */
int getrusage(__rusage_who_t who, struct rusage *usage)
{
    WRAP(getrusage, who, usage);
    *usage = (struct rusage){.ru_utime = timeval_of(who == RUSAGE_CHILDREN ? 0 : read_clock(COST_LOCAL))};
    return 0;
}

clock_t times(struct tms *usage)
{
    WRAP(times, usage);
    uint64_t tick_nanos = SECOND / sysconf(_SC_CLK_TCK), nanos = read_clock(COST_LOCAL);

    *usage = (struct tms){.tms_utime = (clock_t)(nanos / tick_nanos)};
    return (clock_t)((UPTIME_AT_START + nanos) / tick_nanos);
}
