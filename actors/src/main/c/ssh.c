/* The ssh that programs find on PATH: it runs a command on another simulated host. mpirun places its ranks so. */
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FAILED = 255 };

int main(int count, char **words)
{
    int (*run_on)(const char *, const char *) = dlsym(RTLD_DEFAULT, "qpsim_run_on");
    char *command = NULL;
    size_t size;

    /* No option of OpenSSH's matters here. These take a value. */
    opterr = 0;
    while (getopt(count, words, "+B:b:c:D:E:e:F:I:i:J:L:l:m:O:o:p:Q:R:S:W:w:") != -1)
        continue;
    if (!run_on || count - optind < 2) {
        (void)fputs("qpsim: ssh takes a simulated host and a command\n", stderr);
        return FAILED;
    }
    const char *user_ends = strrchr(words[optind], '@'), *host = user_ends ? user_ends + 1 : words[optind];
    FILE *text = open_memstream(&command, &size);

    for (int i = optind + 1; i < count; i++)
        (void)fprintf(text, "%s%s", i > optind + 1 ? " " : "", words[i]);
    (void)fclose(text);
    int status = run_on(host, command);

    if (status < 0)
        (void)fprintf(stderr, "qpsim: ssh to %s: %s\n", host,
                      errno == ENOENT ? "there is no such host" : strerror(errno));
    free(command);
    return status < 0 ? FAILED : status;
}
