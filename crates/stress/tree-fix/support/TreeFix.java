import java.io.*;
import java.net.*;
import java.util.*;

/** Does for Java what helper.c does for C, and runs many variants in one process: see runner.rs. */
public class TreeFix {
    public static int variant;
    static long budget, steps, epoch;
    static int[] hits = new int[1 << 16], records = new int[1 << 16];
    static PrintStream notes = System.err;
    static volatile boolean failed;
    static long notedTime;
    static int lastSite;

    /** Once a millisecond has passed, it is put down to the site that ran last. */
    static void noteTime(int site) {
        long now = System.nanoTime() / 1000000;
        if (steps > 1 && now > notedTime) notes.println("@t " + lastSite + " " + (now - notedTime));
        notedTime = now;
        lastSite = site;
    }

    public static boolean step(int site) {
        if (++steps > budget) {
            if (!failed && variant == 0) notes.println("@s 0 0");
            failed = true;
            throw new Error();
        }
        if (variant != 0) return true;
        noteTime(site);
        if (steps == epoch) {
            epoch *= 2;
            Arrays.fill(hits, 0);
            notes.println("@e 0 0");
        }
        if (Integer.bitCount(++hits[site]) == 1) notes.println("@h " + site + " " + hits[site]);
        return true;
    }

    public static void round(int site, int rounds) {
        if (variant == 0 && Integer.bitCount(rounds) == 1 && rounds > records[site])
            notes.println("@l " + site + " " + (records[site] = rounds));
    }

    static class Exit extends Error {}

    public static void exit(int status) {
        failed |= status != 0;
        throw new Exit();
    }

    /** The files that stand for the run's standard streams, if the program asks for their descriptors. */
    static List<Closeable> opened = new ArrayList<>();
    static FileOutputStream printedToFile;
    static byte[] given;

    public static FileDescriptor in() {
        try {
            java.nio.file.Files.write(new File("given").toPath(), given);
            FileInputStream stream = new FileInputStream("given");
            opened.add(stream);
            return stream.getFD();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static FileDescriptor out() {
        try {
            if (printedToFile == null) opened.add(printedToFile = new FileOutputStream("printed"));
            return printedToFile.getFD();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Gives the sign of the run's grade. */
    static char run(String example) throws Exception {
        String[] parts = example.split("\u001f", -1);
        budget = Long.parseLong(parts[0]);
        steps = 0;
        epoch = 4096;
        failed = false;
        if (variant == 0) {
            Arrays.fill(hits, 0);
            Arrays.fill(records, 0);
            notes.println("@n");
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        given = parts[1].getBytes();
        System.setIn(new ByteArrayInputStream(given));
        System.setOut(new PrintStream(output));
        URL[] here = {TreeFix.class.getProtectionDomain().getCodeSource().getLocation()};
        // A new loader gives the program new static fields.
        URLClassLoader loader = new URLClassLoader(here, null) {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.equals("TreeFix") ? TreeFix.class : super.findClass(name);
            }
        };
        try {
            java.lang.reflect.Method main = loader.loadClass("Main").getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (Throwable thrown) {
            failed |= !(thrown.getCause() instanceof Exit);
        }
        Thread[] threads = new Thread[64];
        for (int count = Thread.enumerate(threads); count-- > 0;)
            if (threads[count] != Thread.currentThread() && !threads[count].isDaemon()) threads[count].join();
        // Until now, the program's own threads may have loaded classes.
        loader.close();
        for (Closeable stream : opened) stream.close();
        opened.clear();
        if (printedToFile != null) output.write(java.nio.file.Files.readAllBytes(new File("printed").toPath()));
        printedToFile = null;
        String printed = output.toString().replace(System.lineSeparator(), "\n");
        if (failed) return '!';
        if (printed.equals(parts[2]) || (printed + "\n").equals(parts[2])) return '+';
        return printed.replaceAll("\\s", "").equals(parts[2].replaceAll("\\s", "")) ? '~' : '-';
    }

    public static void main(String[] arguments) throws Exception {
        String[] job = new Scanner(System.in).useDelimiter("\\A").next().split("\u001e");
        PrintStream results = System.out;
        System.setErr(new PrintStream(new OutputStream() { public void write(int ignored) {} }));
        for (String task : job[0].split(" ")) {
            String[] numbers = task.split(":");
            variant = Integer.parseInt(numbers[0]);
            results.print(run(job[1 + Integer.parseInt(numbers[1])]));
            results.flush();
        }
    }
}
