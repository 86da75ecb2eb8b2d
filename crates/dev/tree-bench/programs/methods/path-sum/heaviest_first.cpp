#include <cstdio>
#include <vector>
#include <algorithm>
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
void dfs(int u, int s) {
    path.push_back(w[u]);
    s += w[u];
    if (son[u].empty() && s == k && best.empty()) best = path;
    // 和 PAT 1053 一样，孩子按权值从大到小
    stable_sort(son[u].begin(), son[u].end(), [](int a, int b) { return w[a] > w[b]; });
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
