/* The ids of processes and threads come from the seed, since programs seed their own random numbers with them. */
#include "qpsim.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t virtual_pid;

/* A negative id names a group. */
static pid_t ask_for_id(const char *operation, pid_t id)
{
    struct message m;

    ASK(&m, operation, abs(id));
    return id < 0 ? -(pid_t)get(&m) : (pid_t)get(&m);
}

pid_t real_id(pid_t id)
{
    if (id == virtual_pid && id)
        return (pid_t)kernel(SYS_getpid);
    return abs(id) < FIRST_VIRTUAL_ID ? id : ask_for_id("real_id", id);
}

pid_t virtual_id(pid_t id)
{
    return id <= 0 ? id : ask_for_id("virtual_id", id);
}

pid_t getpid(void)
{
    return shared ? virtual_pid : REAL(getpid)();
}

pid_t gettid(void)
{
    return shared && self.virtual_tid ? self.virtual_tid : (pid_t)kernel(SYS_gettid);
}

pid_t getppid(void)
{
    WRAP(getppid);
    return virtual_id(REAL(getppid)());
}

pid_t getpgid(pid_t pid)
{
    WRAP(getpgid, pid);
    return virtual_id(REAL(getpgid)(real_id(pid)));
}

pid_t getpgrp(void)
{
    return getpgid(0);
}

int setpgid(pid_t pid, pid_t group)
{
    WRAP(setpgid, pid, group);
    return REAL(setpgid)(real_id(pid), real_id(group));
}

int killpg(pid_t group, int number)
{
    return kill(-group, number);
}

pid_t wait4(pid_t pid, int *status, int options, struct rusage *usage)
{
    WRAP(wait4, pid, status, options, usage);
    pid_t child = REAL(wait4)(real_id(pid), status, options, usage);

    if (!child)
        polled_in_vain(COST_SYSTEM_CALL);
    return virtual_id(child);
}

pid_t wait3(int *status, int options, struct rusage *usage)
{
    return wait4(-1, status, options, usage);
}

pid_t waitpid(pid_t pid, int *status, int options)
{
    return wait4(pid, status, options, NULL);
}

pid_t wait(int *status)
{
    return wait4(-1, status, 0, NULL);
}

int waitid(idtype_t type, id_t id, siginfo_t *info, int options)
{
    WRAP(waitid, type, id, info, options);
    int result = REAL(waitid)(type, type == P_PID || type == P_PGID ? (id_t)real_id((pid_t)id) : id, info, options);

    if (!result && info)
        info->si_pid = virtual_id(info->si_pid);
    return result;
}

int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *cpus)
{
    WRAP(sched_getaffinity, pid, size, cpus);
    return REAL(sched_getaffinity)(real_id(pid), size, cpus);
}

int sched_setaffinity(pid_t pid, size_t size, const cpu_set_t *cpus)
{
    WRAP(sched_setaffinity, pid, size, cpus);
    return REAL(sched_setaffinity)(real_id(pid), size, cpus);
}

int fcntl(int fd, int command, ...)
{
    va_list rest;

    va_start(rest, command);
    void *argument = va_arg(rest, void *);

    va_end(rest);
    if (!simulated() || (command != F_SETOWN && command != F_SETOWN_EX))
        return REAL(fcntl)(fd, command, argument);
    ENTER;
    if (command == F_SETOWN)
        return REAL(fcntl)(fd, command, real_id((pid_t)ID(argument)));
    struct f_owner_ex owner = *(struct f_owner_ex *)argument;

    owner.pid = real_id(owner.pid);
    return REAL(fcntl)(fd, command, &owner);
}

ALSO(fcntl64, fcntl);
