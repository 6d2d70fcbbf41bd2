package io.qpsim.actors.internal.process;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.Client;
import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulationFailure;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.ConnectionId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One program, from its start to its end, as a client of its host. */
final class ProgramHandle implements Program, Client {
    private static final int SIGNALLED = 128;
    private static final int LOOKS_OUTSIDE = 15;
    private static final int MILLIS_BETWEEN_LOOKS = 20;
    private static final List<String> SIGNALS = List.of(
            "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV", "USR2", "PIPE", "ALRM",
            "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU", "URG", "XCPU", "XFSZ", "VTALRM", "PROF",
            "WINCH", "IO", "PWR", "SYS");

    final Launcher launcher;
    final HostActor host;
    /** Unique on its host. */
    final String name;
    /** The connections that it has had a part in. */
    final Set<ConnectionId> connections = new HashSet<>();

    final RemoteCommands remotes = new RemoteCommands(this);
    /** Is told, in this host's turn, when it has ended or failed. */
    Runnable whenEnded = () -> {};

    private final Command command;
    private final Path file;
    private final Output output;
    private final Clock.Timer awaitedTimer;
    private final Clock.Timer daemonTimer;
    private @Nullable Running running;
    private boolean isOver;
    private boolean isStarting = true;
    private final Set<String> qpNames = new HashSet<>();
    private final String suffix;
    private int looksInVain;
    private volatile boolean hasBusyThread;
    private OptionalInt waitStatus = OptionalInt.empty();
    private boolean isObserved;
    private Optional<String> failure = Optional.empty();
    private @Nullable Remark lastRefusal;
    private @Nullable Remark crash;

    private record Running(ProcessTree tree, Processes processes, Scheduler scheduler) {}

    /** Something to say of a place in the program, whose line is looked up only if it is said. */
    private record Remark(String before, Backtrace where, String after) {
        @Override
        public String toString() {
            return before + where.describe() + after;
        }
    }

    private interface Action {
        void run() throws IOException;
    }

    ProgramHandle(Launcher launcher, HostActor host, Command command, Path file, int earlier) {
        this.launcher = launcher;
        this.host = host;
        this.command = command;
        this.file = file;
        suffix = earlier == 0 ? "" : "-" + (earlier + 1);
        name = file.getFileName() + suffix;
        output = new Output(command.outputReader());
        String purpose = "a sleep or a poll of " + name + " on " + host.name();
        awaitedTimer = host.timer(purpose, false, this::advance);
        daemonTimer = host.timer(purpose, true, this::advance);
    }

    @Override
    public Command command() {
        return command;
    }

    @Override
    public OptionalInt exitStatus() {
        isObserved |= waitStatus.isPresent();
        return waitStatus.isEmpty()
                ? waitStatus
                : OptionalInt.of(wasSignalled() ? SIGNALLED + signal() : waitStatus.getAsInt() >> 8);
    }

    @Override
    public boolean wasSignalled() {
        return signal() != 0;
    }

    @Override
    public Optional<String> failure() {
        isObserved |= failure.isPresent();
        return failure;
    }

    @Override
    public String output() {
        return output.toString();
    }

    @Override
    public String describe() {
        String who = command.words().get(0);
        if (failure.isPresent()) {
            return failure.get();
        }
        if (waitStatus.isEmpty()) {
            return who
                    + (isOver ? " was stopped" : running == null ? " has yet to start" : ": " + describeWaits(running));
        }
        String signalName =
                signal() <= SIGNALS.size() && wasSignalled() ? "SIG" + SIGNALS.get(signal() - 1) : "signal " + signal();
        return who
                + (wasSignalled() ? " was killed by " + signalName : " exited with " + (waitStatus.getAsInt() >> 8))
                + (waitStatus.getAsInt() == 0
                        ? ""
                        : (crash == null ? "" : (wasSignalled() ? "" : "; a process of it crashed") + crash)
                                + (lastRefusal == null ? "" : "; " + lastRefusal));
    }

    @Override
    public boolean isConcernedBy(Event event) {
        Origin origin = event.origin();
        if (running != null) {
            running.processes.all().forEach(QpCalls::noteConnections);
        }
        return connections.contains(origin.connection())
                || remotes.areConcernedBy(event)
                || (origin.host().equals(host.name()) && qpNames.contains(origin.qp()));
    }

    @Override
    public int await() {
        host.await(
                "the end of " + command.words().get(0),
                () -> Optional.of(this).filter(program -> isOver || waitStatus.isPresent()));
        return exitStatus()
                .orElseThrow(() -> new SimulationFailure(
                        Simulation.Outcome.STOPPED,
                        "on " + host.name() + ", " + failure().orElseGet(this::describe)));
    }

    @Override
    public void kill() {
        host.checkCaller();
        end(true);
    }

    @Override
    public boolean isAwaited() {
        return !command.isDaemon() && !isOver && waitStatus.isEmpty();
    }

    @Override
    public boolean claims(Event.Detail item) {
        if (running == null) {
            return false;
        }
        boolean claimed = false;
        for (ProgramProcess process : running.processes.all()) {
            claimed |= DeviceCalls.claims(process, item);
        }
        if (claimed && item instanceof WorkCompletion) {
            running.tree.page.countCompletion();
        }
        // The event of a request that has yet to be taken names an id that the program does not know.
        if (claimed || item instanceof AsyncEvent || item instanceof CmEvent) {
            running.processes.onNews();
            running.scheduler.wake(Wait.Kind::isBusy);
        }
        return claimed;
    }

    @Override
    public void advance() {
        Running now = running;
        if (now != null) {
            guarded(() -> advance(now));
        }
    }

    Dice dice(String purpose) {
        return host.site().dice(purpose + " of the program " + name);
    }

    String nextQpName(ProgramProcess maker) {
        String next = maker.name + suffix + ".qp" + (qpNames.size() + 1);
        qpNames.add(next);
        return next;
    }

    void startInItsTurn() {
        host.execute(() -> {
            if (!isOver) {
                guarded(this::start);
            }
        });
    }

    /** Its host has crashed, or the run is being closed: nobody is told. */
    void vanish() {
        end(false);
    }

    /** Something that it has started on another host has gone wrong in a way that no exit status tells. */
    void fail(String why) {
        failure = failure.or(() -> Optional.of(why));
        end(true);
    }

    /** Any thread may call this. */
    void onRemoteWrite() {
        if (hasBusyThread) {
            hasBusyThread = false;
            host.execute(() -> {
                if (running != null) {
                    running.scheduler.wake(Wait.Kind::isBusy);
                    advance();
                }
            });
        }
    }

    void onRefusal(ProgramThread thread, Reply reply) {
        String call = thread.request.call();
        String before = "the last call to be refused was " + call;
        if (reply.errno() == Errno.EOPNOTSUPP) {
            guarded(() -> requireNonNull(running).tree.drainOutput());
            output.add("qpsim: " + call + " is not supported: " + reply.why().replace("EOPNOTSUPP: ", "") + "\n");
        }
        // A full queue may refuse the same post a million times.
        Backtrace where = lastRefusal != null && lastRefusal.before.equals(before) && reply.errno() == Errno.ENOMEM
                ? lastRefusal.where
                : requireNonNull(running).scheduler.whereIs(thread, false);
        lastRefusal = new Remark(before, where, ", with " + reply.why());
    }

    void onCrashOf(ProgramThread thread, OptionalLong address) {
        String call = thread.request.call();
        crash = new Remark(
                call.isEmpty() ? "" : " in " + call,
                requireNonNull(running).scheduler.whereIs(thread, call.isEmpty()),
                address.stream()
                        .mapToObj(bad -> ", on the address 0x" + Long.toHexString(bad))
                        .findFirst()
                        .orElse(""));
    }

    Optional<String> unobservedFailure() {
        return Optional.of(this)
                .filter(program -> !isObserved && (failure.isPresent() || waitStatus.orElse(0) != 0))
                .map(program ->
                        "on " + host.name() + ", " + describe() + "; if that is expected, ask for its exit status");
    }

    /** The run would be idle. Returns whether the program, which may wait for something real, is to look once more. */
    boolean looksOutside() {
        Running now = running;
        if (now == null || !isAwaited()) {
            return false;
        }
        List<ProgramThread> onDescriptors = now.scheduler.threads().stream()
                .filter(thread -> thread.wait != null && thread.wait.kind() == Wait.Kind.ANY_DESCRIPTOR)
                .toList();
        boolean waitsForInput = command.hasStandardInput()
                && (now.tree.outside().stream().anyMatch(Task::readsInput)
                        || onDescriptors.stream()
                                .anyMatch(
                                        thread -> thread.request.readsInput() && Task.hasOurInput(thread.process.pid)));
        if (!waitsForInput
                && (looksInVain >= LOOKS_OUTSIDE
                        || (onDescriptors.isEmpty() && now.tree.outside().isEmpty()))) {
            return false;
        }
        int millis = looksInVain++ == 0 ? 1 : MILLIS_BETWEEN_LOOKS;
        host.execute(() -> guarded(() -> {
            now.tree.idle(millis);
            now.scheduler.settle();
            advance(now);
        }));
        return true;
    }

    private void start() throws IOException {
        host.emit(host.site().origin(), new HostEvent.Called("exec " + command));
        ProcessTree tree;
        try {
            tree = new ProcessTree(NativeFiles.newFolder(), command, file, output);
        } catch (IOException e) {
            throw new Misuse("cannot be started: " + e.getMessage()
                    + "; if the temporary folder is full or mounted noexec, name another with -Djava.io.tmpdir");
        }
        Processes processes = new Processes(this, tree);
        Running now = new Running(tree, processes, new Scheduler(this, tree, processes));
        running = now;
        tree.page.setTime(host.now());
        now.scheduler.settle();
        advance(now);
    }

    private void advance(Running now) throws IOException {
        now.tree.page.setTime(host.now());
        boolean hasRung = false;
        for (ProgramProcess process : now.processes.all()) {
            hasRung |= process.timers.ringThoseDue();
        }
        if (hasRung) {
            now.scheduler.settle();
        }
        long events = now.scheduler.calls();
        if (now.scheduler.runWhileAnyIsReady()) {
            now.tree.drainOutput();
        }
        looksInVain = events == now.scheduler.calls() ? looksInVain : 0;
        if (waitStatus.isEmpty() && now.tree.waitStatus().isPresent()) {
            onExit(now.tree.waitStatus());
        }
        if (waitStatus.isPresent()
                && now.scheduler.threads().isEmpty()
                && now.tree.outside().isEmpty()
                && now.processes.sockets.areSpent()) {
            end(true);
            return;
        }
        if (isStarting && now.scheduler.threads().stream().allMatch(ProgramThread::waitsForOthers)) {
            isStarting = false;
            launcher.onStarted(this);
        }
        setTimers(now);
    }

    /** A daemon that is only a moment behind still has things to do; one that sleeps or spins may be left at that. */
    private void setTimers(Running now) {
        long due = Wait.FOR_EVER;
        boolean isBehind = false;
        boolean isBusy = false;
        for (ProgramThread thread : now.scheduler.threads()) {
            due = Math.min(due, Math.min(thread.dueAt(host.now()), thread.process.timers.dueAt()));
            isBehind |= thread.isParked && thread.notBefore > host.now() && (thread.wait == null || thread.isWoken);
            isBusy |= thread.wait != null && thread.wait.kind().isBusy();
        }
        hasBusyThread = isBusy;
        Clock.Timer timer = isAwaited() || isBehind || isStarting ? awaitedTimer : daemonTimer;
        (timer.equals(awaitedTimer) ? daemonTimer : awaitedTimer).stop();
        if (due == Wait.FOR_EVER) {
            timer.stop();
        } else {
            timer.startAt(due);
        }
    }

    private void onExit(OptionalInt status) {
        waitStatus = status;
        host.emit(host.site().origin(), new HostEvent.Called("end of " + name));
        whenEnded.run();
        host.readyLater();
    }

    private void guarded(Action action) {
        try {
            action.run();
        } catch (Misuse misuse) {
            fail(command.words().get(0) + " " + misuse.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void end(boolean letsGo) {
        Running was = running;
        running = null;
        isOver = true;
        awaitedTimer.stop();
        daemonTimer.stop();
        launcher.onStarted(this);
        if (was != null) {
            try {
                was.tree.close();
                was.processes.close(letsGo);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (letsGo) {
            whenEnded.run();
            host.readyLater();
        }
    }

    private int signal() {
        return waitStatus.orElse(0) & 0x7F;
    }

    private static String describeWaits(Running now) {
        List<String> waits = new ArrayList<>();
        boolean isAlone = now.scheduler.threads().size()
                        + now.tree.outside().stream()
                                .filter(task -> !now.scheduler.isKnown(task.tid()))
                                .count()
                == 1;
        boolean areSeveral = now.processes.all().size() > 1;
        for (ProgramThread thread : now.scheduler.threads()) {
            if (thread.isParked) {
                String who =
                        isAlone ? "it" : "thread " + thread.number + (areSeveral ? " of " + thread.process.name : "");
                waits.add(who + " " + thread.describe()
                        + now.scheduler.whereIs(thread, false).describe());
            }
        }
        now.tree
                .outside()
                .forEach(task -> waits.add((isAlone ? "it" : "a thread of " + task.name())
                        + (task.isStoppedByASignal()
                                ? " is stopped by a signal"
                                : " is in " + task.describeWait() + ", outside virtual time")));
        return String.join(", ", waits);
    }
}
