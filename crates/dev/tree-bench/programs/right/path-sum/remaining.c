#include <stdio.h>
#include <stdlib.h>

struct cell {
    int weight;
    struct cell *down;
    struct cell *across;
};

int trail[64];
int length = 0;

struct cell *load()
{
    int weight;
    struct cell *c = NULL;
    scanf("%d", &weight);
    if (weight != 0) {
        c = malloc(sizeof(struct cell));
        c->weight = weight;
        c->down = load();
        c->across = load();
    }
    return c;
}

int seek(struct cell *c, long long rest, int depth)
{
    struct cell *kid;
    trail[depth] = c->weight;
    rest -= c->weight;
    if (c->down == NULL) {
        length = depth + 1;
        return rest == 0;
    }
    kid = c->down;
    while (kid != NULL) {
        if (seek(kid, rest, depth + 1))
            return 1;
        kid = kid->across;
    }
    return 0;
}

int main()
{
    struct cell *root = load();
    int goal, i;
    scanf("%d", &goal);
    if (!seek(root, goal, 0)) {
        printf("0\n");
        return 0;
    }
    for (i = 0; i < length; i++)
        printf("%d ", trail[i]);
    printf("\n");
    return 0;
}
