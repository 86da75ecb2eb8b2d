#include <stdio.h>
#include <stdlib.h>

struct Node { int value; struct Node *left, *right; };
struct Node *queue[30];
int low, high;

struct Node *read_tree(void) {
    int value;
    scanf("%d", &value);
    if (value == 0) return NULL;
    struct Node *node = malloc(sizeof(struct Node));
    node->value = value;
    node->left = read_tree();
    node->right = read_tree();
    return node;
}

int inside(int value, int from, int to) {
    return value >= from && value <= to;
}

int main(void) {
    int head = 0, tail = 0, count = 0;
    queue[tail++] = read_tree();
    scanf("%d %d", &low, &high);
    while (head < tail) {
        struct Node *node = queue[head];
        head++;
        if (inside(node->value, low, high)) count++;
        if (node->left) queue[tail++] = node->left;
        if (node->right) queue[tail++] = node->right;
    }
    printf("%d\n", count);
    return 0;
}
