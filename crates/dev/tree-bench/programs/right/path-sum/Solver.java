import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Scanner;

class Vertex {
    int label;
    Vertex eldest;
    Vertex younger;
}

public class Main {
    private final Scanner reader = new Scanner(System.in);
    private final Deque<Integer> route = new ArrayDeque<>();

    private Vertex parse() {
        int label = reader.nextInt();
        if (label == 0) {
            return null;
        }
        Vertex vertex = new Vertex();
        vertex.label = label;
        vertex.eldest = parse();
        vertex.younger = parse();
        return vertex;
    }

    private boolean explore(Vertex vertex, long wanted) {
        if (vertex == null) {
            return false;
        }
        route.addLast(vertex.label);
        if (vertex.eldest == null && wanted == vertex.label) {
            return true;
        }
        if (explore(vertex.eldest, wanted - vertex.label)) {
            return true;
        }
        route.removeLast();
        return explore(vertex.younger, wanted);
    }

    public static void main(String[] args) {
        Main solver = new Main();
        Vertex root = solver.parse();
        if (solver.explore(root, solver.reader.nextInt())) {
            for (int label : solver.route) {
                System.out.print(label + " ");
            }
            System.out.println();
        } else {
            System.out.println("0");
        }
    }
}
