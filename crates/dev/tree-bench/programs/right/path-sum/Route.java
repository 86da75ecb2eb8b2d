import java.util.*;

public class Main {
    static class Node {
        int value;
        Node first, next;
    }

    static Scanner in = new Scanner(System.in);
    static List<Integer> path = new ArrayList<>();

    static Node read() {
        int x = in.nextInt();
        if (x == 0) return null;
        Node n = new Node();
        n.value = x;
        n.first = read();
        n.next = read();
        return n;
    }

    static boolean find(Node n, int k) {
        if (n == null) return false;
        path.add(n.value);
        if (n.first == null && k == n.value) return true;
        if (find(n.first, k - n.value)) return true;
        path.remove(path.size() - 1);
        return find(n.next, k);
    }

    public static void main(String[] args) {
        Node root = read();
        if (find(root, in.nextInt())) {
            for (int v : path) System.out.print(v + " ");
            System.out.println();
        } else {
            System.out.println(0);
        }
    }
}
