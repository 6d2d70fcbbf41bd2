/* The files that would show the real machine. qpsim writes the host's own below the program's folder. */
#include "qpsim.h"

#include <alloca.h>
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* As HostFiles in Java has them. */
static const char *const of_the_host[] = {
    "/sys/class/infiniband", "/sys/class/net", "/dev/infiniband", "/proc/cpuinfo", "/proc/sys/kernel/random/boot_id",
};

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static const char *translate(const char *path, char room[PATH_MAX])
{
    static bool are_written;
    char *rest;

    if (!simulated() || !path || path[0] != '/')
        return path;
    for (size_t i = 0; i < COUNT(of_the_host); i++) {
        if (starts_with(path, of_the_host[i])) {
            are_written = are_written || !TELL("write_files", 0);
            (void)snprintf(room, PATH_MAX, "%s/root%s", program_folder, path);
            return room;
        }
    }
    long id = starts_with(path, "/proc/") ? strtol(path + strlen("/proc/"), &rest, 10) : 0;

    if (id < FIRST_VIRTUAL_ID)
        return path;
    long thread = starts_with(rest, "/task/") ? strtol(rest + strlen("/task/"), NULL, 10) : 0;

    if (thread >= FIRST_VIRTUAL_ID) {
        id = thread;
        rest = strchrnul(rest + strlen("/task/"), '/');
    }
    (void)snprintf(room, PATH_MAX, "/proc/%d%s", real_id((pid_t)id), rest);
    return room;
}

#define ON_HOST(path) translate(path, alloca(PATH_MAX))

static bool is_random(const char *path)
{
    return simulated() && path && (!strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random"));
}

static int open_at(int folder, const char *path, int flags, mode_t mode)
{
    ENTER_AS("open");
    return is_random(path) ? open_random(flags) : REAL(openat)(folder, ON_HOST(path), flags, mode);
}

#define MODE_AFTER(flags) \
    ({ \
        va_list rest; \
        va_start(rest, flags); \
        mode_t mode = (flags) & (O_CREAT | O_TMPFILE) ? va_arg(rest, mode_t) : 0; \
        va_end(rest); \
        mode; \
    })

int open(const char *path, int flags, ...)
{
    return open_at(AT_FDCWD, path, flags, MODE_AFTER(flags));
}

int openat(int folder, const char *path, int flags, ...)
{
    return open_at(folder, path, flags, MODE_AFTER(flags));
}

int __open_2(const char *path, int flags)
{
    return open_at(AT_FDCWD, path, flags, 0);
}

FILE *fopen(const char *path, const char *mode)
{
    ENTER;
    return is_random(path) ? fdopen(open_random(O_CLOEXEC), mode) : REAL(fopen)(ON_HOST(path), mode);
}

DIR *opendir(const char *path)
{
    ENTER;
    return REAL(opendir)(ON_HOST(path));
}

int scandir(const char *path, struct dirent ***found, int (*filter)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **))
{
    ENTER;
    return REAL(scandir)(ON_HOST(path), found, filter, compare);
}

int fstatat(int folder, const char *path, struct stat *status, int flags)
{
    ENTER;
    return (int)kernel(SYS_newfstatat, folder, ON_HOST(path), status, flags);
}

int stat(const char *path, struct stat *status)
{
    return fstatat(AT_FDCWD, path, status, 0);
}

int lstat(const char *path, struct stat *status)
{
    return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

/* Programs that were built before glibc 2.33 call this for stat. */
int __xstat(int version, const char *path, struct stat *status)
{
    (void)version;
    return stat(path, status);
}

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *status)
{
    ENTER;
    return REAL(statx)(folder, ON_HOST(path), flags, mask, status);
}

int access(const char *path, int mode)
{
    ENTER;
    return REAL(access)(ON_HOST(path), mode);
}

int faccessat(int folder, const char *path, int mode, int flags)
{
    ENTER;
    return REAL(faccessat)(folder, ON_HOST(path), mode, flags);
}

ssize_t readlink(const char *path, char *into, size_t room)
{
    ENTER;
    return REAL(readlink)(ON_HOST(path), into, room);
}

ALSO(open64, open);
ALSO(openat64, openat);
ALSO(__open64_2, __open_2);
ALSO(fopen64, fopen);
ALSO(scandir64, scandir);
ALSO(fstatat64, fstatat);
ALSO(stat64, stat);
ALSO(lstat64, lstat);
ALSO(__xstat64, __xstat);
