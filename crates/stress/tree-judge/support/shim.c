/* Linked into every C and C++ program, to make this system behave as the judge's does.
 *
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

/* Shows that a static program can start, without running any of the user's code. */
char *getenv(const char *);
void _Exit(int);
__attribute__((constructor(101))) static void only_start(void) {
    if (getenv("TREE_JUDGE_ONLY_START")) _Exit(0);
}
#endif

#ifdef FILL_STACK
int __real_main(int, char **, char **);

static void fill_stack(void) {
    volatile unsigned words[1 << 15];
    unsigned index;
    for (index = 0; index < 1 << 15; index++) words[index] = 0xbebebebe;
}

int __wrap_main(int argc, char **argv, char **envp) {
    fill_stack();
    return __real_main(argc, argv, envp);
}
#endif
