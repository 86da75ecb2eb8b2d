#include <bits/stdc++.h>
using namespace std;
vector<int> g[110], cur, best;
int a[110], tot, K;
bool ok;

void input(int fa) {
    int x;
    cin >> x;
    if (x == 0) return;
    int id = ++tot;
    a[id] = x;
    g[fa].push_back(id);
    input(id);
    input(fa);
}

void dfs(int u, int s) {
    cur.push_back(a[u]);
    if (g[u].empty() && s == K && !ok) {
        ok = true;
        best = cur;
    }
    for (int v : g[u]) dfs(v, s + a[v]);
    cur.pop_back();
}

int main() {
    input(0);
    cin >> K;
    dfs(1, a[1]);
    if (!ok) cout << 0;
    for (auto x : best) cout << x << " ";
    cout << endl;
    return 0;
}
