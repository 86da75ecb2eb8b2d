#include <cstdio>
#include <map>
using namespace std;
const int N = 5010;
int val[N], L[N], R[N], total;
bool gone[N];
map<int, int> id;

int build() {
    int x;
    scanf("%d", &x);
    if (x == 0) return 0;
    int u = ++total;
    val[u] = x;
    id[x] = u;
    L[u] = build();
    R[u] = build();
    return u;
}

void wipe(int u) {
    if (!u || gone[u]) return;
    gone[u] = true;
    wipe(L[u]);
    wipe(R[u]);
}

void mid(int u) {
    if (!u || gone[u]) return;
    mid(L[u]);
    printf("%d ", val[u]);
    mid(R[u]);
}

int main() {
    int root = build(), m;
    scanf("%d", &m);
    while (m--) {
        int k;
        scanf("%d", &k);
        if (id.count(k) == 0 || gone[id[k]]) {
            puts("0");
            continue;
        }
        wipe(id[k]);
        mid(root);
        puts("");
    }
}
