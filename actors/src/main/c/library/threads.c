/* Threads and their locks. Each lock is still libc's own; only the waiting is ours. */
#include "qpsim.h"

#include <limits.h>
#include <semaphore.h>
#include <signal.h>

/* A loop that only takes a lock and looks at a flag must let others run too. */
enum { LOCKS_PER_TICK = 1024 };

struct start {
    void *(*routine)(void *);
    void *argument;
};

static pthread_key_t ending;

/* It asks to be called again, so that it comes after the program's own destructors. */
static void end_thread(void *round)
{
    if (ID(round) < PTHREAD_DESTRUCTOR_ITERATIONS - 1)
        pthread_setspecific(ending, POINTER(ID(round) + 1));
    else
        leave_simulation();
}

__attribute__((constructor)) static void make_key(void)
{
    pthread_key_create(&ending, end_thread);
}

static void *run_thread(void *given)
{
    struct start start = *(struct start *)given;

    if (!self.tid)
        join_simulation();
    trap_cycle_counter(true);
    free(given);
    pthread_setspecific(ending, POINTER(1));
    return start.routine(start.argument);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *), void *argument)
{
    WRAP(pthread_create, thread, attributes, routine, argument);
    struct start *start = malloc(sizeof *start);

    if (!start)
        return EAGAIN;
    *start = (struct start){routine, argument};
    int error = REAL(pthread_create)(thread, attributes, run_thread, start);

    if (error) {
        free(start);
        return error;
    }
    self.flags |= TREE_CHANGED;
    TELL("yield", 0);
    return 0;
}

/* The end of a thread wakes every thread that waits. */
int pthread_timedjoin_np(pthread_t thread, void **result, const struct timespec *until)
{
    WRAP(pthread_timedjoin_np, thread, result, until);
    int error = pthread_equal(thread, pthread_self()) ? EDEADLK : EBUSY;

    while (error == EBUSY && (error = pthread_tryjoin_np(thread, result)) == EBUSY) {
        pthread_testcancel();
        error = wait_until(WAIT_WOKEN, deadline_at(until), true) == ETIMEDOUT ? ETIMEDOUT : EBUSY;
    }
    return error;
}

int pthread_join(pthread_t thread, void **result)
{
    WRAP(pthread_join, thread, result);
    return pthread_timedjoin_np(thread, result, NULL);
}

int pthread_cancel(pthread_t thread)
{
    WRAP(pthread_cancel, thread);
    int error = REAL(pthread_cancel)(thread);

    wake_thread(thread, true);
    return error;
}

int pthread_kill(pthread_t thread, int number)
{
    WRAP(pthread_kill, thread, number);
    int error = REAL(pthread_kill)(thread, number);

    wake_thread(thread, false);
    return error;
}

static void count_lock(void)
{
    static __thread unsigned locks;

    if (++locks % LOCKS_PER_TICK == 0)
        tick(2 * COST_SYSTEM_CALL);
}

/* Repeats an attempt while it gives EBUSY. The thread says what it waits on first, so that no wake-up is lost.
 * Another process may hold the lock, and wakes no one. */
#define ACQUIRE(lock, attempt, until) \
    ({ \
        int result, tries = 0; \
        count_lock(); \
        do { \
            self.waits_on = (const void *)(lock); \
            result = (attempt); \
            self.flags |= result == EBUSY && tries++ ? IN_VAIN : 0; \
        } while (result == EBUSY && wait_until(WAIT_LOCK, deadline_at(until), true) != ETIMEDOUT); \
        self.waits_on = NULL; \
        result == EBUSY ? ETIMEDOUT : result; \
    })

#define RELEASE(name, lock) \
    ({ \
        int result = REAL(name)(lock); \
        wake((const void *)(lock), true); \
        result; \
    })

/* A time that has passed makes it a try that still checks the mutex's owner. */
static int try_mutex(pthread_mutex_t *mutex)
{
    int error = REAL(pthread_mutex_timedlock)(mutex, &(struct timespec){0, 0});

    return error == ETIMEDOUT ? EBUSY : error;
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    WRAP(pthread_mutex_lock, mutex);
    return ACQUIRE(mutex, try_mutex(mutex), NULL);
}

int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *until)
{
    WRAP(pthread_mutex_timedlock, mutex, until);
    return ACQUIRE(mutex, try_mutex(mutex), until);
}

int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *until)
{
    WRAP(pthread_mutex_clocklock, mutex, clock, until);
    return ACQUIRE(mutex, try_mutex(mutex), until);
}

int pthread_mutex_trylock(pthread_mutex_t *mutex)
{
    WRAP(pthread_mutex_trylock, mutex);
    int error = REAL(pthread_mutex_trylock)(mutex);

    if (error)
        polled_in_vain(COST_LOCAL);
    else
        count_lock();
    return error;
}

int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    WRAP(pthread_mutex_unlock, mutex);
    return RELEASE(pthread_mutex_unlock, mutex);
}

int pthread_rwlock_rdlock(pthread_rwlock_t *lock)
{
    WRAP(pthread_rwlock_rdlock, lock);
    return ACQUIRE(lock, pthread_rwlock_tryrdlock(lock), NULL);
}

int pthread_rwlock_wrlock(pthread_rwlock_t *lock)
{
    WRAP(pthread_rwlock_wrlock, lock);
    return ACQUIRE(lock, pthread_rwlock_trywrlock(lock), NULL);
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t *lock, const struct timespec *until)
{
    WRAP(pthread_rwlock_timedrdlock, lock, until);
    return ACQUIRE(lock, pthread_rwlock_tryrdlock(lock), until);
}

int pthread_rwlock_timedwrlock(pthread_rwlock_t *lock, const struct timespec *until)
{
    WRAP(pthread_rwlock_timedwrlock, lock, until);
    return ACQUIRE(lock, pthread_rwlock_trywrlock(lock), until);
}

int pthread_rwlock_clockrdlock(pthread_rwlock_t *lock, clockid_t clock, const struct timespec *until)
{
    WRAP(pthread_rwlock_clockrdlock, lock, clock, until);
    return pthread_rwlock_timedrdlock(lock, until);
}

int pthread_rwlock_clockwrlock(pthread_rwlock_t *lock, clockid_t clock, const struct timespec *until)
{
    WRAP(pthread_rwlock_clockwrlock, lock, clock, until);
    return pthread_rwlock_timedwrlock(lock, until);
}

int pthread_rwlock_unlock(pthread_rwlock_t *lock)
{
    WRAP(pthread_rwlock_unlock, lock);
    return RELEASE(pthread_rwlock_unlock, lock);
}

int pthread_spin_lock(pthread_spinlock_t *lock)
{
    WRAP(pthread_spin_lock, lock);
    return ACQUIRE(lock, pthread_spin_trylock(lock), NULL);
}

int pthread_spin_unlock(pthread_spinlock_t *lock)
{
    WRAP(pthread_spin_unlock, lock);
    return RELEASE(pthread_spin_unlock, lock);
}

static bool is_shared(const pthread_cond_t *condition)
{
    return condition->__data.__wrefs & 1;
}

static int wait_for_condition(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until)
{
    pthread_testcancel();
    self.waits_on = condition;
    int error = pthread_mutex_unlock(mutex);

    if (error) {
        self.waits_on = NULL;
        return error;
    }
    /* POSIX lets it wake for no reason, but Linux does not, and programs count on that. */
    for (bool goes_on = true; goes_on && self.waits_on;)
        goes_on = wait_until(WAIT_WOKEN, deadline_at(until), true) != ETIMEDOUT && !is_shared(condition);
    bool timed_out = self.waits_on && now() >= deadline_at(until);

    error = pthread_mutex_lock(mutex);
    pthread_testcancel();
    return !error && timed_out ? ETIMEDOUT : error;
}

/* Without its version, dlsym may find the condition variables of before 2003. */
#define WRAP_CONDITION(name, ...) \
    if (!simulated()) \
        return ((__typeof__(&(name)))dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.2"))(__VA_ARGS__); \
    ENTER

int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
    WRAP_CONDITION(pthread_cond_wait, condition, mutex);
    return wait_for_condition(condition, mutex, NULL);
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until)
{
    WRAP_CONDITION(pthread_cond_timedwait, condition, mutex, until);
    return wait_for_condition(condition, mutex, until);
}

int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                           const struct timespec *until)
{
    WRAP(pthread_cond_clockwait, condition, mutex, clock, until);
    return wait_for_condition(condition, mutex, until);
}

/* We cannot see the waiters of other processes. A change has every thread look again, and these may wake for no reason.
 */
static int signal_condition(pthread_cond_t *condition, bool all)
{
    wake(condition, all);
    if (is_shared(condition))
        after_change();
    return 0;
}

int pthread_cond_signal(pthread_cond_t *condition)
{
    WRAP_CONDITION(pthread_cond_signal, condition);
    return signal_condition(condition, false);
}

int pthread_cond_broadcast(pthread_cond_t *condition)
{
    WRAP_CONDITION(pthread_cond_broadcast, condition);
    return signal_condition(condition, true);
}

/* Another process may post it, so it is looked at again as often as a descriptor. */
static int wait_for_semaphore(sem_t *semaphore, const struct timespec *until)
{
    int error = 0;

    for (bool again = false; !error; again = true) {
        pthread_testcancel();
        self.waits_on = semaphore;
        if (!sem_trywait(semaphore))
            break;
        self.flags |= again ? IN_VAIN : 0;
        error = wait_until(WAIT_ANY_DESCRIPTOR, deadline_at(until), !until);
    }
    self.waits_on = NULL;
    return fail_with(error);
}

int sem_wait(sem_t *semaphore)
{
    WRAP(sem_wait, semaphore);
    return wait_for_semaphore(semaphore, NULL);
}

int sem_timedwait(sem_t *semaphore, const struct timespec *until)
{
    WRAP(sem_timedwait, semaphore, until);
    return wait_for_semaphore(semaphore, until);
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *until)
{
    WRAP(sem_clockwait, semaphore, clock, until);
    return wait_for_semaphore(semaphore, until);
}

int sem_post(sem_t *semaphore)
{
    WRAP(sem_post, semaphore);
    return RELEASE(sem_post, semaphore);
}

/* The threads that it lets go would run at once, so each waits for its turn. */
int pthread_barrier_wait(pthread_barrier_t *barrier)
{
    WRAP(pthread_barrier_wait, barrier);
    int result = REAL(pthread_barrier_wait)(barrier);

    TELL("yield", 0);
    return result;
}
