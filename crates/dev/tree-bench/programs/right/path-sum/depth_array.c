#include <stdio.h>
#include <stdlib.h>

typedef struct CS {
    int data;
    struct CS *child, *brother;
} CS;

int way[110], K, ok = 0;

CS *Read() {
    int x;
    scanf("%d", &x);
    if (x == 0) return NULL;
    CS *p = (CS *)malloc(sizeof(CS));
    p->data = x;
    p->child = Read();
    p->brother = Read();
    return p;
}

void Walk(CS *p, int depth, int sum) {
    if (p == NULL || ok) return;
    way[depth] = p->data;
    if (p->child == NULL && sum + p->data == K) {
        for (int i = 0; i <= depth; i++) printf("%d ", way[i]);
        printf("\n");
        ok = 1;
        return;
    }
    Walk(p->child, depth + 1, sum + p->data);
    Walk(p->brother, depth, sum);
}

int main() {
    CS *root = Read();
    scanf("%d", &K);
    Walk(root, 0, 0);
    if (!ok) printf("0\n");
    return 0;
}
