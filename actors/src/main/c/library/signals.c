/* The signals that we need for ourselves: to report a crash, to read the cycle counter, and to find a spin on memory.
 */
#include "qpsim.h"

#include <elf.h>
#include <signal.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    TRAP_FLAG = 0x100,
    MOST_STEPS = 256,
    /* One turn of a loop that counts in memory may look like the last; four do not, for their flags differ. */
    SAME_TURNS = 4,
    /* The red zone, and as much above the stack pointer. */
    STACK_COMPARED = 256,
};

static const int ours[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, NUDGE};
/* What the program takes to be installed for those. */
static struct sigaction programs[NSIG];
static bool is_traced;

struct state {
    greg_t registers[REG_EFL + 1];
    char stack[STACK_COMPARED];
};

static __thread struct {
    unsigned steps_left, turns;
    struct state first;
} stepping __attribute__((tls_model("initial-exec")));

static bool is_ours(int number)
{
    for (size_t i = 0; i < COUNT(ours); i++) {
        if (ours[i] == number)
            return true;
    }
    return false;
}

__attribute__((no_sanitize("address"))) static void take_state(struct state *state, const greg_t *registers)
{
    const volatile char *stack = (const char *)POINTER(registers[REG_RSP]) - STACK_COMPARED / 2;

    memcpy(state->registers, registers, sizeof state->registers);
    for (size_t i = 0; i < STACK_COMPARED; i++)
        state->stack[i] = stack[i];
}

/* A system call may block the trap, and pushf would show it. */
static void step_on(greg_t *registers)
{
    const uint8_t *next = POINTER(registers[REG_RIP]);
    bool goes_on = stepping.steps_left && !self.call && next[0] != 0x9C && !(next[0] == 0x0F && next[1] == 0x05);

    stepping.steps_left = goes_on ? stepping.steps_left : 0;
    registers[REG_EFL] = goes_on ? registers[REG_EFL] | TRAP_FLAG : registers[REG_EFL] & ~TRAP_FLAG;
}

/* A thread whose state comes round unchanged can only be waiting for someone else to change memory. */
static void on_step(greg_t *registers)
{
    struct state state;

    take_state(&state, registers);
    if (stepping.steps_left-- == MOST_STEPS) {
        stepping.first = state;
        stepping.turns = 0;
    } else if (registers[REG_RIP] == stepping.first.registers[REG_RIP]) {
        if (memcmp(&state, &stepping.first, sizeof state) != 0) {
            stepping.steps_left = 0;
        } else if (++stepping.turns == SAME_TURNS) {
            const char *outer = enter("a spin on memory");

            stepping.steps_left = 0;
            spin(true);
            leave(&outer);
        }
    }
    step_on(registers);
}

static void on_nudge(greg_t *registers)
{
    if (self.call || stepping.steps_left)
        return;
    if (shared->must_yield || is_traced) {
        /* A debugger would take the steps for its own. */
        const char *outer = enter("a loop that makes no call");

        spin(false);
        leave(&outer);
    } else {
        stepping.steps_left = MOST_STEPS;
        step_on(registers);
    }
}

static bool is_in_the_vdso(const uint8_t *code)
{
    const uint8_t *start = POINTER(getauxval(AT_SYSINFO_EHDR));

    /* Its section headers follow its code. */
    return start && code >= start && code < start + ((const Elf64_Ehdr *)start)->e_shoff;
}

/* rdtsc and rdtscp. The counter runs at 1 GHz. */
static bool emulate_cycle_counter(greg_t *registers)
{
    const uint8_t *next = POINTER(registers[REG_RIP]);
    bool plain = next[0] == 0x0F && next[1] == 0x31;

    if (!plain && !(next[0] == 0x0F && next[1] == 0x01 && next[2] == 0xF9))
        return false;
    const char *outer = enter("rdtsc");
    /* A sanitizer reads Linux's own clock. That reads the counter again if a real tick came between, so it must be
     * free. */
    uint64_t cycles = simulated() && !is_in_the_vdso(next) ? read_clock(COST_TRAP) : self.time;

    leave(&outer);
    registers[REG_RAX] = (uint32_t)cycles;
    registers[REG_RDX] = (greg_t)(cycles >> 32);
    registers[REG_RCX] = plain ? registers[REG_RCX] : 0;
    registers[REG_RIP] += plain ? 2 : 3;
    return true;
}

static void pass_on(int number, siginfo_t *info, void *context)
{
    struct sigaction theirs = programs[number];

    if (theirs.sa_handler != SIG_DFL && theirs.sa_handler != SIG_IGN) {
        programs[number].sa_handler = theirs.sa_flags & SA_RESETHAND ? SIG_DFL : theirs.sa_handler;
        if (theirs.sa_flags & SA_SIGINFO)
            theirs.sa_sigaction(number, info, context);
        else
            theirs.sa_handler(number);
    } else if (number != NUDGE && (theirs.sa_handler == SIG_DFL || info->si_code > 0)) {
        TELL("crash", info->si_code > 0 && (number == SIGSEGV || number == SIGBUS), ID(info->si_addr));
        REAL(sigaction)(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        kernel(SYS_tgkill, kernel(SYS_getpid), kernel(SYS_gettid), number);
    }
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    int saved_errno = errno;

    if (number == SIGTRAP && stepping.steps_left) {
        on_step(registers);
    } else if (number == NUDGE && info->si_code == SI_TKILL) {
        if (simulated())
            on_nudge(registers);
    } else if (number == SIGSEGV && info->si_code == SI_KERNEL && emulate_cycle_counter(registers)) {
        stepping.steps_left = 0;
        step_on(registers);
    } else {
        pass_on(number, info, context);
    }
    errno = saved_errno;
}

static void install(int number)
{
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags =
                                   SA_SIGINFO | SA_RESTART | SA_NODEFER | (programs[number].sa_flags & SA_ONSTACK)};

    sigaddset(&action.sa_mask, NUDGE);
    REAL(sigaction)(number, &action, NULL);
}

/* A trap that is blocked kills. */
static void never_block_ours(sigset_t *set)
{
    sigdelset(set, SIGSEGV);
    sigdelset(set, SIGTRAP);
    sigdelset(set, NUDGE);
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    if (!shared)
        return REAL(sigaction)(number, action, old);
    struct sigaction given = action ? *action : (struct sigaction){0};

    never_block_ours(&given.sa_mask);
    if (!is_ours(number))
        return REAL(sigaction)(number, action ? &given : NULL, old);
    if (old)
        *old = programs[number];
    if (action) {
        programs[number] = given;
        install(number);
    }
    return 0;
}

sighandler_t signal(int number, sighandler_t handler)
{
    struct sigaction old;

    if (!shared || !is_ours(number))
        return REAL(signal)(number, handler);
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, &old);
    return old.sa_handler;
}

int pthread_sigmask(int how, const sigset_t *set, sigset_t *old)
{
    sigset_t given;

    if (!shared || !set || how == SIG_UNBLOCK)
        return REAL(pthread_sigmask)(how, set, old);
    given = *set;
    never_block_ours(&given);
    return REAL(pthread_sigmask)(how, &given, old);
}

int sigprocmask(int how, const sigset_t *set, sigset_t *old)
{
    return fail_with(pthread_sigmask(how, set, old));
}

void trap_cycle_counter(bool on)
{
    if (shared && !is_traced)
        prctl(PR_SET_TSC, on ? PR_TSC_SIGSEGV : PR_TSC_ENABLE);
}

static bool has_tracer(void)
{
    FILE *status = fopen("/proc/self/status", "re");
    char line[256];
    bool traced = false;

    while (status && fgets(line, sizeof line, status))
        traced |= !strncmp(line, "TracerPid:\t", 11) && line[11] != '0';
    if (status)
        (void)fclose(status);
    return traced;
}

void catch_signals(void)
{

    is_traced = has_tracer();
    for (size_t i = 0; i < COUNT(ours); i++) {
        REAL(sigaction)(ours[i], NULL, &programs[ours[i]]);
        install(ours[i]);
    }
}
