#include <iostream>
#include <queue>
using namespace std;

struct Item {
    int key;
    Item *low = nullptr, *high = nullptr;
};

void put(Item *&at, int key) {
    if (!at) at = new Item{key};
    else if (key < at->key) put(at->low, key);
    else put(at->high, key);
}

void take(Item *&at, int key) {
    if (key < at->key) take(at->low, key);
    else if (key > at->key) take(at->high, key);
    else if (!at->low && !at->high) at = nullptr;
    else if (at->low) {
        Item *p = at->low;
        while (p->high) p = p->high;
        at->key = p->key;
        take(at->low, p->key);
    } else {
        Item *p = at->high;
        while (p->low) p = p->low;
        at->key = p->key;
        take(at->high, p->key);
    }
}

int main() {
    Item *top = nullptr;
    int n, x;
    cin >> n;
    while (n--) { cin >> x; put(top, x); }
    cin >> n;
    while (n--) { cin >> x; take(top, x); }
    queue<Item *> todo;
    todo.push(top);
    bool first = true;
    while (!todo.empty()) {
        Item *now = todo.front();
        todo.pop();
        if (!first) cout << " ";
        first = false;
        cout << now->key;
        if (now->low) todo.push(now->low);
        if (now->high) todo.push(now->high);
    }
    cout << endl;
}
