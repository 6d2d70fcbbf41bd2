/*
 * The part of qpsim that lives inside a program. It holds no protocol logic: each call is a message to qpsim, which
 * lets one thread run at a time and answers in virtual time. docs/architecture.md tells the whole.
 */
#ifndef QPSIM_H
#define QPSIM_H

#include <dlfcn.h>
#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>

#pragma GCC visibility push(hidden)

/* The function of libc that ours stands in front of. */
#define REAL(name) \
    ({ \
        static __typeof__(&(name)) real; \
        if (!real) \
            real = (__typeof__(&(name)))dlsym(RTLD_NEXT, #name); \
        real; \
    })

/* A bare system call. */
#define kernel(...) REAL(syscall)(__VA_ARGS__)
long syscall(long number, ...) __attribute__((visibility("default")));

/* A second name of a function, such as those that end in 64. */
#define ALSO(name, same) __asm__(".globl " #name "\n.type " #name ", @function\n.set " #name ", " #same)

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Whether this thread's calls go to qpsim. Those of a debugger do not. */
bool simulated(void);

/* Begins a wrapper of libc. */
#define WRAP(name, ...) \
    if (!simulated()) \
        return REAL(name)(__VA_ARGS__); \
    ENTER

/* Begins any call of the program's. Messages name the outermost. */
#define ENTER ENTER_AS(__func__)
#define ENTER_AS(name) const char *outer_call __attribute__((cleanup(leave), unused)) = enter(name)

struct thread {
    struct thread *next;
    pthread_t pthread;
    int tid;
    /* They rise in the order in which threads are made. 0 until its first turn. */
    int virtual_tid;
    int connection;
    bool has_ended;
    const char *call;
    /* The lock or counter that it waits for. Whoever wakes it clears this. */
    const void *_Atomic waits_on;
    /* What its clocks show. It may run a little ahead of qpsim's time, or catch up with a wait that is over. */
    uint64_t time;
    uint64_t granted;
    /* Since it last got anywhere. */
    uint64_t ticks;
    uint64_t naps;
    uint64_t ticking_since;
    unsigned idles;
    bool has_polled, has_read_clock;
    uint64_t flags;
};

extern __thread struct thread self __attribute__((tls_model("initial-exec")));

static inline const char *enter(const char *name)
{
    const char *outer = self.call;
    self.call = outer ? outer : name;
    return outer;
}

static inline void leave(const char **outer)
{
    self.call = *outer;
}

/* What qpsim shows every process, without being asked. */
struct shared {
    uint64_t now;
    /* While this stands still, a CQ that was empty still is. */
    uint64_t completions;
    /* A thread that has run for long without a call is to yield, whether or not it spins. */
    uint64_t must_yield;
    /* The id of qpsim's own process. */
    uint64_t simulator;
};

extern const volatile struct shared *shared;
/* Where qpsim keeps this program's files. */
extern char program_folder[];

/* message.c */

enum { MESSAGE_WORDS = 1024 };

enum request_flags {
    /* It has started or signalled a thread or a process, which qpsim must wait for. */
    TREE_CHANGED = 1,
    /* It has done nothing since it last waited, but look again. */
    IN_VAIN = 2,
    /* It waits for its standard input, which may be a person. */
    READS_INPUT = 4,
};

struct message {
    const char *operation;
    size_t size;
    size_t next;
    uint64_t words[MESSAGE_WORDS];
};

void begin(struct message *m, const char *operation);
void put_words(struct message *m, const uint64_t *words, size_t count);
void put_bytes(struct message *m, const void *bytes, size_t length);
void put_text(struct message *m, const char *text);
/* Sends the request, and leaves the answer in its place. Returns 0 or an errno. */
int exchange(struct message *m);
uint64_t get(struct message *m);
/* Returns how many bytes there were. */
size_t get_bytes(struct message *m, void *into, size_t room);

#define PUT(m, ...) \
    ({ \
        const uint64_t put_list[] = {__VA_ARGS__}; \
        put_words(m, put_list, COUNT(put_list)); \
    })
#define ASK(m, operation, ...) (begin(m, operation), PUT(m, __VA_ARGS__), exchange(m))
#define TELL(operation, ...) \
    ({ \
        struct message told; \
        ASK(&told, operation, __VA_ARGS__); \
    })
/* qpsim knows each object by its address. */
#define ID(pointer) ((uint64_t)(uintptr_t)(pointer))
#define POINTER(id) ((void *)(uintptr_t)(id))

/* A socket to qpsim, which makes it readable. It is a real descriptor, so any call of the system's can wait on it. */
int open_descriptor(int socket_flags);
/* 0 unless it is one of those. */
uint64_t descriptor_id(int fd);

/* Gives the thread its connection, and waits for its first turn. */
void join_simulation(void);
void leave_simulation(void);
void forget_other_threads(void);
/* The lowest descriptor from this one on that is a thread's connection, or -1. */
int next_connection(unsigned first);

/* waits.c */

#define FOR_EVER ((uint64_t)INT64_MAX)

/* What may end a wait early. The order is that of Wait.Kind in Java. */
enum wait_kind {
    WAIT_WOKEN,
    WAIT_OUR_DESCRIPTOR,
    WAIT_ANY_DESCRIPTOR,
    WAIT_READING_CLOCK,
    WAIT_POLLING,
    WAIT_SPINNING,
    WAIT_ACKNOWLEDGEMENT,
    WAIT_LOCK
};

/* How much a fruitless call counts towards longer ticks: about as much as it costs in real time. */
enum { COST_LOCAL = 1, COST_SYSTEM_CALL = 32, COST_TRAP = 128, COST_EXCHANGE = 256 };

/* The thread's virtual time. */
uint64_t now(void);
/* Lets a little time pass, and more as it repeats. */
void tick(unsigned cost);
void polled_in_vain(unsigned cost);
/* A poll in vain. If it waits, and returns true, the message holds the answer to a new poll; that saves an exchange. */
bool look_at_empty_cq(struct message *m, const void *cq, int room);
/* Waits until something may have changed the process's memory. */
void spin(bool surely);
void progress(void);
/* Returns 0 if the caller is to look again; or ETIMEDOUT; or EINTR, if a handler ran and did not ask for a restart. */
int wait_until(enum wait_kind kind, uint64_t deadline, bool restarts);
/* By SO_RCVTIMEO or SO_SNDTIMEO. */
uint64_t socket_deadline(int fd, int option);
/* Waits until the descriptor can be read. Returns 0 or an errno, which is EAGAIN if it does not block. */
int await_readable(int fd, bool may_block);
/* Waits for another thread to acknowledge events, as destroying their object does. */
void await_acknowledgements(const uint32_t *count, uint32_t wanted);
/* Returns how many threads it has woken. */
int wake(const void *key, bool all);
/* It looks again, or with `for_good` waits no longer. */
void wake_thread(pthread_t thread, bool for_good);
void list_thread(void);
void unlist_thread(void);

/* transfers.c */

/* The order is that of Sockets.ErrorUse in Java. */
enum error_use { ERROR_PEEK, ERROR_TAKE, ERROR_FOR_READ };

/* Why a TCP connection has failed, or 0. As on Linux, it is given once. */
int socket_error(int fd, enum error_use use);
/* Turns the end of the file into that error, if there is one. */
ssize_t after_read(int fd, ssize_t got);

/* clocks.c */

uint64_t nanos_of(const struct timespec *time);
struct timespec timespec_of(uint64_t nanos);
struct timeval timeval_of(uint64_t nanos);
uint64_t deadline_after(const struct timespec *duration);
uint64_t deadline_at(const struct timespec *time);
uint64_t read_clock(unsigned cost);

/* signals.c */

/* qpsim sends it to a thread that has made no call for a while. Debuggers pass it on in silence. */
#define NUDGE SIGURG

void catch_signals(void);
/* Makes this thread's reads of the cycle counter trap, or not. */
void trap_cycle_counter(bool on);

/* process.c */

/* It has started or signalled a process, and qpsim is to see what comes of that. */
void after_change(void);

/* ids.c */

/* Above any real one. */
enum { FIRST_VIRTUAL_ID = 5000000 };

extern pid_t virtual_pid;
pid_t real_id(pid_t id);
pid_t virtual_id(pid_t id);

/* random.c */

int open_random(int flags);
/* A read has given this much. If it was of our /dev/urandom, which has no end, this gives the rest. */
ssize_t go_on_if_random(int fd, char *into, size_t room, ssize_t got);

/* timers.c. False unless it is a timer's descriptor, and has expired. */
bool read_if_timer(int fd, void *into, size_t room);

/* objects.c */

/* Zeros. It ends the program if there is no memory. */
void *new_object(size_t size);
/* Keeps the memory for a good while, so that a use after this still reaches qpsim, which names it. */
void retire(void *object);

/* names.c */

/* The address in the upper half and the port in the lower, as qpsim takes them. Returns 0 or an errno. */
int pack_address(const struct sockaddr *address, uint64_t *packed);
/* Returns its length. */
socklen_t unpack_address(uint64_t packed, bool as_ipv6, struct sockaddr_storage *into);
/* The empty name is this host's. */
bool look_up(const char *name, struct in_addr *address);

/* unsupported.c */

/* Says so on standard error. Returns EOPNOTSUPP, and sets errno. */
int unsupported(const char *what);

/* For the calls that return -1. */
static inline int fail_with(int error)
{
    if (!error)
        return 0;
    errno = error;
    return -1;
}

#pragma GCC visibility pop

#endif
