/* The threads of C11. libc's own go to its pthreads by a way that we do not see. */
#include "qpsim.h"

#include <sched.h>
#include <threads.h>

static int result_of(int error)
{
    if (error == ETIMEDOUT || error == EBUSY)
        return error == EBUSY ? thrd_busy : thrd_timedout;
    return error ? thrd_error : thrd_success;
}

/* As in libc, the int comes back in the register of the pointer. */
int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument)
{
    ENTER;
    return result_of(pthread_create(thread, NULL, (void *(*)(void *))(void (*)(void))routine, argument));
}

int thrd_join(thrd_t thread, int *result)
{
    ENTER;
    void *given = NULL;
    int error = pthread_join(thread, &given);

    if (result)
        *result = (int)ID(given);
    return result_of(error);
}

int thrd_sleep(const struct timespec *duration, struct timespec *left)
{
    ENTER;
    return nanosleep(duration, left);
}

void thrd_yield(void)
{
    ENTER;
    sched_yield();
}

#define SAME(declaration, call) \
    int declaration \
    { \
        ENTER; \
        return result_of(call); \
    }

SAME(mtx_lock(mtx_t *mutex), pthread_mutex_lock((void *)mutex))
SAME(mtx_trylock(mtx_t *mutex), pthread_mutex_trylock((void *)mutex))
SAME(mtx_timedlock(mtx_t *mutex, const struct timespec *until), pthread_mutex_timedlock((void *)mutex, until))
SAME(mtx_unlock(mtx_t *mutex), pthread_mutex_unlock((void *)mutex))
SAME(cnd_signal(cnd_t *condition), pthread_cond_signal((void *)condition))
SAME(cnd_broadcast(cnd_t *condition), pthread_cond_broadcast((void *)condition))
SAME(cnd_wait(cnd_t *condition, mtx_t *mutex), pthread_cond_wait((void *)condition, (void *)mutex))
SAME(cnd_timedwait(cnd_t *condition, mtx_t *mutex, const struct timespec *until),
     pthread_cond_timedwait((void *)condition, (void *)mutex, until))
