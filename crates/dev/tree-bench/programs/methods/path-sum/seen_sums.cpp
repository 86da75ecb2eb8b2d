#include <cstdio>
#include <vector>
#include <set>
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
set<int> seen;  // 这个和已经搜过，就不用再搜了
void dfs(int u, int s) {
    s += w[u];
    if (!seen.insert(s).second) return;
    path.push_back(w[u]);
    if (son[u].empty() && s == k && best.empty()) best = path;
    for (int v : son[u]) dfs(v, s);
    path.pop_back();
}
int main() {
    rd(0);
    scanf("%d", &k);
    dfs(1, 0);
    if (best.empty()) printf("0");
    for (int v : best) printf("%d ", v);
    printf("\n");
}
