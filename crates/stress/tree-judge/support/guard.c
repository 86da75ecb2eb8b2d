/* Finds memory errors where the compiler has no sanitizer libraries, as with MinGW.
 *
 * Each block from malloc is filled with rubbish, ends at a page that cannot be touched, and is never
 * used again once freed. So a bad access faults at once. The handlers report it in the words of
 * AddressSanitizer, and one reader serves both. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096, MOST_BLOCKS = 20000, BLOCK_FRAMES = 12, MOST_FRAMES = 250, RUBBISH = 0xbe };
static const size_t ARENA = sizeof(void *) == 8 ? 1u << 30 : 1u << 28;

/* ---- What differs between systems ---- */

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static char *reserve(void) { return VirtualAlloc(0, ARENA, MEM_RESERVE, PAGE_NOACCESS); }
static int open_pages(char *start, size_t size) { return !!VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE); }
static void close_pages(char *start, size_t size) { VirtualFree(start, size, MEM_DECOMMIT); }
static uintptr_t offset_of(uintptr_t address) { return address - (uintptr_t)GetModuleHandle(0); }
static uintptr_t faulting_instruction;

static void trace(uintptr_t *frames, int most) {
    int index, count = CaptureStackBackTrace(0, most, (void **)frames, 0);
    /* A return address belongs to the instruction after the call. */
    for (index = 0; index < count; index++) frames[index] -= frames[index] != faulting_instruction;
}
#else
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>
static char *reserve(void) {
    char *start = mmap(0, ARENA, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? 0 : start;
}
static int open_pages(char *start, size_t size) { return !mprotect(start, size, PROT_READ | PROT_WRITE); }
static void close_pages(char *start, size_t size) { mprotect(start, size, PROT_NONE); }
static uintptr_t offset_of(uintptr_t address) { return address; }

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
    uintptr_t **range = argument;
    int is_exact;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    *range[0]++ = address - !is_exact;
    return range[0] < range[1] ? _URC_NO_REASON : _URC_END_OF_STACK;
}
static void trace(uintptr_t *frames, int most) {
    uintptr_t *range[2] = {frames, frames + most};
    _Unwind_Backtrace(add_frame, range);
}
#endif

/* ---- Reports ---- */

static struct Block {
    char *start;
    size_t size;
    int is_freed;
    uintptr_t allocated[BLOCK_FRAMES], freed[BLOCK_FRAMES];
} blocks[MOST_BLOCKS];
static int block_count;
static char *arena, *arena_end;

static void print_frames(const uintptr_t *frames, int most) {
    int index;
    for (index = 0; index < most && frames[index]; index++)
        if (offset_of(frames[index]) < 1u << 28)
            fprintf(stderr, "    #%d (checked+0x%lx)\n", index, (unsigned long)offset_of(frames[index]));
}

static void print_stack(void) {
    uintptr_t frames[MOST_FRAMES] = {0};
    trace(frames, MOST_FRAMES);
    print_frames(frames, MOST_FRAMES);
    fflush(stderr);
}

static void stop(const char *report) {
    fprintf(stderr, "\n%s\n", report);
    print_stack();
    _exit(1);
}

static void stop_at_block(const char *kind, const struct Block *block, const char *address) {
    fprintf(stderr, "\nERROR: GuardSanitizer: %s\n", kind);
    print_stack();
    fprintf(stderr, "is located %ld bytes inside of %lu-byte region\n", (long)(address - block->start),
            (unsigned long)block->size);
    fprintf(stderr, "freed by thread\n");
    print_frames(block->freed, BLOCK_FRAMES);
    fprintf(stderr, "allocated by thread\n");
    print_frames(block->allocated, BLOCK_FRAMES);
    fflush(stderr);
    _exit(1);
}

static int is_rubbish(uintptr_t word) {
    int shift = 4 * sizeof word;
    uintptr_t ones = (uintptr_t)-1 / 255 >> shift;
    return word >> shift == ones * RUBBISH || word >> shift == ones * 0xfe || word >> shift == ones * 0xaa;
}
static const char NEVER_SET[] = "runtime error: load of misaligned address 0xbebebebe";

/* ---- The allocator ---- */

void *__real_malloc(size_t), *__real_realloc(void *, size_t), __real_free(void *);

static char *page_of(const char *address) { return (char *)((uintptr_t)address & -(uintptr_t)PAGE); }

/* The block whose pages, or whose guard page, hold the address. */
static struct Block *block_at(const char *address) {
    int low = 0, high = block_count;
    if (address < arena || address >= arena_end) return 0;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (page_of(blocks[middle].start) <= address) low = middle; else high = middle;
    }
    return blocks + low;
}

static void *allocate(size_t size, int filling) {
    size_t room = (size + PAGE - 1) / PAGE * PAGE;
    char *start;
    if (!arena) arena = arena_end = reserve();
    if (arena && size && size < 1 << 24 && block_count < MOST_BLOCKS &&
        room + PAGE <= ARENA - (arena_end - arena) && open_pages(arena_end, room)) {
        struct Block *block = blocks + block_count++;
        start = block->start = arena_end + room - size;
        block->size = size;
        arena_end += room + PAGE;
        trace(block->allocated, BLOCK_FRAMES);
    } else if (!(start = __real_malloc(size))) {
        return 0;
    }
    return memset(start, filling, filling && size > 1 << 20 ? 1 << 20 : size);
}

void *__wrap_malloc(size_t size) { return allocate(size, RUBBISH); }
void *__wrap_calloc(size_t count, size_t size) { return size && count > (size_t)-1 / size ? 0 : allocate(count * size, 0); }

void __wrap_free(void *pointer) {
    struct Block *block = block_at(pointer);
    if (is_rubbish((uintptr_t)pointer)) stop(NEVER_SET);
    if (!block) return __real_free(pointer);
    if (block->is_freed) stop_at_block("attempting double-free", block, pointer);
    /* Any other address is `delete` on the result of `new[]`, or worse. We cannot tell which. */
    if (pointer != block->start) return;
    block->is_freed = 1;
    trace(block->freed, BLOCK_FRAMES);
    close_pages(page_of(block->start), block->start + block->size - page_of(block->start));
}

void *__wrap_realloc(void *old, size_t size) {
    struct Block *block = block_at(old);
    void *moved;
    if (old && !block) return __real_realloc(old, size);
    moved = allocate(size, RUBBISH);
    if (moved && block) memcpy(moved, old, size < block->size ? size : block->size), __wrap_free(old);
    return moved;
}

#ifdef FOR_CPP
/* A block is aligned only as well as its size is, and an exception needs 16 bytes. */
void *__real___cxa_allocate_exception(size_t);
void *__wrap___cxa_allocate_exception(size_t size) { return __real___cxa_allocate_exception((size + 15) / 16 * 16); }
#endif

/* ---- Faults ---- */

/* An address that no pointer can hold is not told to us. Then the registers show if it is our rubbish. */
static void bad_access(const char *address, int is_known, const uintptr_t *registers, int count) {
    struct Block *block = is_known ? block_at(address) : 0;
    if (block) stop_at_block(block->is_freed ? "heap-use-after-free" : "heap-buffer-overflow", block, address);
    if (is_known && is_rubbish((uintptr_t)address)) stop(NEVER_SET);
    while (!is_known && count--) if (is_rubbish(registers[count])) stop(NEVER_SET);
    stop(is_known && (uintptr_t)address < PAGE ? "ERROR: GuardSanitizer: SEGV\nHint: address points to the zero page"
                                               : "ERROR: GuardSanitizer: SEGV");
}

static void on_abort(int number) { stop("ERROR: GuardSanitizer: ABRT"); }

#ifdef _WIN32
/* There may be no stack left to unwind or to format with. So this lists the words on the stack that
 * could be return addresses: those of a recursion are most of them. */
static void stop_on_full_stack(const uintptr_t *word) {
    static char text[MOST_FRAMES * 32] = "\nERROR: GuardSanitizer: stack-overflow\n";
    char *end = text + strlen(text);
    DWORD written;
    for (; word < (uintptr_t *)((NT_TIB *)NtCurrentTeb())->StackBase && end < text + sizeof text - 32; word++) {
        uintptr_t offset = offset_of(*word - 1);
        int shift;
        if (offset >= 1u << 22) continue;
        end = (char *)memcpy(end, "# (checked+0x", 13) + 13;
        for (shift = 20; shift >= 0; shift -= 4) *end++ = "0123456789abcdef"[offset >> shift & 15];
        *end++ = ')', *end++ = '\n';
    }
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, end - text, &written, 0);
    TerminateProcess(GetCurrentProcess(), 1);
}

static LONG CALLBACK on_fault(EXCEPTION_POINTERS *fault) {
    EXCEPTION_RECORD *record = fault->ExceptionRecord;
    char *address = (char *)record->ExceptionInformation[1];
    faulting_instruction = (uintptr_t)record->ExceptionAddress;
    switch (record->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW: stop_on_full_stack((uintptr_t *)(fault->ContextRecord + 1));
    case EXCEPTION_INT_DIVIDE_BY_ZERO: stop("runtime error: division by zero");
#ifdef __x86_64__
    case EXCEPTION_ACCESS_VIOLATION: bad_access(address, address != (char *)-1, (uintptr_t *)&fault->ContextRecord->Rax, 16);
#else
    case EXCEPTION_ACCESS_VIOLATION: bad_access(address, 1, 0, 0);
#endif
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

__attribute__((constructor)) static void start(void) {
    AddVectoredExceptionHandler(1, on_fault);
    signal(SIGABRT, on_abort);
}
#else
static char *stack_top;

static void on_fault(int number, siginfo_t *info, void *context) {
    char *address = info->si_addr;
    if (number == SIGFPE) stop("runtime error: division by zero");
    if (address < stack_top && (uintptr_t)(stack_top - address) < 1u << 28) stop("ERROR: GuardSanitizer: stack-overflow");
    bad_access(address, info->si_code != SI_KERNEL, (uintptr_t *)&((ucontext_t *)context)->uc_mcontext, 16);
}

__attribute__((constructor)) static void start(void) {
    static char spare[128 << 10];
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    stack_top = __builtin_frame_address(0);
    sigaltstack(&stack, 0);
    sigaction(SIGSEGV, &action, 0), sigaction(SIGBUS, &action, 0), sigaction(SIGFPE, &action, 0);
    signal(SIGABRT, on_abort);
}
#endif

/* ---- What the compiler's own checks call ---- */

struct Type { uint16_t kind, info; char name[1]; };
struct Check { const char *file; uint32_t line, column; const struct Type *type, *index_type; };

void __ubsan_handle_out_of_bounds(struct Check *check, uintptr_t handle) {
    int bits = 1 << (check->index_type->info >> 1);
    long index = bits > 8 * (int)sizeof handle ? *(long *)handle : bits == 32 ? (int32_t)handle : (long)handle;
    fprintf(stderr, "\nruntime error: index %ld out of bounds for type %s\n", index, check->type->name);
    print_stack();
    _exit(1);
}

void __ubsan_handle_missing_return(void) { stop("runtime error: execution reached the end of a value-returning function"); }

/* An overflow is often harmless, so the program goes on. */
static void overflow(void) {
    static int is_told;
    if (!is_told++) fprintf(stderr, "\nruntime error: signed integer overflow\n"), print_stack();
}
void __ubsan_handle_add_overflow(void) { overflow(); }
void __ubsan_handle_sub_overflow(void) { overflow(); }
void __ubsan_handle_mul_overflow(void) { overflow(); }
void __ubsan_handle_negate_overflow(void) { overflow(); }
void __ubsan_handle_divrem_overflow(void) { overflow(); }
