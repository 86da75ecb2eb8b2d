#include <stdio.h>
#include <stdlib.h>

typedef struct Node { long long data; struct Node *child, *brother; } Node;
long long path[55], k;

Node *create() {
    long long x = 0;
    scanf("%I64d", &x);
    if (x == 0) return NULL;
    Node *p = (Node *)malloc(sizeof(Node));
    p->data = x;
    p->child = create();
    p->brother = create();
    return p;
}

int find(Node *p, long long sum, int n) {
    for (; p != NULL; p = p->brother) {
        path[n] = p->data;
        if (p->child == NULL && sum + p->data == k) {
            for (int i = 0; i <= n; i++) printf("%I64d ", path[i]);
            return 1;
        }
        if (find(p->child, sum + p->data, n + 1)) return 1;
    }
    return 0;
}

int main() {
    Node *root = create();
    scanf("%I64d", &k);
    if (!find(root, 0, 0)) printf("0");
    printf("\n");
    return 0;
}
