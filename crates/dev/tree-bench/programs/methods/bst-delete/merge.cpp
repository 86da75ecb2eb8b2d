#include <cstdio>
#include <queue>
using namespace std;
struct Node { int key; Node *l, *r; };
void del(Node *&t, int x) {
    if (x < t->key) return del(t->l, x);
    if (x > t->key) return del(t->r, x);
    if (!t->l) { t = t->r; return; }
    Node *p = t->l;  // 右子树接到左子树的最大结点下面
    while (p->r) p = p->r;
    p->r = t->r;
    t = t->l;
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
