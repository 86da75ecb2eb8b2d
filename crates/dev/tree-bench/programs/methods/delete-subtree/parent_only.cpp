#include <iostream>
#include <map>
using namespace std;
struct Node { int v; bool dead; Node *l, *r, *fa; };
map<int, Node *> at;
Node *make(Node *fa) {
    int x;
    cin >> x;
    if (x == 0) return NULL;
    Node *t = at[x] = new Node{x, false, NULL, NULL, fa};
    t->l = make(t);
    t->r = make(t);
    return t;
}
void mid(Node *t) {
    if (!t || t->dead) return;
    mid(t->l);
    cout << t->v << ' ';
    mid(t->r);
}
int main() {
    ios::sync_with_stdio(false);
    Node *root = make(NULL);
    int m, x;
    cin >> m;
    while (m--) {
        cin >> x;
        // 自己或父亲被删过就不在树里了
        if (!at.count(x) || at[x]->dead || at[x]->fa->dead) cout << 0;
        else { at[x]->dead = true; mid(root); }
        cout << '\n';
    }
}
