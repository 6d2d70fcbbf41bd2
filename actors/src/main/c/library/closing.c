/* Daemons, and programs that start others, close every descriptor. Our threads' connections are not theirs to close. */
#include "qpsim.h"

#include <limits.h>
#include <unistd.h>

int close(int fd)
{
    if (shared && fd >= 0 && next_connection(fd) == fd)
        return fail_with(EBADF);
    return REAL(close)(fd);
}

int close_range(unsigned first, unsigned last, int flags)
{
    for (int ours; shared && (ours = next_connection(first)) >= 0 && (unsigned)ours <= last; first = ours + 1) {
        if (first < (unsigned)ours && kernel(SYS_close_range, first, ours - 1, flags))
            return -1;
        if ((unsigned)ours == last)
            return 0;
    }
    return (int)kernel(SYS_close_range, first, last, flags);
}

void closefrom(int first)
{
    first = first < 0 ? 0 : first;
    /* Linux before 5.9 has no close_range. */
    if (close_range(first, UINT_MAX, 0)) {
        for (int end = getdtablesize(); first < end; first++)
            close(first);
    }
}
