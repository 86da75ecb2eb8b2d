#include <cstdio>
#include <queue>
using namespace std;
struct Node { int key; Node *l, *r; };
void del(Node *&t, int x) {
    if (x < t->key) return del(t->l, x);
    if (x > t->key) return del(t->r, x);
    if (!t->l && !t->r) { t = 0; return; }
    Node **p;
    if (t->l) for (p = &t->l; (*p)->r; p = &(*p)->r);
    else for (p = &t->r; (*p)->l; p = &(*p)->l);
    t->key = (*p)->key;
    *p = 0;  // 最大（最小）的结点一定是叶子
}
void ins(Node *&t, int x) {
    if (!t) t = new Node{x, 0, 0};
    else ins(x < t->key ? t->l : t->r, x);
}
int main() {
    Node *root = 0;
    int n, k, x;
    scanf("%d", &n);
    while (n--) { scanf("%d", &x); ins(root, x); }
    scanf("%d", &k);
    while (k--) { scanf("%d", &x); del(root, x); }
    queue<Node *> q;
    q.push(root);
    while (!q.empty()) {
        Node *t = q.front();
        q.pop();
        printf(t == root ? "%d" : " %d", t->key);
        if (t->l) q.push(t->l);
        if (t->r) q.push(t->r);
    }
    puts("");
}
