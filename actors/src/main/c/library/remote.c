/* What our ssh calls. It is a program of its own, and finds this by its name. */
#include "qpsim.h"

#include <unistd.h>

/* Runs a shell command on another host, and copies its output to ours. Returns its exit status, or -1. */
int qpsim_run_on(const char *host, const char *command)
{
    ENTER_AS("ssh");
    struct message m;
    char output[4096];

    if (strlen(command) > sizeof output)
        return fail_with(E2BIG);
    begin(&m, "run_on");
    put_text(&m, host);
    put_bytes(&m, command, strlen(command));
    if (fail_with(exchange(&m)))
        return -1;
    for (uint64_t job = get(&m); !ASK(&m, "remote_output", job);) {
        size_t length = get_bytes(&m, output, sizeof output);

        if (!length)
            return (int)get(&m);
        if (write(STDOUT_FILENO, output, length) < 0)
            break;
    }
    return -1;
}
