/* Linked into an edited program in place of the library's own functions, so that it writes and
 * removes no file. disarm.rs lists the same names. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"
#endif

static int descriptor(const char *name, const char *mode) {
    return name && !strpbrk(mode, "wa+") ? open(name, O_RDONLY) : open(NOWHERE, O_RDWR);
}

FILE *fopen(const char *name, const char *mode) {
    int opened = descriptor(name, mode);
    return opened < 0 ? NULL : fdopen(opened, mode);
}

FILE *freopen(const char *name, const char *mode, FILE *stream) {
    int opened = descriptor(name, mode);
    fflush(stream);
    dup2(opened < 0 ? open(NOWHERE, O_RDWR) : opened, fileno(stream));
    return opened < 0 ? NULL : stream;
}

int remove(const char *name) { return -1; }
int unlink(const char *name) { return -1; }
int rename(const char *from, const char *to) { return -1; }
