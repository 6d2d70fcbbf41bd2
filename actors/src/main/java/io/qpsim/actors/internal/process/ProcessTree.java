package io.qpsim.actors.internal.process;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.verbs.Command;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The real processes of one program, and their connections. This is the one place that waits for them in real time;
 * how long that takes decides nothing, but for a thread that runs for seconds without a call.
 */
final class ProcessTree {
    /** Linux would refuse to run the supervisor itself while another thread's new child still has it open from its copying. */
    private static final String LOADER = "/lib64/ld-linux-x86-64.so.2";

    private static final int SIGURG = 23;
    private static final long FIRST_NUDGE_NANOS = 30_000;
    private static final long MOST_NANOS_BETWEEN_NUDGES = 20_000_000;
    private static final long NANOS_UNTIL_YIELD = 1_000_000_000;
    private static final long MOST_NANOS_WITHOUT_A_CALL =
            Long.getLong("qpsim.secondsWithoutACall", 120) * 1_000_000_000;
    private static final int QUICK_LOOKS = 200;
    private static final int QUICK_READS = 30;
    private static final long QUICK_LOOK_NANOS = 20_000;

    final SharedPage page;
    /** The threads that have connected, and that no one has taken yet. */
    final List<Link> newThreads = new ArrayList<>();

    final Path folder;
    private final Output output;
    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Set<Link> links = new HashSet<>();
    private final Map<Long, Descriptor> newDescriptors = new HashMap<>();
    private final Process supervisor;
    private @Nullable Link orders;
    private OptionalInt waitStatus = OptionalInt.empty();
    private boolean hasChanged = true;
    /** The threads that sleep in the kernel, and not in a call of ours. */
    private List<Task> outside = List.of();

    private long nanosWithoutACall;

    /** What the owner knows of a thread, by its id. */
    interface Threads {
        /** Whether it waits for our reply. */
        boolean isParked(int tid);

        /** Whether it has connected, and so can be nudged. */
        boolean isKnown(int tid);
    }

    ProcessTree(Path folder, Command command, Path file, Output output) throws IOException {
        this.folder = folder;
        this.output = output;
        try {
            NativeFiles.copyTo(folder);
            page = new SharedPage(folder.resolve("shared"));
            listener.bind(UnixDomainSocketAddress.of(folder.resolve("socket")), 4096)
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_ACCEPT);
            supervisor = builderOf(command, file).start();
        } catch (IOException e) {
            listener.close();
            selector.close();
            NativeFiles.remove(folder);
            throw e;
        }
    }

    /** As {@code waitpid} gave it for the first process, once that has ended. */
    OptionalInt waitStatus() {
        return waitStatus;
    }

    List<Task> outside() {
        return outside;
    }

    void onChange() {
        hasChanged = true;
    }

    /** Whether anything may have run, started or ended that is not ours to run. */
    boolean isUnsettled() {
        return hasChanged || (!outside.isEmpty() && outside.stream().anyMatch(Task::hasStirred));
    }

    /** Waits for the next request of a thread that has its turn. There is none if it ends, or sleeps in the kernel. */
    @SuppressWarnings("ThreadPriorityCheck") // It only saves real time.
    void await(Link thread, Threads threads, boolean mayBeSpinning) throws IOException {
        // Waking a core that has gone idle costs more than most calls do.
        for (int i = 0; i < QUICK_READS && thread.requests.isEmpty() && !thread.isClosed(); i++) {
            Thread.yield();
            thread.receive();
        }
        if (thread.isClosed()) {
            links.remove(thread);
            hasChanged = true;
        }
        // Most come back at once. Another connection may be ready first, as when the thread has made a descriptor.
        for (int i = 0; i < 3 && !mayBeSpinning && thread.requests.isEmpty() && !thread.isClosed(); i++) {
            if (select(1) == 0) {
                break;
            }
        }
        if (thread.requests.isEmpty() && waitUntilAllSleep(threads, () -> !thread.requests.isEmpty())) {
            hasChanged = true;
        }
    }

    void settle(Threads threads) throws IOException {
        waitUntilAllSleep(threads, () -> false);
        hasChanged = false;
    }

    /** A thread has made a call of its own accord. */
    void onCall() {
        nanosWithoutACall = 0;
    }

    /**
     * Waits until every thread sleeps, in a call of ours or in the kernel, and none has run between two looks. One that
     * a debugger holds does not sleep, and so holds virtual time too. Returns false if there was no need after all.
     */
    private boolean waitUntilAllSleep(Threads threads, BooleanSupplier isNeedless) throws IOException {
        List<Task> before = List.of();
        long last = System.nanoTime();
        long running = 0;
        long nextNudge = FIRST_NUDGE_NANOS;
        for (int looks = 0; !isNeedless.getAsBoolean(); looks++) {
            boolean slept = before.stream().allMatch(Task::isAsleep)
                    && before.stream().allMatch(task -> threads.isParked(task.tid()) || task.hasLeftTheCpu());
            List<Task> tasks = Task.below((int) supervisor.pid());
            boolean hasMoved = selector.selectNow(this::onReady) > 0;
            hasMoved |= drainOutput();
            boolean isHeld = isHeld(tasks);
            boolean allSleep = !isHeld && tasks.stream().allMatch(Task::isAsleep);
            if (slept && allSleep && !hasMoved && tasks.equals(before)) {
                if (waitStatus.isEmpty() && tasks.isEmpty()) {
                    throw new Misuse("lost its supervisor, which something has killed");
                }
                outside = tasks.stream()
                        .filter(task ->
                                task.pid() != supervisor.pid() && !task.hasEnded() && !threads.isParked(task.tid()))
                        .toList();
                return true;
            }
            before = tasks;
            long now = System.nanoTime();
            running += isHeld ? 0 : now - last;
            last = now;
            if (nanosWithoutACall + running > MOST_NANOS_WITHOUT_A_CALL) {
                throw new Misuse(
                        "ran for " + MOST_NANOS_WITHOUT_A_CALL / 1_000_000_000
                                + " s of real time without a call that waits; if it only computes, raise -Dqpsim.secondsWithoutACall");
            }
            if (running >= nextNudge) {
                nextNudge = running + Math.min(running, MOST_NANOS_BETWEEN_NUDGES);
                page.setMustYield(
                        nanosWithoutACall + running > NANOS_UNTIL_YIELD && running > MOST_NANOS_BETWEEN_NUDGES);
                tasks.stream()
                        .filter(task ->
                                task.state() == 'R' && threads.isKnown(task.tid()) && !threads.isParked(task.tid()))
                        .forEach(task -> order(task.pid(), task.tid(), SIGURG, 0, 0));
            }
            if (!allSleep && !isNeedless.getAsBoolean()) {
                pause(looks, isHeld);
            }
        }
        nanosWithoutACall += running;
        return false;
    }

    /** Gives the real world this long. */
    void idle(int millis) throws IOException {
        select(millis);
        hasChanged = true;
    }

    /** As a timer sends it: to one thread, or with 0, to any. */
    void signal(int pid, int tid, int signal, long value) {
        order(pid, tid, signal, 1, value);
        hasChanged = true;
    }

    /** The descriptor that a request names. Its own first message was sent before that. */
    Descriptor takeDescriptor(long id) {
        try {
            for (int ready = 1; ready > 0 && !newDescriptors.containsKey(id); ) {
                ready = selector.selectNow(this::onReady);
            }
            // Only this takes its cancelled key away. Until then, a close would not reach the program.
            selector.selectNow(this::onReady);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return requireNonNull(newDescriptors.remove(id));
    }

    boolean drainOutput() throws IOException {
        return output.drain(supervisor.getInputStream());
    }

    /** Returns when every process is gone. */
    void close() throws IOException {
        try (selector;
                listener) {
            selector.selectNow(this::onReady);
            if (orders != null) {
                orders.channel.shutdownOutput();
            } else {
                listener.close();
                links.forEach(Link::close);
                selector.selectNow();
            }
            supervisor.onExit().join();
            for (boolean more = true; more; ) {
                more = drainOutput();
            }
        } finally {
            links.forEach(Link::close);
            supervisor.destroyForcibly();
            NativeFiles.remove(folder);
        }
    }

    /** A debugger that has yet to start its program holds time too. */
    private static boolean isHeld(List<Task> tasks) {
        return tasks.stream()
                .anyMatch(task -> task.isHeldByADebugger()
                        || (task.isDebugger()
                                && !task.hasEnded()
                                && task.children().isEmpty()));
    }

    private void pause(int looks, boolean isHeld) throws IOException {
        if (looks < QUICK_LOOKS) {
            LockSupport.parkNanos(QUICK_LOOK_NANOS);
            selector.selectNow(this::onReady);
        } else {
            select(isHeld ? 5 : 1);
        }
    }

    private int select(int millis) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the run was interrupted");
        }
        return selector.select(this::onReady, millis);
    }

    /** {@code struct order} in {@code supervisor.c}. */
    private void order(long... words) {
        if (orders != null) {
            orders.send(words);
        }
    }

    private void onReady(SelectionKey key) {
        if (key.attachment() instanceof Link link) {
            link.receive();
            onReceived(link, key);
            return;
        }
        try {
            for (SocketChannel next = listener.accept(); next != null; next = listener.accept()) {
                Link link = new Link(next);
                links.add(link);
                next.configureBlocking(false).register(selector, SelectionKey.OP_READ, link);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void onReceived(Link link, SelectionKey key) {
        Request first = link.requests.peek();
        if (link.isClosed()) {
            links.remove(link);
            hasChanged = true;
        }
        switch (first == null ? "" : first.operation) {
            case "thread" -> {
                if (!link.isClosed() && !newThreads.contains(link)) {
                    newThreads.add(link);
                }
                hasChanged = true;
            }
            case "descriptor" -> {
                key.cancel();
                links.remove(link);
                newDescriptors.put(link.requests.remove().word(), new Descriptor(link.channel, first.number()));
            }
            case "supervisor" -> {
                orders = link;
                link.requests.remove();
                onReceived(link, key);
            }
            case "ended" -> waitStatus = OptionalInt.of(link.requests.remove().number());
            default -> {}
        }
    }

    private ProcessBuilder builderOf(Command command, Path file) {
        ProcessBuilder builder = new ProcessBuilder()
                .directory(command.directory().toAbsolutePath().toFile())
                .redirectErrorStream(true)
                .redirectInput(
                        command.hasStandardInput()
                                ? ProcessBuilder.Redirect.INHERIT
                                : ProcessBuilder.Redirect.from(new File("/dev/null")));
        Map<String, String> variables = builder.environment();
        variables.putAll(command.variables());
        variables.put("QPSIM_PROGRAM", folder.toString());
        if (!command.hasStandardInput()) {
            variables.put("QPSIM_DETACH", "1");
        }
        variables.merge("PATH", folder.toString(), (theirs, ours) -> ours + ":" + theirs);
        variables.merge("LD_LIBRARY_PATH", folder.toString(), (theirs, ours) -> ours + ":" + theirs);
        variables.merge("ASAN_OPTIONS", "verify_asan_link_order=0", (theirs, ours) -> ours + ":" + theirs);
        // What the user preloads comes first, as a sanitizer's runtime must.
        String preload = requireNonNullElse(variables.remove("LD_PRELOAD"), "") + " "
                + folder.resolve(NativeFiles.VERBS) + " " + folder.resolve(NativeFiles.CM);
        return builder.command(Stream.concat(
                        Stream.of(LOADER, folder.resolve(NativeFiles.SUPERVISOR), folder, preload.strip(), file)
                                .map(String::valueOf),
                        command.words().stream())
                .toList());
    }
}
