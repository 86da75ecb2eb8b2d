#include <stdio.h>
#include <stdlib.h>

struct node {
    int v;
    struct node *l, *r;
};

struct node *add(struct node *t, int v) {
    if (t == NULL) {
        t = malloc(sizeof(struct node));
        t->v = v;
        t->l = t->r = NULL;
    } else if (v < t->v) {
        t->l = add(t->l, v);
    } else {
        t->r = add(t->r, v);
    }
    return t;
}

int biggest(struct node *t) {
    while (t->r != NULL) t = t->r;
    return t->v;
}

int smallest(struct node *t) {
    while (t->l != NULL) t = t->l;
    return t->v;
}

struct node *drop(struct node *t, int v) {
    if (t == NULL) return NULL;
    if (v < t->v) {
        t->l = drop(t->l, v);
    } else if (v > t->v) {
        t->r = drop(t->r, v);
    } else if (t->l != NULL) {
        t->v = biggest(t->l);
        t->l = drop(t->l, t->v);
    } else if (t->r != NULL) {
        t->v = smallest(t->r);
        t->r = drop(t->r, t->v);
    } else {
        return NULL;
    }
    return t;
}

int main() {
    struct node *root = NULL, *q[105];
    int n, k, v, head = 0, tail = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &v);
        root = add(root, v);
    }
    scanf("%d", &k);
    for (int i = 0; i < k; i++) {
        scanf("%d", &v);
        root = drop(root, v);
    }
    q[tail++] = root;
    while (head < tail) {
        struct node *p = q[head++];
        if (head > 1) printf(" ");
        printf("%d", p->v);
        if (p->l != NULL) q[tail++] = p->l;
        if (p->r != NULL) q[tail++] = p->r;
    }
    printf("\n");
    return 0;
}
