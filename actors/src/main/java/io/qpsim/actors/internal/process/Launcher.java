package io.qpsim.actors.internal.process;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.codes.Errno;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the programs of one run in order, and sees to it that none outlives it. It is a monitor. */
public final class Launcher {
    private final Run run;
    private final List<ProgramHandle> programs = new ArrayList<>(0);
    private final List<ProgramHandle> unstarted = new ArrayList<>(0);
    private final Supplier<Stream<? extends NodeActor<?>>> hosts;
    private @Nullable ProgramHandle starting;

    public Launcher(Run run, Supplier<Stream<? extends NodeActor<?>>> hosts) {
        this.run = run;
        this.hosts = hosts;
        run.control().beforeIdle(this::lookOutside);
    }

    public Program exec(HostActor host, Command command) {
        return start(host, command);
    }

    ProgramHandle start(HostActor host, Command command) {
        Checks.require(
                !run.isLive(), Errno.EOPNOTSUPP, "a live run cannot run programs; start them on a real RDMA stack");
        Path file = Executable.of(command);
        synchronized (this) {
            long before = programs.stream()
                    .filter(other -> other.host.name().equals(host.name()))
                    .count();
            ProgramHandle program = new ProgramHandle(this, host, command, file, (int) before);
            host.add(program);
            programs.add(program);
            unstarted.add(program);
            startSoon();
            return program;
        }
    }

    public void onCrash(NodeActor<?> host) {
        all().stream().filter(program -> program.host.equals(host)).forEach(ProgramHandle::vanish);
    }

    public boolean areConcernedBy(Event event) {
        return all().stream().anyMatch(program -> program.isConcernedBy(event));
    }

    /** That of the first program which has ended badly, and whose end nothing has asked about. */
    public Optional<String> unobservedFailure() {
        return all().stream()
                .flatMap(program -> program.unobservedFailure().stream())
                .findFirst();
    }

    public void close() {
        all().forEach(ProgramHandle::vanish);
    }

    /** By its name or its address. */
    Optional<? extends NodeActor<?>> find(String name) {
        return hosts.get()
                .filter(host -> host.name().equalsIgnoreCase(name)
                        || host.address().toString().equals(name))
                .findFirst();
    }

    /** The program waits, or has ended. */
    synchronized void onStarted(ProgramHandle program) {
        unstarted.remove(program);
        if (program.equals(starting)) {
            starting = null;
            startSoon();
        }
    }

    /** A timer fires only when every host has had its turn, and so has asked for what it runs at this instant. */
    private void startSoon() {
        if (!unstarted.isEmpty()) {
            run.clock()
                    .timer(this::startNext, () -> "the start of a program")
                    .startAt(run.clock().now());
        }
    }

    private synchronized void startNext() {
        if (starting == null && !unstarted.isEmpty()) {
            ProgramHandle next = Collections.min(
                    unstarted,
                    Comparator.comparingInt(
                            program -> program.host.site().port().numberOf(program.host.address())));
            starting = next;
            next.startInItsTurn();
        }
    }

    private boolean lookOutside() {
        boolean looks = false;
        for (ProgramHandle program : all()) {
            looks |= program.looksOutside();
        }
        return looks;
    }

    private synchronized List<ProgramHandle> all() {
        return List.copyOf(programs);
    }
}
