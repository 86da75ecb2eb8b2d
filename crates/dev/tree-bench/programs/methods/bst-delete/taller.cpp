#include <cstdio>
#include <queue>
#include <algorithm>
using namespace std;
struct Node { int key; Node *l, *r; };
int height(Node *t) { return t ? 1 + max(height(t->l), height(t->r)) : 0; }
void del(Node *&t, int x) {
    if (x < t->key) return del(t->l, x);
    if (x > t->key) return del(t->r, x);
    if (!t->l && !t->r) { t = 0; return; }
    Node *p;
    if (height(t->l) >= height(t->r)) {
        for (p = t->l; p->r; p = p->r);
        del(t->l, t->key = p->key);
    } else {
        for (p = t->r; p->l; p = p->l);
        del(t->r, t->key = p->key);
    }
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
