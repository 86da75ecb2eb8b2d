#include <cstdio>
#include <vector>
using std::vector;
const int N = 105;
int w[N], ls[N], rs[N], idx;
vector<int> layer[N];

void ins(int &u, int x) {
    if (!u) { u = ++idx; w[u] = x; return; }
    if (x < w[u]) ins(ls[u], x);
    else ins(rs[u], x);
}
int getMax(int u) { return rs[u] ? getMax(rs[u]) : w[u]; }
int getMin(int u) { return ls[u] ? getMin(ls[u]) : w[u]; }
void rem(int &u, int x) {
    if (x < w[u]) rem(ls[u], x);
    else if (x > w[u]) rem(rs[u], x);
    else if (ls[u]) { w[u] = getMax(ls[u]); rem(ls[u], w[u]); }
    else if (rs[u]) { w[u] = getMin(rs[u]); rem(rs[u], w[u]); }
    else u = 0;
}
void collect(int u, int d) {
    if (!u) return;
    layer[d].push_back(w[u]);
    collect(ls[u], d + 1);
    collect(rs[u], d + 1);
}
int main() {
    int n, k, x, rt = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; ++i) scanf("%d", &x), ins(rt, x);
    scanf("%d", &k);
    for (int i = 1; i <= k; ++i) scanf("%d", &x), rem(rt, x);
    collect(rt, 0);
    int left = n - k;
    for (int d = 0; d < N; ++d)
        for (int v : layer[d]) printf("%d%c", v, --left ? ' ' : '\n');
}
