#include <cstdio>
#include <vector>
using namespace std;
vector<int> son[105], path, best;
int w[105], n, k;
void rd(int fa) {
    int x;
    while (scanf("%d", &x) == 1 && x) {
        w[++n] = x;
        son[fa].push_back(n);
        rd(n);
    }
}
void dfs(int u, long long s) {
    path.push_back(w[u]);
    s += w[u];
    if (son[u].empty() && s == k && best.empty()) best = path;
    for (int v : son[u]) dfs(v, s);
    path.pop_back();
}
int main() {
    rd(0);
    scanf("%d", &k);
    for (int u = 1; u <= n; u++) dfs(u, 0);  // 每个结点都可以当起点
    if (best.empty()) printf("0");
    for (int v : best) printf("%d ", v);
    printf("\n");
}
