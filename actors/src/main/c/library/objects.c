/* The memory of the structures that the program is given. */
#include "verbs.h"

enum { RETIRED_KEPT = 1 << 16, DESTROY_NANOS = 1000 };

struct unacknowledged unacknowledged;
static bool has_objects;

static void forget_the_parents_events(void)
{
    unacknowledged = (struct unacknowledged){0};
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_the_parents_events);
}

/* What the program needs is unloaded after it, so its own destructors have run. */
__attribute__((destructor)) static void tell_of_exit(void)
{
    ENTER_AS("exit");
    if (has_objects)
        TELL("exit", unacknowledged.completions, unacknowledged.connections, unacknowledged.asyncs);
}

void *new_object(size_t size)
{
    void *object = calloc(1, size);

    if (!object)
        abort();
    has_objects = true;
    return object;
}

void retire(void *object)
{
    static void *retired[RETIRED_KEPT];
    static atomic_uint count;
    void **oldest = &retired[count++ % RETIRED_KEPT];

    free(*oldest);
    *oldest = object;
}

void *made(void *object, int error)
{
    if (!error)
        return object;
    free(object);
    errno = error;
    return NULL;
}

int destroy(const char *operation, void *object)
{
    /* Programs count on this being slow beside another thread's few instructions, as a system call is. */
    self.time = now() + DESTROY_NANOS;
    int error = TELL(operation, ID(object));

    if (!error)
        retire(object);
    return with_errno(error);
}

int take_event(struct message *m, const char *operation, void *source, int fd, void *spare)
{
    int error;

    do {
        /* If another thread closes the descriptor meanwhile, the wait goes on, as it does in the kernel. */
        error = await_readable(fd, true);
        if (error)
            return error;
        error = ASK(m, operation, ID(source), ID(spare));
    } while (error == EAGAIN);
    progress();
    return error;
}
