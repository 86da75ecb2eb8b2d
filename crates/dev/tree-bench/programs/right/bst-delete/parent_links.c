#include <stdio.h>
#include <stdlib.h>

typedef struct tnode {
    int item;
    struct tnode *parent, *lson, *rson;
} tnode;

tnode *top = NULL;

void put(int item) {
    tnode *fresh = (tnode *)calloc(1, sizeof(tnode));
    tnode *cur = top, *prev = NULL;
    fresh->item = item;
    while (cur != NULL) {
        prev = cur;
        cur = item < cur->item ? cur->lson : cur->rson;
    }
    fresh->parent = prev;
    if (prev == NULL)
        top = fresh;
    else if (item < prev->item)
        prev->lson = fresh;
    else
        prev->rson = fresh;
}

void take(int item) {
    tnode *cur = top, *next;
    while (cur->item != item)
        cur = item < cur->item ? cur->lson : cur->rson;
    while (cur->lson != NULL || cur->rson != NULL) {
        if (cur->lson != NULL) {
            next = cur->lson;
            while (next->rson != NULL) next = next->rson;
        } else {
            next = cur->rson;
            while (next->lson != NULL) next = next->lson;
        }
        cur->item = next->item;
        cur = next;
    }
    if (cur->parent->lson == cur)
        cur->parent->lson = NULL;
    else
        cur->parent->rson = NULL;
    free(cur);
}

int main() {
    tnode *ring[128];
    int count, item, f = 0, r = 0, started = 0;
    scanf("%d", &count);
    while (count-- > 0 && scanf("%d", &item) == 1) put(item);
    scanf("%d", &count);
    while (count-- > 0 && scanf("%d", &item) == 1) take(item);
    ring[r++] = top;
    while (f != r) {
        tnode *now = ring[f];
        f = (f + 1) % 128;
        if (started) putchar(' ');
        started = 1;
        printf("%d", now->item);
        if (now->lson) { ring[r] = now->lson; r = (r + 1) % 128; }
        if (now->rson) { ring[r] = now->rson; r = (r + 1) % 128; }
    }
    return 0;
}
