#include <iostream>
#include <stack>
using namespace std;

struct BinNode {
    int info;
    BinNode *llink = nullptr;
    BinNode *rlink = nullptr;
};

BinNode *makeTree() {
    int info;
    cin >> info;
    if (info == 0)
        return nullptr;
    BinNode *fresh = new BinNode;
    fresh->info = info;
    fresh->llink = makeTree();
    fresh->rlink = makeTree();
    return fresh;
}

bool prune(BinNode *&link, int target) {
    if (link == nullptr)
        return false;
    if (link->info == target) {
        link = nullptr;
        return true;
    }
    if (prune(link->llink, target))
        return true;
    return prune(link->rlink, target);
}

void show(BinNode *cur) {
    stack<BinNode *> pending;
    while (cur != nullptr || !pending.empty()) {
        if (cur != nullptr) {
            pending.push(cur);
            cur = cur->llink;
        } else {
            cur = pending.top();
            pending.pop();
            cout << cur->info << ' ';
            cur = cur->rlink;
        }
    }
    cout << '\n';
}

int main() {
    ios::sync_with_stdio(false);
    BinNode *root = makeTree();
    int times;
    cin >> times;
    for (int t = 0; t < times; t++) {
        int target;
        cin >> target;
        if (prune(root, target))
            show(root);
        else
            cout << "0\n";
    }
}
