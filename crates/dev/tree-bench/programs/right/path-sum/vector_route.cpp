#include <iostream>
#include <vector>
using namespace std;

struct Tree {
    int w;
    Tree *son, *next;
};
vector<int> route;

Tree *input() {
    int w;
    cin >> w;
    if (w == 0) return NULL;
    Tree *t = new Tree;
    t->w = w;
    t->son = input();
    t->next = input();
    return t;
}

bool look(Tree *t, int rest) {
    route.push_back(t->w);
    rest -= t->w;
    if (t->son == NULL && rest == 0) return true;
    for (Tree *c = t->son; c != NULL; c = c->next) {
        if (look(c, rest)) return true;
    }
    route.pop_back();
    return false;
}

int main() {
    Tree *root = input();
    int k;
    cin >> k;
    for (Tree *t = root; t != NULL; t = t->next) {
        if (look(t, k)) {
            for (int w : route) cout << w << " ";
            cout << endl;
            return 0;
        }
    }
    cout << 0 << endl;
}
