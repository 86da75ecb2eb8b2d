import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);
    static int[] val = new int[105], son = new int[105], bro = new int[105];
    static int n, k;
    static StringBuilder out = new StringBuilder();

    static int read() {
        int x = in.nextInt();
        if (x == 0) return 0;
        int u = ++n;
        val[u] = x;
        son[u] = read();
        bro[u] = read();
        return u;
    }

    // 回溯时从叶子往上记，最后整个反转
    static boolean find(int u, long sum) {
        if (u == 0) return false;
        if (son[u] == 0 ? sum + val[u] == k : find(son[u], sum + val[u])) {
            out.append(' ').append(val[u]);
            return true;
        }
        return find(bro[u], sum);
    }

    public static void main(String[] args) {
        read();
        k = in.nextInt();
        System.out.println(find(1, 0) ? out.reverse() : "0");
    }
}
