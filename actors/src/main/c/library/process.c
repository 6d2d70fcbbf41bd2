/* Starting and signalling processes. */
#include "qpsim.h"

#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void after_change(void)
{
    int saved_errno = errno;

    self.flags |= TREE_CHANGED;
    TELL("yield", 0);
    errno = saved_errno;
}

int kill(pid_t pid, int number)
{
    WRAP(kill, pid, number);
    int result = REAL(kill)(real_id(pid), number);

    if (number)
        after_change();
    else
        polled_in_vain(COST_EXCHANGE);
    return result;
}

pid_t fork(void)
{
    WRAP(fork);
    pid_t child = REAL(fork)();

    if (child > 0)
        after_change();
    return virtual_id(child);
}

/* The child of a real vfork would share its parent's connection. */
pid_t vfork(void)
{
    return fork();
}

/* The trap would outlive exec, and kill the new program before it could handle it. */
#define UNTRAPPED(call) \
    ({ \
        trap_cycle_counter(false); \
        __typeof__(call) result = (call); \
        trap_cycle_counter(true); \
        result; \
    })
#define SPAWN(call) \
    ({ \
        __typeof__(call) spawned = UNTRAPPED(call); \
        after_change(); \
        spawned; \
    })

static int with_virtual_id(pid_t *pid, int error)
{
    if (pid && !error)
        *pid = virtual_id(*pid);
    return error;
}

int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const words[], char *const variables[])
{
    WRAP(posix_spawn, pid, path, actions, attributes, words, variables);
    return with_virtual_id(pid, SPAWN(REAL(posix_spawn)(pid, path, actions, attributes, words, variables)));
}

int posix_spawnp(pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const words[], char *const variables[])
{
    WRAP(posix_spawnp, pid, file, actions, attributes, words, variables);
    return with_virtual_id(pid, SPAWN(REAL(posix_spawnp)(pid, file, actions, attributes, words, variables)));
}

int system(const char *command)
{
    WRAP(system, command);
    return SPAWN(REAL(system)(command));
}

FILE *popen(const char *command, const char *mode)
{
    WRAP(popen, command, mode);
    return SPAWN(REAL(popen)(command, mode));
}

int execve(const char *path, char *const words[], char *const variables[])
{
    return UNTRAPPED(REAL(execve)(path, words, variables));
}

int fexecve(int fd, char *const words[], char *const variables[])
{
    return UNTRAPPED(REAL(fexecve)(fd, words, variables));
}

int execvpe(const char *file, char *const words[], char *const variables[])
{
    return UNTRAPPED(REAL(execvpe)(file, words, variables));
}

int execv(const char *path, char *const words[])
{
    return execve(path, words, environ);
}

int execvp(const char *file, char *const words[])
{
    return execvpe(file, words, environ);
}

enum { MOST_WORDS = 1024 };

static int exec_list(__typeof__(&execve) exec, const char *name, const char *first, va_list rest, bool has_variables)
{
    char *words[MOST_WORDS] = {(char *)first};

    for (size_t i = 1; words[i - 1]; i++) {
        if (i == MOST_WORDS)
            return fail_with(E2BIG);
        words[i] = va_arg(rest, char *);
    }
    return exec(name, words, has_variables ? va_arg(rest, char **) : environ);
}

#define EXEC_LIST(exec, name, first, has_variables) \
    ({ \
        va_list rest; \
        va_start(rest, first); \
        int failed = exec_list(exec, name, first, rest, has_variables); \
        va_end(rest); \
        failed; \
    })

int execl(const char *path, const char *first, ...)
{
    return EXEC_LIST(execve, path, first, false);
}

int execle(const char *path, const char *first, ...)
{
    return EXEC_LIST(execve, path, first, true);
}

int execlp(const char *file, const char *first, ...)
{
    return EXEC_LIST(execvpe, file, first, false);
}
