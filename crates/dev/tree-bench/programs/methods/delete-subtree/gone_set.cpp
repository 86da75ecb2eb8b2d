#include <cstdio>
#include <set>
using namespace std;
struct N { int v; N *l, *r; };
set<int> gone;
N *rd() {
    int x;
    scanf("%d", &x);
    if (!x) return 0;
    N *t = new N;
    t->v = x;
    t->l = rd();
    t->r = rd();
    return t;
}
void bury(N *t) { if (t) { gone.insert(t->v); bury(t->l); bury(t->r); } }
void cut(N *&t, int x) {
    if (!t) return;
    if (t->v == x) { bury(t); t = 0; return; }
    cut(t->l, x);
    cut(t->r, x);
}
void in(N *t) { if (t) { in(t->l); printf("%d ", t->v); in(t->r); } }
int main() {
    N *root = rd();
    int m, x;
    scanf("%d", &m);
    while (m--) {
        scanf("%d", &x);
        if (gone.count(x)) printf("0");
        else { cut(root, x); in(root); }
        printf("\n");
    }
}
