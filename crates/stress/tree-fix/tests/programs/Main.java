import java.util.*;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        List<Integer> values = new ArrayList<>();
        int open = 1;
        while (open > 0) {
            int value = in.nextInt();
            open += value == 0 ? -1 : 1;
            if (value != 0) values.add(value);
        }
        Integer low = in.nextInt(), high = in.nextInt();
        int count;
        count = 0;
        for (Integer value : values) {
            if (value.equals(low) || Math.signum(value - (double) low) == 1 && value <= high) count++;
        }
        System.out.println(count);
        System.exit(0);
    }
}
