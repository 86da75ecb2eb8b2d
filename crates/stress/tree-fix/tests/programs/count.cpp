#include <iostream>
using namespace std;

struct Node { int value; Node *left, *right; };

void read(Node *&node) {
    int value;
    cin >> value;
    if (value == 0) return;
    node = new Node{value, nullptr, nullptr};
    read(node->left);
    read(node->right);
}

int count(Node *node, int low, int high) {
    if (!node) return 0;
    return (low <= node->value && node->value <= high) + count(node->left, low, high) + count(node->right, low, high);
}

int main() {
    Node *root = nullptr;
    int low, high;
    read(root);
    cin >> low >> high;
    cout << count(root, low, high) << endl;
}
