#include <cstdio>
#include <vector>
using namespace std;
vector<int> pre, in, p2, i2;
bool found;
void rd() {
    int x;
    scanf("%d", &x);
    if (!x) return;
    pre.push_back(x);
    rd();
    in.push_back(x);
    rd();
}
// 每次由先序和中序重新划分，跳过要删的子树
void go(int p, int l, int r, int x) {
    if (l > r) return;
    if (pre[p] == x) { found = true; return; }
    int k = l;
    while (in[k] != pre[p]) k++;
    p2.push_back(pre[p]);
    go(p + 1, l, k - 1, x);
    i2.push_back(pre[p]);
    go(p + 1 + k - l, k + 1, r, x);
}
int main() {
    rd();
    int m, x;
    scanf("%d", &m);
    while (m--) {
        scanf("%d", &x);
        found = false;
        p2.clear();
        i2.clear();
        go(0, 0, in.size() - 1, x);
        pre = p2;
        in = i2;
        if (!found) printf("0");
        else for (int v : in) printf("%d ", v);
        printf("\n");
    }
}
