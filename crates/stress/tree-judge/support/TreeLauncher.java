import java.lang.reflect.*;

/** Starts Main only if Java 11 would. */
public class TreeLauncher {
    public static void main(String[] arguments) throws Throwable {
        Method main = null;
        try {
            main = Class.forName("Main", false, TreeLauncher.class.getClassLoader()).getMethod("main", String[].class);
        } catch (ClassNotFoundException missing) {
            stop("Could not find or load main class Main");
        } catch (NoSuchMethodException missing) {
            stop("Main method not found in class Main");
        }
        if (!Modifier.isStatic(main.getModifiers())) stop("Main method is not static in class Main");
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    static void stop(String cause) {
        System.err.println("Error: " + cause);
        System.exit(1);
    }
}
