/* Counts the steps of a rewritten C or C++ program, and tells it which variant to be.
 *
 * The setting is the budget of steps, shifted left by 16 bits, plus the variant. Variant 0 is the
 * user's own program, and writes the notes that trace.rs reads. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { MOST_SITES = 1 << 16 };
int tree_fix_variant;
static unsigned long long budget, steps, epoch = 4096;
static unsigned hits[MOST_SITES], records[MOST_SITES];

static void note(char kind, int site, unsigned long count) {
    fprintf(stderr, "\n@%c %d %lu\n", kind, site, count);
    fflush(stderr);
}

/* Once a millisecond has passed, it is put down to the site that ran last. */
static void note_time(int site) {
    static long long noted;
    static int last_site;
    struct timeval clock;
    long long now;
    gettimeofday(&clock, 0);
    now = clock.tv_sec * 1000LL + clock.tv_usec / 1000;
    if (noted && now > noted) note('t', last_site, now - noted);
    noted = now;
    last_site = site;
}

int tree_fix_step(int site) {
    if (!budget) {
        unsigned long long setting = strtoull(getenv("TREE_JUDGE_SETTING"), 0, 10);
        budget = setting >> 16, tree_fix_variant = setting & 0xffff;
    }
    if (++steps > budget) note('s', 0, 0), _Exit(99);
    if (tree_fix_variant) return 1;
    note_time(site);
    if (steps == epoch) epoch *= 2, memset(hits, 0, sizeof hits), note('e', 0, 0);
    hits[site]++;
    if (!(hits[site] & (hits[site] - 1))) note('h', site, hits[site]);
    return 1;
}

void tree_fix_round(int site, unsigned rounds) {
    if (!tree_fix_variant && !(rounds & (rounds - 1)) && rounds > records[site]) note('l', site, records[site] = rounds);
}

int tree_fix_read(int line, int count) {
    static int told;
    if (count <= 0 && !tree_fix_variant && told++ < 100) note('r', line, 0);
    return count;
}
