/*
 * The parent of one program: supervisor FOLDER PRELOAD FILE WORD...
 *
 * It shuts the program off from real networks, sends signals for qpsim, and tells it how the program ended. When qpsim
 * closes the connection, or dies, it kills every process below itself and removes the folder.
 */

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 127, X32_SYSTEM_CALL = 0x40000000 };

static bool write_to(const char *path, const char *format, unsigned id)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    bool written = fd >= 0 && dprintf(fd, format, id, id) > 0;

    close(fd);
    return written;
}

static bool enter_user_and_network_namespaces(void)
{
    unsigned user = geteuid(), group = getegid();

    return !unshare(CLONE_NEWUSER | CLONE_NEWNET) && write_to("/proc/self/setgroups", "deny", 0) &&
           write_to("/proc/self/uid_map", "%u %u 1", user) && write_to("/proc/self/gid_map", "%u %u 1", group);
}

/* Some systems give a user namespace and then refuse its ids, and there is no way back; so a child tries first. */
static void enter_empty_network(void)
{
    int status = 1;

    if (!unshare(CLONE_NEWNET))
        return;
    pid_t scout = fork();

    if (!scout)
        _exit(!enter_user_and_network_namespaces());
    if (waitpid(scout, &status, 0) == scout && !status)
        enter_user_and_network_namespaces();
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF(test, value, then, otherwise) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, then, otherwise)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)

/* Whatever gets past the wrappers, with or without a namespace, can make only local sockets. */
static bool refuse_network_sockets(void)
{
    struct sock_filter rules[] = {
        LOAD(arch),
        IF(BPF_JEQ, AUDIT_ARCH_X86_64, 0, 9),
        LOAD(nr),
        IF(BPF_JGE, X32_SYSTEM_CALL, 7, 0),
        IF(BPF_JEQ, SYS_io_uring_setup, 6, 0),
        IF(BPF_JEQ, SYS_socket, 0, 4),
        LOAD(args[0]),
        IF(BPF_JEQ, AF_UNIX, 2, 0),
        IF(BPF_JEQ, AF_NETLINK, 1, 0),
        RETURN(SECCOMP_RET_ERRNO | EAFNOSUPPORT),
        RETURN(SECCOMP_RET_ALLOW),
        RETURN(SECCOMP_RET_ERRNO | ENOSYS),
    };
    struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};

    return !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

static _Noreturn void run(const char *preload, const char *file, char **words)
{
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    enter_empty_network();
    if (!refuse_network_sockets()) {
        perror("qpsim: cannot shut the program off from the network with seccomp");
        _exit(CANNOT_RUN);
    }
    /* The same addresses in every run, and no core file. */
    personality(ADDR_NO_RANDOMIZE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setenv("LD_PRELOAD", preload, 1);
    execvp(file, words);
    perror(file);
    _exit(CANNOT_RUN);
}

/* The children of each become ours as it dies. */
static void kill_all(void)
{
    do {
        FILE *children = fopen("/proc/thread-self/children", "re");
        char *word = NULL;
        size_t room = 0;

        while (children && getdelim(&word, &room, ' ', children) > 0)
            kill((pid_t)strtol(word, NULL, 10), SIGKILL);
        free(word);
        if (children)
            (void)fclose(children);
    } while (waitpid(-1, NULL, __WALL) > 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    (void)remove(path);
    return 0;
}

/* In the form of a thread's requests. */
static void tell(int qpsim, const char *operation, uint64_t argument)
{
    struct {
        uint64_t size, time, flags;
        char operation[24], call[32];
        uint64_t argument;
    } request = {.size = sizeof request / 8, .argument = argument};

    (void)snprintf(request.operation, sizeof request.operation, "%s", operation);
    send(qpsim, &request, sizeof request, MSG_NOSIGNAL);
}

struct order {
    uint64_t pid, tid, signal, is_of_a_timer;
    void *value;
};

static void send_signal(const struct order *order)
{
    siginfo_t info = {.si_signo = (int)order->signal, .si_code = SI_TIMER, .si_ptr = order->value};

    if (!order->is_of_a_timer)
        syscall(SYS_tgkill, order->pid, order->tid, order->signal);
    else if (order->tid)
        syscall(SYS_rt_tgsigqueueinfo, order->pid, order->tid, order->signal, &info);
    else
        syscall(SYS_rt_sigqueueinfo, order->pid, order->signal, &info);
}

static void serve(int qpsim, int ended, pid_t program)
{
    struct pollfd both[] = {{.fd = qpsim, .events = POLLIN}, {.fd = ended, .events = POLLIN}};
    struct signalfd_siginfo info;
    struct order order;
    int status;

    while (poll(both, 2, -1) > 0) {
        if (both[1].revents && read(ended, &info, sizeof info) > 0) {
            for (pid_t child; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
                if (child == program)
                    tell(qpsim, "ended", status);
            }
        }
        if (both[0].revents) {
            if (recv(qpsim, &order, sizeof order, MSG_WAITALL) != sizeof order)
                return;
            send_signal(&order);
        }
    }
}

int main(int count, char **words)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    sigset_t all, child_ended;

    if (count < 5)
        return CANNOT_RUN;
    /* Ctrl-C reaches us too, and we must outlive it. */
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    /* A program that nobody types to must not die of a Ctrl-C that is meant for qpsim, which would blame it. */
    if (getenv("QPSIM_DETACH"))
        setsid();
    unsetenv("QPSIM_DETACH");
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    (void)snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", words[1]);
    int qpsim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (!connect(qpsim, (struct sockaddr *)&address, sizeof address)) {
        tell(qpsim, "supervisor", 0);
        pid_t program = fork();

        if (!program)
            run(words[2], words[3], words + 4);
        if (program > 0)
            serve(qpsim, signalfd(-1, &child_ended, SFD_CLOEXEC), program);
        kill_all();
    }
    nftw(words[1], remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    return 0;
}
