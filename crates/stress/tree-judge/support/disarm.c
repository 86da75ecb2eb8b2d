/* Linked into an edited program in place of the library's own functions, so that it writes and
 * removes no file. disarm.rs lists the same names. */
#include <fcntl.h>
#include <stdio.h>

#include <unistd.h>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"
#endif

/* How often `fopen` has been called. disarm.cpp looks at this. */
int tree_disarm_opens;

/* A file that must exist already is only read. What is written to any other file goes nowhere. */
static int only_reads(const char *name, const char *mode) { return name && mode[0] == 'r'; }

static int descriptor(const char *name, const char *mode) {
    return only_reads(name, mode) ? open(name, O_RDONLY) : open(NOWHERE, O_RDWR);
}

FILE *fopen(const char *name, const char *mode) {
    int opened = descriptor(name, mode);
    tree_disarm_opens++;
    return opened < 0 ? NULL : fdopen(opened, only_reads(name, mode) ? "r" : mode);
}

/* The file streams of C++ open their files with this. */
FILE *fopen64(const char *name, const char *mode) { return fopen(name, mode); }

FILE *freopen(const char *name, const char *mode, FILE *stream) {
    int opened = descriptor(name, mode);
    fflush(stream);
    dup2(opened < 0 ? open(NOWHERE, O_RDWR) : opened, fileno(stream));
    return opened < 0 ? NULL : stream;
}

int remove(const char *name) { return -1; }
int unlink(const char *name) { return -1; }
int rename(const char *from, const char *to) { return -1; }
