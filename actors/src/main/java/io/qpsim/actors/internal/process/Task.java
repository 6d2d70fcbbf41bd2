package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A thread as {@code /proc} shows it at one moment.
 *
 * @param switches how often it has left a CPU; if it sleeps now and this has not changed, it has not run meanwhile
 */
record Task(int pid, int tid, String name, char state, long switches, List<Integer> children) {
    /** The names of {@code is_debugger} in {@code message.c}. */
    private static final Pattern DEBUGGER = Pattern.compile("gdb|gdbserver|gdb-multiarch|lldb|lldb-server");

    /** Every thread of a process and of those below it. */
    static List<Task> below(int root) {
        List<Task> all = new ArrayList<>();
        ArrayDeque<Integer> processes = new ArrayDeque<>(List.of(root));
        while (!processes.isEmpty()) {
            int pid = processes.remove();
            for (String name : requireNonNullElse(new File("/proc/" + pid + "/task").list(), new String[0])) {
                int tid = Integer.parseInt(name);
                List<Integer> children = Pattern.compile(" ")
                        .splitAsStream(read(pid, tid, "children"))
                        .filter(word -> !word.isBlank())
                        .map(Integer::valueOf)
                        .toList();
                all.add(of(pid, tid, children));
                processes.addAll(children);
            }
        }
        return all;
    }

    /** One that has gone counts as running, so that the look is repeated. */
    private static Task of(int pid, int tid, List<Integer> children) {
        String status = read(pid, tid, "status");
        return status.isEmpty()
                ? new Task(pid, tid, "", 'R', 0, children)
                : new Task(
                        pid,
                        tid,
                        field(status, "Name"),
                        field(status, "\nState").charAt(0),
                        Long.parseLong(field(status, "\nvoluntary_ctxt_switches"))
                                + Long.parseLong(field(status, "\nnonvoluntary_ctxt_switches")),
                        children);
    }

    /** Empty if it has gone. */
    static String executableOf(int pid) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + pid + "/exe")).toString();
        } catch (IOException gone) {
            return "";
        }
    }

    boolean hasStirred() {
        return !equals(of(pid, tid, children));
    }

    /** A thread shows as asleep from the moment it means to sleep, as all through a waitpid. This read waits that out. */
    boolean hasLeftTheCpu() {
        return !read(pid, tid, "syscall").startsWith("running");
    }

    boolean isAsleep() {
        return state == 'S' || hasEnded() || isStoppedByASignal();
    }

    boolean hasEnded() {
        return state == 'Z';
    }

    boolean isHeldByADebugger() {
        return state == 't';
    }

    /** Time must go on, for another process of the program may be the one to continue it. */
    boolean isStoppedByASignal() {
        return state == 'T';
    }

    boolean isDebugger() {
        return tid == pid && DEBUGGER.matcher(name).matches();
    }

    /** The system call that it sleeps in. */
    String describeWait() {
        String number = read(pid, tid, "syscall").replaceFirst("(?s) .*", "");
        return switch (number) {
            case "0", "19", "45", "47" -> "a read";
            case "1", "20", "44", "46" -> "a write";
            case "61", "247" -> "a wait for a child";
            case "130", "128", "34" -> "a wait for a signal";
            case "202" -> "a futex";
            case "35", "230" -> "a sleep in real time";
            default -> "system call " + number;
        };
    }

    boolean readsInput() {
        return read(pid, tid, "syscall").startsWith("0 0x0 ") && hasOurInput(pid);
    }

    static boolean hasOurInput(int pid) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + pid + "/fd/0"))
                    .equals(Files.readSymbolicLink(Path.of("/proc/self/fd/0")));
        } catch (IOException gone) {
            return false;
        }
    }

    private static String field(String status, String name) {
        int start = status.indexOf(name + ":\t") + name.length() + 2;
        return status.substring(start, status.indexOf('\n', start));
    }

    private static String read(int pid, int tid, String file) {
        try (InputStream in = new FileInputStream("/proc/" + pid + "/task/" + tid + "/" + file)) {
            return new String(in.readNBytes(1 << 20), ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }
}
