/* A thread's connection to qpsim. It uses bare system calls, which no wrapper sees and no thread is cancelled in. */
#include "qpsim.h"

#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

/* A request begins with its size in words, the thread's time, its flags, and two names. */
enum { SIZE, TIME, FLAGS, OPERATION, CALL = OPERATION + 3, ARGUMENTS = CALL + 4 };
/* An answer begins with its size, and ends with the descriptors that are no longer readable. */
enum { ERROR = 1, DRAINS, RESULTS };
enum { QUICK_READS = 30 };
/* In place of an errno: qpsim wants to know where the thread is. */
#define WHERE UINT64_MAX

__thread struct thread self;
const volatile struct shared *shared;
char program_folder[96];

static struct sockaddr_un qpsim = {.sun_family = AF_UNIX};

bool simulated(void)
{
    return shared && !self.has_ended;
}

static _Noreturn void lost_qpsim(void)
{
    static const char why[] =
        "qpsim: the program has lost its connection to qpsim; did it close a descriptor that is not its own?\n";

    kernel(SYS_write, STDERR_FILENO, why, sizeof why - 1);
    _exit(EXIT_FAILURE);
}

void begin(struct message *m, const char *operation)
{
    m->operation = operation;
    m->size = ARGUMENTS;
    m->next = MESSAGE_WORDS;
}

void put_words(struct message *m, const uint64_t *words, size_t count)
{
    if (count > MESSAGE_WORDS - m->size)
        abort();
    memcpy(m->words + m->size, words, count * sizeof *words);
    m->size += count;
}

void put_bytes(struct message *m, const void *bytes, size_t length)
{
    size_t words = (length + 7) / 8;

    PUT(m, length);
    if (words > MESSAGE_WORDS - m->size)
        abort();
    if (length)
        memcpy(m->words + m->size, bytes, length);
    m->size += words;
}

void put_text(struct message *m, const char *text)
{
    put_bytes(m, text, strnlen(text, 256));
}

uint64_t get(struct message *m)
{
    return m->next < m->size ? m->words[m->next++] : 0;
}

size_t get_bytes(struct message *m, void *into, size_t room)
{
    size_t length = get(m);

    memcpy(into, m->words + m->next, length < room ? length : room);
    m->next += (length + 7) / 8;
    return length < room ? length : room;
}

static void put_name(uint64_t *at, size_t words, const char *name)
{
    memset(at, 0, words * 8);
    memcpy(at, name, strnlen(name, words * 8));
}

static void send_request(int fd, struct message *m)
{
    m->words[SIZE] = m->size;
    m->words[TIME] = self.time;
    m->words[FLAGS] = self.flags;
    put_name(m->words + OPERATION, CALL - OPERATION, m->operation);
    put_name(m->words + CALL, ARGUMENTS - CALL, self.call ? self.call : "");
    if (kernel(SYS_sendto, fd, m->words, m->size * 8, MSG_NOSIGNAL, NULL, 0) != (long)m->size * 8)
        lost_qpsim();
}

static void receive_answer(struct message *m)
{
    for (size_t got = 0, tries = 0; got < 8 || got < m->words[SIZE] * 8; tries++) {
        /* Waking a core that has gone idle costs more than most calls do. */
        if (tries < QUICK_READS)
            kernel(SYS_sched_yield);
        long more = kernel(SYS_recvfrom, self.connection, (char *)m->words + got, sizeof m->words - got,
                           tries < QUICK_READS ? MSG_DONTWAIT : 0, NULL, NULL);

        if (more <= 0 && (more == 0 || (errno != EINTR && errno != EAGAIN)))
            lost_qpsim();
        got += more > 0 ? more : 0;
    }
}

/* Each frame as its file and the address in it. Our own are left out. */
static void put_backtrace(struct message *m)
{
    void *frames[24];
    int count = backtrace(frames, COUNT(frames));
    Dl_info ours, theirs;
    struct link_map *map;

    dladdr(&qpsim, &ours);
    for (int i = 0; i < count; i++) {
        if (dladdr1(frames[i], &theirs, (void **)&map, RTLD_DL_LINKMAP) && theirs.dli_fbase != ours.dli_fbase) {
            put_text(m, map->l_name);
            PUT(m, ID(frames[i]) - map->l_addr);
        }
    }
}

int exchange(struct message *m)
{
    /* A handler must not run while another thread has its turn. */
    uint64_t all = ~(1ULL << (SIGSEGV - 1)), before;
    int saved_errno = errno;

    if (!simulated())
        return ENODEV;
    if (!self.tid)
        join_simulation();
    kernel(SYS_rt_sigprocmask, SIG_BLOCK, &all, &before, sizeof all);
    bool is_wait = !strcmp(m->operation, "wait");
    send_request(self.connection, m);
    self.flags = 0;
    for (receive_answer(m); m->words[ERROR] == WHERE; receive_answer(m)) {
        begin(m, "backtrace");
        put_backtrace(m);
        send_request(self.connection, m);
    }
    m->next = RESULTS;
    m->size = m->words[SIZE] - m->words[DRAINS];
    for (size_t i = m->size; i < m->words[SIZE]; i++) {
        char byte;

        kernel(SYS_recvfrom, (int)m->words[i], &byte, 1, MSG_DONTWAIT, NULL, NULL);
    }
    if (is_wait) {
        /* One more result: the signals that are about to be delivered. */
        kernel(SYS_rt_sigpending, &m->words[m->size], sizeof all);
        m->words[m->size++] &= ~before & ~(1ULL << (NUDGE - 1));
    } else {
        now();
    }
    kernel(SYS_rt_sigprocmask, SIG_SETMASK, &before, NULL, sizeof all);
    errno = saved_errno;
    if (m->words[ERROR])
        polled_in_vain(COST_EXCHANGE);
    return (int)m->words[ERROR];
}

static int connect_to_qpsim(int socket_flags)
{
    int fd = (int)kernel(SYS_socket, AF_UNIX, SOCK_STREAM | socket_flags, 0);

    if (fd >= 0 && kernel(SYS_connect, fd, &qpsim, sizeof qpsim))
        lost_qpsim();
    return fd;
}

uint64_t descriptor_id(int fd)
{
    struct sockaddr_un peer = {0};
    socklen_t length = sizeof peer;
    struct stat status;
    int saved_errno = errno;
    bool ours =
        !kernel(SYS_getpeername, fd, &peer, &length) && !memcmp(&peer, &qpsim, sizeof peer) && !fstat(fd, &status);

    errno = saved_errno;
    return ours ? status.st_ino : 0;
}

int open_descriptor(int socket_flags)
{
    struct message m;
    int fd = simulated() ? connect_to_qpsim(socket_flags) : fail_with(ENODEV);

    if (fd >= 0) {
        begin(&m, "descriptor");
        PUT(&m, descriptor_id(fd), fd);
        send_request(fd, &m);
    }
    return fd;
}

/* Programs count on the numbers that their own descriptors get, so ours goes far from them. */
static int out_of_the_way(int fd)
{
    struct rlimit limit;

    getrlimit(RLIMIT_NOFILE, &limit);
    int high = fcntl(fd, F_DUPFD_CLOEXEC, limit.rlim_cur < 1024 ? (int)limit.rlim_cur / 2 : 768);

    if (high < 0)
        return fd;
    kernel(SYS_close, fd);
    return high;
}

void join_simulation(void)
{
    struct message m;

    self.tid = (int)kernel(SYS_gettid);
    self.pthread = pthread_self();
    self.connection = out_of_the_way(connect_to_qpsim(SOCK_CLOEXEC));
    list_thread();
    ASK(&m, "thread", kernel(SYS_getpid), self.tid, virtual_pid);
    virtual_pid = (int)get(&m);
    self.virtual_tid = (int)get(&m);
}

void leave_simulation(void)
{
    if (self.tid) {
        unlist_thread();
        kernel(SYS_close, self.connection);
    }
    self.has_ended = true;
}

static void after_fork(void)
{
    if (simulated()) {
        forget_other_threads();
        join_simulation();
    }
}

/* A debugger must run while its program stands still, so it stays in the real world. */
static bool is_debugger(const char *path)
{
    static const char *const names[] = {"gdb", "gdbserver", "gdb-multiarch", "lldb", "lldb-server", "strace", "ltrace"};

    for (size_t i = 0; i < COUNT(names); i++) {
        if (!strcmp(basename(path), names[i]))
            return true;
    }
    return false;
}

/* Other libraries read clocks as they start, so the linker puts this first: even before libc sets environ. */
__attribute__((constructor)) static void start(int count, char **words, char **variables)
{
    environ = environ ? environ : variables;
    const char *folder = getenv("QPSIM_PROGRAM");
    char path[sizeof qpsim.sun_path];

    if (!folder || (count && is_debugger(words[0])))
        return;
    (void)snprintf(qpsim.sun_path, sizeof qpsim.sun_path, "%s/socket", folder);
    (void)snprintf(program_folder, sizeof program_folder, "%s", folder);
    (void)snprintf(path, sizeof path, "%s/shared", folder);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    void *page = mmap(NULL, sizeof *shared, PROT_READ, MAP_SHARED, fd, 0);

    if (page == MAP_FAILED)
        lost_qpsim();
    kernel(SYS_close, fd);
    /* As on a terminal: lines show as they come, and a crash loses none. */
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    catch_signals();
    pthread_atfork(NULL, NULL, after_fork);
    shared = page;
    trap_cycle_counter(true);
    join_simulation();
}
