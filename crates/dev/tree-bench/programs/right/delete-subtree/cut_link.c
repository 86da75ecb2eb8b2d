#include <stdio.h>
#include <stdlib.h>

typedef struct BTNode {
    int key;
    struct BTNode *lc, *rc;
} BTNode;

BTNode *Create() {
    int x;
    scanf("%d", &x);
    if (x == 0) return NULL;
    BTNode *t = (BTNode *)malloc(sizeof(BTNode));
    t->key = x;
    t->lc = Create();
    t->rc = Create();
    return t;
}

int Cut(BTNode *t, int k) {
    if (t == NULL) return 0;
    if (t->lc != NULL && t->lc->key == k) {
        t->lc = NULL;
        return 1;
    }
    if (t->rc != NULL && t->rc->key == k) {
        t->rc = NULL;
        return 1;
    }
    return Cut(t->lc, k) || Cut(t->rc, k);
}

void Show(BTNode *t) {
    if (t == NULL) return;
    Show(t->lc);
    printf("%d ", t->key);
    Show(t->rc);
}

int main() {
    BTNode *root = Create();
    int m, k;
    scanf("%d", &m);
    for (int i = 0; i < m; i++) {
        scanf("%d", &k);
        if (Cut(root, k)) {
            Show(root);
            printf("\n");
        } else {
            printf("0\n");
        }
    }
    return 0;
}
