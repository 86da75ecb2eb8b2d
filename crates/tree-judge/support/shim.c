/* Linked into every C and C++ program, to make this system behave as the judge's does.
 *
 * OWN_STACK   runs main on a thread with 8 MB, since the shell allows less
 * FILL_STACK  fills the stack with rubbish first, so that a variable that is never set shows
 */

#ifdef _WIN32
/* A crash must end the program at once, with its own status. windows.h takes long to compile. */
typedef long(__stdcall *Filter)(void *);
Filter __stdcall SetUnhandledExceptionFilter(Filter);
void *__stdcall AddVectoredExceptionHandler(unsigned long, Filter), *__stdcall GetCurrentProcess(void);
int __stdcall TerminateProcess(void *, unsigned);
static Filter of_the_runtime;

/* -1 goes on, which C++ needs for an uncaught exception. 1 ends the program, with no dialog. */
static long __stdcall on_crash(void *crash) { return of_the_runtime && of_the_runtime(crash) == -1 ? -1 : 1; }

/* A full stack may have no room for the search for a handler. The code is the first field of the record. */
static long __stdcall on_exception(void *exception) {
    if (**(unsigned **)exception == 0xC00000FD) TerminateProcess(GetCurrentProcess(), 0xC00000FD);
    return 0;
}

__attribute__((constructor)) static void crash_quietly(void) {
    AddVectoredExceptionHandler(0, on_exception);
    of_the_runtime = SetUnhandledExceptionFilter(on_crash);
}
#else
/* On the judge, a program cannot start another. */
__attribute__((weak)) int system(const char *command) { return command ? -1 : 0; }
#endif

#if defined(OWN_STACK) || defined(FILL_STACK)
int __real_main(int, char **, char **);
static int count, status;
static char **arguments, **environment;

static void fill_stack(void) {
#ifdef FILL_STACK
    volatile unsigned words[1 << 15];
    unsigned index;
    for (index = 0; index < 1 << 15; index++) words[index] = 0xbebebebe;
#endif
}

static void *run(void *unused) {
    fill_stack();
    status = __real_main(count, arguments, environment);
    return unused;
}

#ifdef OWN_STACK
#include <pthread.h>
#endif

int __wrap_main(int argc, char **argv, char **envp) {
    count = argc, arguments = argv, environment = envp;
#ifdef OWN_STACK
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    if (pthread_create(&thread, &attributes, run, 0) == 0) return pthread_join(thread, 0), status;
#endif
    run(0);
    return status;
}
#endif
