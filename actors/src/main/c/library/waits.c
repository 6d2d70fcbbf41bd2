/* How a thread gives up its turn, and how time passes for one that never does. */
#include "qpsim.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    TICK_NANOS = 20,
    /* How far a thread's clocks may run ahead of qpsim's before it must let the others catch up. */
    MOST_AHEAD_NANOS = 256,
    FIRST_IDLE_NANOS = 512,
    FIRST_POLLING_NANOS = 4096,
    LATER_IDLE_NANOS = 8192,
    /* One that looks at no clock cannot tell if it is late. */
    LATER_BLIND_IDLE_NANOS = 131072,
    FIRST_SPIN_NANOS = 1000000,
    EXACT_NAPS = 100000,
    OVERSLEEP_NANOS = 100,
};

static struct thread *threads;
/* A thread that comes back from a wait that we do not wrap runs beside the one whose turn it is. */
static atomic_flag threads_lock = ATOMIC_FLAG_INIT;

static uint64_t max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

uint64_t now(void)
{
    if (self.granted != shared->now) {
        self.granted = shared->now;
        self.time = max(self.time, self.granted);
    }
    return self.time;
}

void progress(void)
{
    self.ticks = 0;
    self.naps = 0;
    self.idles = 0;
    self.has_polled = false;
    self.has_read_clock = false;
}

static uint64_t ticking_for(void)
{
    return self.time - self.ticking_since;
}

/* If nothing happens in the whole time, the thread ticks through it by itself: a look in vain then costs no exchange.
 */
static void idle_on_cq(struct message *m, enum wait_kind kind, uint64_t longest, uint64_t cq, int room)
{
    self.flags |= self.idles++ ? IN_VAIN : 0;
    ASK(m, "wait", kind, self.time + longest, ticking_for(), cq, room);
    bool woken = get(m);

    self.granted = shared->now;
    self.time = woken ? max(self.time, self.granted) : self.time;
}

static void idle(enum wait_kind kind, uint64_t longest)
{
    struct message m;

    idle_on_cq(&m, kind, longest, 0, 0);
}

static void count_ticks(unsigned cost)
{
    now();
    self.ticking_since = self.ticks ? self.ticking_since : self.time;
    self.ticks += cost;
}

/* A million polls take a third of a second, and six million a minute. Returns whether it must let others catch up. */
static bool run_ahead(unsigned cost)
{
    count_ticks(cost);
    self.time += TICK_NANOS + (self.ticks * self.ticks >> 30) * cost;
    return self.time > self.granted + MOST_AHEAD_NANOS;
}

static uint64_t longest_idle(void)
{
    uint64_t first = self.has_polled ? FIRST_POLLING_NANOS : FIRST_IDLE_NANOS;

    uint64_t later = self.has_read_clock ? LATER_IDLE_NANOS : LATER_BLIND_IDLE_NANOS;

    return max(self.idles ? later : first, ticking_for() / 8);
}

void tick(unsigned cost)
{
    if (run_ahead(cost))
        idle(self.has_polled ? WAIT_POLLING : WAIT_READING_CLOCK, longest_idle());
}

bool look_at_empty_cq(struct message *m, const void *cq, int room)
{
    self.has_polled = true;
    if (!run_ahead(COST_LOCAL))
        return false;
    idle_on_cq(m, WAIT_POLLING, longest_idle(), ID(cq), room);
    return get(m);
}

void polled_in_vain(unsigned cost)
{
    if (simulated()) {
        self.has_polled = true;
        tick(cost);
    }
}

/* One that is not sure may be computing, which is to take no time; so it gives little. */
void spin(bool surely)
{
    count_ticks(1);
    self.time = max(self.time, self.granted);
    idle(surely ? WAIT_SPINNING : WAIT_READING_CLOCK, surely ? max(FIRST_SPIN_NANOS, ticking_for()) : FIRST_SPIN_NANOS);
    self.time = max(self.time, self.granted);
}

static bool interrupts(uint64_t pending, bool restarts)
{
    for (int number = 1; pending; number++, pending >>= 1) {
        struct sigaction action;

        if ((pending & 1) && !sigaction(number, NULL, &action) && action.sa_handler != SIG_DFL &&
            action.sa_handler != SIG_IGN && !(restarts && (action.sa_flags & SA_RESTART)))
            return true;
    }
    return false;
}

/* It has not been busy. But one that naps on and on is waiting for something too, and must reach the time limit. */
static void after_nap(void)
{
    self.ticks = 0;
    if (++self.naps > EXACT_NAPS) {
        idle(WAIT_POLLING, (self.naps - EXACT_NAPS) * OVERSLEEP_NANOS);
        self.time = max(self.time, self.granted);
    }
}

int wait_until(enum wait_kind kind, uint64_t deadline, bool restarts)
{
    struct message m;

    if (now() >= deadline) {
        self.flags &= ~IN_VAIN;
        polled_in_vain(2 * COST_SYSTEM_CALL);
        return ETIMEDOUT;
    }
    ASK(&m, "wait", kind, deadline, 0, 0, 0);
    get(&m);
    self.time = max(now(), self.granted);
    if (self.time >= deadline)
        after_nap();
    return interrupts(get(&m), restarts) ? EINTR : 0;
}

uint64_t socket_deadline(int fd, int option)
{
    struct timeval limit = {0};
    socklen_t size = sizeof limit;

    kernel(SYS_getsockopt, fd, SOL_SOCKET, option, &limit, &size);
    return limit.tv_sec || limit.tv_usec ? deadline_after(&(struct timespec){limit.tv_sec, limit.tv_usec * 1000})
                                         : FOR_EVER;
}

int await_readable(int fd, bool may_block)
{
    struct pollfd readable = {.fd = fd, .events = POLLIN};
    int saved_errno = errno;

    if (fd < 0 || kernel(SYS_poll, &readable, 1, 0))
        return 0;
    int flags = fcntl(fd, F_GETFL);

    if ((flags & O_ACCMODE) == O_WRONLY)
        return EBADF;
    if (!may_block || (flags & O_NONBLOCK)) {
        polled_in_vain(COST_SYSTEM_CALL);
        return EAGAIN;
    }
    uint64_t deadline = socket_deadline(fd, SO_RCVTIMEO);
    uint64_t id = descriptor_id(fd);
    int error = 0;

    for (bool again = false; !error && (!kernel(SYS_poll, &readable, 1, 0) || descriptor_id(fd) != id); again = true) {
        pthread_testcancel();
        self.flags |= (again ? IN_VAIN : 0) | (fd == STDIN_FILENO ? READS_INPUT : 0);
        error = wait_until(id ? WAIT_OUR_DESCRIPTOR : WAIT_ANY_DESCRIPTOR, deadline, deadline == FOR_EVER);
    }
    if (!error)
        progress();
    errno = saved_errno;
    return error == ETIMEDOUT ? EAGAIN : error;
}

void await_acknowledgements(const uint32_t *count, uint32_t wanted)
{
    for (self.waits_on = count; *count < wanted; self.waits_on = count)
        wait_until(WAIT_ACKNOWLEDGEMENT, FOR_EVER, true);
    self.waits_on = NULL;
}

static void lock_threads(void)
{
    while (atomic_flag_test_and_set(&threads_lock))
        kernel(SYS_sched_yield);
}

static void unlock_threads(void)
{
    atomic_flag_clear(&threads_lock);
}

/* The latest first. The maker of a thread waits until it has got here. */
void list_thread(void)
{
    lock_threads();
    self.next = threads;
    threads = &self;
    unlock_threads();
}

void unlist_thread(void)
{
    struct thread **place = &threads;

    lock_threads();
    while (*place != &self)
        place = &(*place)->next;
    *place = self.next;
    unlock_threads();
}

void forget_other_threads(void)
{
    for (struct thread *thread = threads; thread; thread = thread->next)
        kernel(SYS_close, thread->connection);
    threads = NULL;
    unlock_threads();
}

int next_connection(unsigned first)
{
    int next = -1;

    lock_threads();
    for (struct thread *thread = threads; thread; thread = thread->next) {
        if ((unsigned)thread->connection >= first && (next < 0 || thread->connection < next))
            next = thread->connection;
    }
    unlock_threads();
    return next;
}

/* Returns the real id of the first thread after this virtual id that waits on the key, or 0. */
static int take_waiter(const void *key, int *after)
{
    struct thread *first = NULL;
    int tid = 0;

    lock_threads();
    for (struct thread *thread = threads; thread; thread = thread->next)
        first = thread != &self && thread->virtual_tid > *after && thread->waits_on == key ? thread : first;
    if (first) {
        first->waits_on = NULL;
        *after = first->virtual_tid;
        tid = first->tid;
    }
    unlock_threads();
    return tid;
}

int wake(const void *key, bool all)
{
    int woken = 0;

    for (int after = 0, tid; (all || !woken) && (tid = take_waiter(key, &after)); woken++) {
        /* Threads that only wake each other must not keep time from passing. */
        tick(COST_LOCAL);
        TELL("wake", tid);
    }
    return woken;
}

void wake_thread(pthread_t pthread, bool for_good)
{
    int tid = 0;

    lock_threads();
    for (struct thread *thread = threads; thread; thread = thread->next) {
        if (pthread_equal(thread->pthread, pthread)) {
            tid = thread->tid;
            thread->waits_on = for_good ? NULL : thread->waits_on;
        }
    }
    unlock_threads();
    if (tid)
        TELL("wake", tid);
}
