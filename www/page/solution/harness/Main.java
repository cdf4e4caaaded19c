/* Run this file, and paste what it prints into the page. */ import java.util.*; import java.util.concurrent.*; import java.util.function.*; import java.util.stream.*; IMPORTS public class Main { public static void main(String[] arguments) { Harness.run(); } } SOLUTION

// All that comes before the solution is on its first line, so that its lines keep their numbers.
class Harness {
    static String solve(int n, List<String> logs) throws Exception {
        var constructor = OWNER.class.getDeclaredConstructor();
        constructor.setAccessible(true);
        for (var method : OWNER.class.getDeclaredMethods()) {
            if (!method.getName().equals("ENTRY") || method.getParameterCount() != 2) continue;
            method.setAccessible(true);
            Object given = method.getParameterTypes()[1].isArray() ? logs.toArray(new String[0]) : new ArrayList<>(logs);
            Object[] result = {method.invoke(constructor.newInstance(), n, given)};
            if (result[0] == null) throw new Exception("It returned null.");
            String text = Arrays.deepToString(result).replace(" ", "");
            return text.substring(1, text.length() - 1);
        }
        throw new Exception("There is no method ENTRY(n, logs).");
    }

    static String attempt(String[] test) {
        var task = new FutureTask<>(() -> solve(Integer.parseInt(test[0]), List.of(test[1].split(" "))));
        new Thread(task).start();
        try {
            return task.get(3, TimeUnit.SECONDS);
        } catch (TimeoutException error) {
            return "failed: Out of time. It was not done after 3 seconds.";
        } catch (Throwable error) {
            while (error.getCause() != null) error = error.getCause();
            return "failed: " + error;
        }
    }

    static void run() {
        String report = "", others = "\non other logs:";
        for (String line : TESTS) {
            String[] test = line.split("\\|", -1);
            if (test[2].isEmpty() == report.isEmpty()) continue;
            String result = attempt(test);
            if (report.isEmpty() && !result.equals(test[2])) {
                report = "wrong on this log. Paste all of this into the page to see why.\nn = " + test[0] + "\nlogs = "
                    + test[1] + "\nexpected " + test[2] + "\n" + (result.startsWith("[") ? "returned " : "") + result;
            } else if (!report.isEmpty() && result.startsWith("[")) {
                report += others + " " + result;
                others = "";
            }
            if (!result.startsWith("[")) break;
        }
        System.out.println("\nexclusive-time: your solution is " + (report.isEmpty() ? "right on all logs." : report));
        // A solution that is still running would keep the program alive.
        System.exit(0);
    }

    // Each is n|logs|answer, the smallest first. Those with no answer help the page to name a mistake.
    static final String[] TESTS = {
        // LOGS
    };
}
