/* syscall, by which libstdc++, Rust and Python wait on futexes and ask for ids and random bytes. */
#include "qpsim.h"

#include <linux/futex.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/random.h>
#include <unistd.h>

/* Another process may change a word that is not private, so that is looked at again as often as a descriptor. */
static int wait_on_futex(const volatile uint32_t *word, uint32_t value, uint64_t deadline, bool is_private)
{
    int error = *word == value ? 0 : EAGAIN;

    self.waits_on = (const void *)word;
    for (bool again = false; !error && self.waits_on && *word == value; again = true) {
        self.flags |= again ? IN_VAIN : 0;
        error = wait_until(is_private ? WAIT_WOKEN : WAIT_ANY_DESCRIPTOR, deadline, deadline == FOR_EVER);
    }
    self.waits_on = NULL;
    return fail_with(error);
}

static long futex(const long *a)
{
    ENTER;
    bool is_private = a[1] & FUTEX_PRIVATE_FLAG;
    long woken = 0;

    switch ((int)a[1] & FUTEX_CMD_MASK) {
    case FUTEX_WAIT:
        return wait_on_futex(POINTER(a[0]), a[2], deadline_after(POINTER(a[3])), is_private);
    case FUTEX_WAIT_BITSET:
        return wait_on_futex(POINTER(a[0]), a[2], deadline_at(POINTER(a[3])), is_private);
    case FUTEX_WAKE:
    case FUTEX_WAKE_BITSET:
        woken = wake(POINTER(a[0]), (int)a[2] > 1);
        break;
    default:
        wake(POINTER(a[0]), true);
    }
    long result = kernel(SYS_futex, a[0], a[1], a[2], a[3], a[4], a[5]);

    return result < 0 ? result : result + woken;
}

int tgkill(pid_t pid, pid_t tid, int number)
{
    WRAP(tgkill, pid, tid, number);
    int result = (int)kernel(SYS_tgkill, real_id(pid), real_id(tid), number);

    after_change();
    return result;
}

/* As libc's does, it takes six arguments whatever it was given. */
__attribute__((no_sanitize("address"))) long syscall(long number, ...)
{
    long a[6];
    va_list rest;

    va_start(rest, number);
    for (size_t i = 0; i < COUNT(a); i++)
        a[i] = va_arg(rest, long);
    va_end(rest);
    switch (simulated() ? number : -1) {
    case SYS_futex:
        return futex(a);
    case SYS_close:
        return close((int)a[0]);
    case SYS_close_range:
        return close_range(a[0], a[1], (int)a[2]);
    case SYS_getpid:
        return getpid();
    case SYS_gettid:
        return gettid();
    case SYS_tgkill:
        return tgkill((pid_t)a[0], (pid_t)a[1], (int)a[2]);
    case SYS_getrandom:
        return getrandom(POINTER(a[0]), a[1], a[2]);
    case SYS_clock_gettime:
        return clock_gettime((clockid_t)a[0], POINTER(a[1]));
    case SYS_sched_getaffinity:
    case SYS_sched_setaffinity:
    case SYS_pidfd_open:
        return kernel(number, real_id((pid_t)a[0]), a[1], a[2]);
    default:
        return kernel(number, a[0], a[1], a[2], a[3], a[4], a[5]);
    }
}
