#include <stdio.h>
int order[5010], first[5010], last[5010], gone[5010];
int total;

void scan_tree(void)
{
    int v, start, me;
    scanf("%d", &v);
    if (v == 0) return;
    start = total;
    scan_tree();
    me = total++;
    order[me] = v;
    scan_tree();
    first[me] = start;
    last[me] = total - 1;
}

int locate(int v)
{
    int i;
    for (i = 0; i < total; i++)
        if (order[i] == v && !gone[i])
            return i;
    return -1;
}

int main(void)
{
    int m, v, at, i;
    scan_tree();
    scanf("%d", &m);
    while (m > 0)
    {
        m--;
        scanf("%d", &v);
        at = locate(v);
        if (at < 0)
        {
            puts("0");
            continue;
        }
        for (i = first[at]; i <= last[at]; i++)
            gone[i] = 1;
        for (i = 0; i < total; i++)
            if (!gone[i])
                printf("%d ", order[i]);
        putchar('\n');
    }
    return 0;
}
