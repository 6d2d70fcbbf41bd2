/* Random bytes come from the seed. */
#include "qpsim.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

/* Stands for /dev/urandom. By its odd size and its seal we know it again. */
enum { FILE_SIZE = (1 << 20) + 8 };

/* SplitMix64, from one draw of qpsim's. */
static void fill(char *into, size_t length)
{
    struct message m;

    ASK(&m, "random", 0);
    uint64_t state = get(&m);

    for (size_t done = 0; done < length; done += 8) {
        uint64_t word = state += 0x9E3779B97F4A7C15;

        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
        word = (word ^ word >> 27) * 0x94D049BB133111EB;
        word ^= word >> 31;
        memcpy(into + done, &word, length - done < 8 ? length - done : 8);
    }
}

ssize_t getrandom(void *into, size_t length, unsigned flags)
{
    WRAP(getrandom, into, length, flags);
    fill(into, length);
    return (ssize_t)length;
}

int getentropy(void *into, size_t length)
{
    return length > 256 ? fail_with(EIO) : -(getrandom(into, length, 0) < 0);
}

void arc4random_buf(void *into, size_t length)
{
    (void)!getrandom(into, length, 0);
}

uint32_t arc4random(void)
{
    uint32_t word;

    arc4random_buf(&word, sizeof word);
    return word;
}

uint32_t arc4random_uniform(uint32_t bound)
{
    uint64_t word;

    arc4random_buf(&word, sizeof word);
    return bound ? word % bound : 0;
}

int open_random(int flags)
{
    int fd = memfd_create("urandom", MFD_ALLOW_SEALING | (flags & O_CLOEXEC ? MFD_CLOEXEC : 0));
    char *bytes =
        fd < 0 || ftruncate(fd, FILE_SIZE) ? MAP_FAILED : mmap(NULL, FILE_SIZE, PROT_WRITE, MAP_SHARED, fd, 0);

    if (bytes == MAP_FAILED) {
        close(fd);
        return -1;
    }
    fill(bytes, FILE_SIZE);
    munmap(bytes, FILE_SIZE);
    fcntl(fd, F_ADD_SEALS, F_SEAL_GROW);
    return fd;
}

ssize_t go_on_if_random(int fd, char *into, size_t room, ssize_t got)
{
    struct stat status;
    int saved_errno = errno;
    bool has_run_out = got >= 0 && (size_t)got < room && !fstat(fd, &status) && status.st_size == FILE_SIZE &&
                       fcntl(fd, F_GET_SEALS) == F_SEAL_GROW;

    errno = saved_errno;
    if (has_run_out)
        fill(into + got, room - got);
    return has_run_out ? (ssize_t)room : got;
}
