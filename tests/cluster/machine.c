/* Loaded into a server, it stands between that and the disk and the clock. Files in the server's
   folder steer it: syncs wait while `hung` exists, and the time of day is ten minutes ahead once
   `slept` does. Each finished sync adds a byte to `syncs`. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

static int watched(const char *name, int file) {
    while (access("hung", F_OK) == 0) usleep(10000);
    int result = ((int (*)(int))dlsym(RTLD_NEXT, name))(file);
    int count = open("syncs", O_WRONLY | O_APPEND | O_CREAT, 0600);
    write(count, ".", 1);
    close(count);
    return result;
}

int fsync(int file) { return watched("fsync", file); }
int fdatasync(int file) { return watched("fdatasync", file); }

int clock_gettime(clockid_t clock, struct timespec *now) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock, now);
    if (clock == CLOCK_REALTIME && access("slept", F_OK) == 0) now->tv_sec += 600;
    return result;
}
