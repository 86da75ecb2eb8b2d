// Linked into an edited program that uses the file streams of C++. They are harmless only if the
// library opens its files with the `fopen` of disarm.c, which depends on the system. So this tries that
// before any of the user's code runs, and else ends the program with the note of a refused call.
#include <cstdio>
#include <cstdlib>
#include <fstream>

extern "C" int tree_disarm_opens;

__attribute__((constructor(101))) static void check_the_file_streams() {
    int before = tree_disarm_opens;
    std::filebuf().open("", std::ios::in);
    if (tree_disarm_opens == before) {
        std::fputs("\n@x fstream 0\n", stderr);
        std::fflush(stderr);
        std::_Exit(99);
    }
}
