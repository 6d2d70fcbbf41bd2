package io.qpsim.actors.internal.process;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.VerbsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the threads of one program their turns: one at a time, in the seed's order, each until it must wait. */
final class Scheduler implements ProcessTree.Threads {
    private static final Logger LOG = LoggerFactory.getLogger("io.qpsim.programs");
    private static final long ASK_WHERE = -1;
    private static final int MOST_CALLS_PER_HOLD_BITS = 5;
    private static final int NANOS_TO_FORK = 1000;
    private static final int LONGEST_HOLD_BITS = 21;

    private final ProgramHandle program;
    private final HostActor host;
    private final ProcessTree tree;
    private final Dice order;
    /** 0 unless the run is one that exploring makes. */
    private final long callsPerHold;
    /** By the kernel's id, in the order of their coming. */
    private final Map<Integer, ProgramThread> threads = new LinkedHashMap<>();

    private final Processes processes;
    /** Linux gives a signal to the main thread if it can. */
    private boolean mainGoesFirst;

    private long calls;

    Scheduler(ProgramHandle program, ProcessTree tree, Processes processes) {
        this.program = program;
        this.tree = tree;
        this.processes = processes;
        host = program.host;
        order = program.dice("threads");
        Run.Options options = host.site().run().options();
        boolean holdsBack = options.strategy() != Simulation.Strategy.UNIFORM
                || !options.jitter().isZero();
        callsPerHold = holdsBack ? 2L << program.dice("holds").below(MOST_CALLS_PER_HOLD_BITS) : 0;
    }

    Collection<ProgramThread> threads() {
        return threads.values();
    }

    /** How many requests there have been, but for waits. */
    long calls() {
        return calls;
    }

    /** Returns whether any ran. */
    boolean runWhileAnyIsReady() throws IOException {
        boolean hasRun = false;
        while (true) {
            if (processes.showChanges(hasRun)) {
                wake(kind -> kind != Wait.Kind.WOKEN);
                hasRun = true;
            }
            if (hasRun && tree.isUnsettled()) {
                settle();
                continue;
            }
            ProgramThread next = pick();
            if (next == null) {
                return hasRun;
            }
            run(next);
            hasRun = true;
        }
    }

    void wake(Predicate<Wait.Kind> kinds) {
        for (ProgramThread thread : threads.values()) {
            thread.wakeFrom(kinds);
        }
    }

    void settle() throws IOException {
        processes.setRunning(true);
        tree.settle(this);
        processes.setRunning(false);
        threads.values().removeIf(thread -> thread.link.isClosed());
        processes.keepOnly(
                threads.values().stream().map(thread -> thread.process).collect(Collectors.toSet()));
        admitNewThreads();
        for (ProgramThread thread : threads.values()) {
            if (!thread.isParked && !thread.link.requests.isEmpty()) {
                park(thread);
            }
        }
        // A thread may have ended that another joins, or a signal may have come.
        wake(kind -> true);
        mainGoesFirst = true;
        processes.showChanges(true);
    }

    @Override
    public boolean isParked(int tid) {
        ProgramThread thread = threads.get(tid);
        return (thread != null && isKnown(tid))
                ? thread.isParked || !thread.link.requests.isEmpty()
                : tree.newThreads.stream().anyMatch(link -> Hello.of(link).tid == tid);
    }

    @Override
    public boolean isKnown(int tid) {
        ProgramThread thread = threads.get(tid);
        return thread != null && !thread.link.isClosed();
    }

    /** Asks a thread that is parked. */
    Backtrace whereIs(ProgramThread thread, boolean crashed) {
        try {
            thread.link.send(3, ASK_WHERE, 0);
            tree.await(thread.link, this, false);
            return Optional.ofNullable(thread.link.requests.poll())
                    .map(trace -> Backtrace.of(trace, thread.process.pid, crashed))
                    .orElse(Backtrace.UNKNOWN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Hello(int pid, int tid, int parent) {
        static Hello of(Link link) {
            Request request = link.requests.element().fromTheStart();
            return new Hello(request.number(), request.number(), request.number());
        }
    }

    private void admitNewThreads() {
        tree.newThreads.removeIf(Link::isClosed);
        tree.newThreads.sort(Comparator.comparingInt(link -> Hello.of(link).tid));
        for (Link link : tree.newThreads) {
            Hello hello = Hello.of(link);
            ProgramThread thread =
                    new ProgramThread(link, processes.of(hello.pid, hello.parent), hello.tid, link.requests.remove());
            thread.answer = Reply.of(thread.process.virtualPid, processes.virtualIdOf(hello.tid));
            // As on Linux, the parent of a fork goes on first.
            thread.notBefore = hello.parent != 0 && thread.number == 1 ? host.now() + NANOS_TO_FORK : 0;
            threads.put(hello.tid, thread);
        }
        tree.newThreads.clear();
    }

    private @Nullable ProgramThread pick() {
        ProgramThread chosen = null;
        int ready = 0;
        for (ProgramThread thread : threads.values()) {
            if (thread.isReady(host.now())) {
                if (mainGoesFirst && thread.number == 1 && thread.wait != null) {
                    return thread;
                }
                chosen = ++ready == 1 || order.below(ready) == 0 ? thread : chosen;
            }
        }
        mainGoesFirst = false;
        return chosen;
    }

    /** Serves its calls for as long as each can be answered at once. */
    private void run(ProgramThread thread) throws IOException {
        boolean hasResumed = false;
        do {
            if (thread.wait == null && thread.answer == null) {
                thread.answer = serve(thread);
                if (!thread.isReady(host.now())) {
                    break;
                }
            }
            hasResumed = true;
            resume(thread);
            tree.await(thread.link, this, thread.hasSpun);
            processes.setRunning(false);
            if (thread.link.requests.isEmpty()) {
                break;
            }
            park(thread);
        } while (thread.wait == null && !thread.request.hasChangedTheTree() && thread.isReady(host.now()));
        if (hasResumed) {
            tellOthers(thread);
        }
    }

    private void resume(ProgramThread thread) {
        Reply reply = thread.wait != null ? endOfWait(thread) : requireNonNull(thread.reply);
        if (reply.errno() != Errno.SUCCESS && reply.errno() != Errno.EAGAIN) {
            program.onRefusal(thread, reply);
        }
        thread.isWoken &= thread.wait == null;
        thread.wait = null;
        thread.answer = null;
        thread.reply = null;
        thread.isParked = false;
        thread.process.syncDescriptors(reply);
        processes.setRunning(true);
        thread.link.send(reply.encode());
    }

    /** One that polls a CQ names it last, and is given what has come meanwhile. */
    private static Reply endOfWait(ProgramThread thread) {
        Reply reply = Reply.of().and(thread.isWoken);
        long cq = thread.request.word();
        return cq == 0 ? reply : CqCalls.pollAfterWait(reply, thread.process, cq, thread.request.number());
    }

    private void park(ProgramThread thread) {
        Request request = thread.link.requests.remove();
        thread.request = request;
        thread.isParked = true;
        thread.notBefore = request.time();
        if (request.hasChangedTheTree()) {
            tree.onChange();
        }
        Wait wait = request.operation.equals("wait") ? waitOf(request) : null;
        thread.wait = wait;
        if (LOG.isTraceEnabled()) {
            LOG.trace(
                    "{} {} thread {} of {}: {} in {}",
                    Units.format(request.time()),
                    host.name(),
                    thread.number,
                    thread.process.name,
                    request.operation,
                    request.call());
        }
        calls += wait == null ? 1 : 0;
        thread.hasSpun = wait != null ? wait.kind() == Wait.Kind.SPINNING : thread.hasSpun;
        if (wait == null || !request.call().equals("a loop that makes no call")) {
            tree.onCall();
        }
        if (wait == null && callsPerHold != 0 && order.below(callsPerHold) == 0) {
            thread.notBefore =
                    Math.max(thread.notBefore, host.now()) + order.below(2L << order.below(LONGEST_HOLD_BITS));
        }
    }

    /** A thread that has looked in vain up to the time limit is stuck, and need not be given more turns. */
    private Wait waitOf(Request request) {
        Wait.Kind kind = Abi.constantOf(Wait.Kind.values(), request.number());
        long deadline = request.word();
        long tickingFor = request.word();
        long limit = host.site().run().control().timeLimitNanos();
        boolean isStuck = kind.isBusy() && deadline > limit && tickingFor > limit / 2;
        return new Wait(kind, isStuck ? Wait.FOR_EVER : deadline, tickingFor, request.readsInput());
    }

    /** It may have written to memory that another spins on, or to a pipe. */
    private void tellOthers(ProgramThread ran) {
        Wait wait = ran.wait;
        boolean inVain = wait != null && ran.request.isInVain();
        boolean wasBusy = wait != null && wait.kind().isBusy();
        for (ProgramThread thread : threads.values()) {
            if (!thread.equals(ran)) {
                boolean isOfAnotherProcess = !thread.process.equals(ran.process);
                thread.wakeFrom(
                        kind -> (kind == Wait.Kind.ANY_DESCRIPTOR || (kind == Wait.Kind.LOCK && isOfAnotherProcess))
                                ? !inVain || wasBusy
                                : kind.isBusy() && !inVain);
            }
        }
    }

    private Answer serve(ProgramThread thread) {
        Request request = thread.request;
        try {
            return switch (request.operation) {
                case "yield" -> Reply.of();
                case "wake" -> {
                    Optional.ofNullable(threads.get(request.number())).ifPresent(other -> other.isWoken = true);
                    yield Reply.of();
                }
                case "crash" -> {
                    program.onCrashOf(thread, request.flag() ? OptionalLong.of(request.word()) : OptionalLong.empty());
                    yield Reply.of();
                }
                default -> Operations.serve(thread.process, request);
            };
        } catch (VerbsException refusal) {
            return Reply.refusing(refusal);
        } catch (Misuse misuse) {
            throw new Misuse(
                    "called " + request.call() + whereIs(thread, false).describe() + " with " + misuse.getMessage());
        }
    }
}
