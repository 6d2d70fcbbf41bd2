package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** What one program has started on other hosts with {@code ssh}. It is a monitor. */
final class RemoteCommands {
    private static final int PIECE = 4096;
    private static final int SSH_FAILED = 255;

    private static final class Job {
        final ArrayDeque<Bytes> output = new ArrayDeque<>();
        Optional<Program> program = Optional.empty();
        OptionalInt status = OptionalInt.empty();
    }

    private final ProgramHandle caller;
    private final List<Job> jobs = new ArrayList<>(0);

    RemoteCommands(ProgramHandle caller) {
        this.caller = caller;
    }

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                named(
                        "run_on",
                        (process, request) -> process.family.program.remotes.start(
                                request.bytes().toUtf8(), request.bytes().toUtf8())),
                named("remote_output", (process, request) -> process.family.program.remotes.next(request.number())));
    }

    synchronized boolean areConcernedBy(Event failure) {
        return jobs.stream().flatMap(job -> job.program.stream()).anyMatch(program -> program.isConcernedBy(failure));
    }

    private synchronized Reply start(String name, String script) {
        if (!(caller.launcher.find(name).orElse(null) instanceof HostActor host)) {
            throw new VerbsException(Errno.ENOENT, "no host with an adapter is named " + Vocabulary.quote(name));
        }
        Job job = new Job();
        jobs.add(job);
        Command command = Command.of("sh", "-c", script)
                .in(caller.command().directory())
                .asDaemon()
                .onOutput(text -> onOutput(job, Bytes.utf8(text)));
        for (Map.Entry<String, String> variable : caller.command().variables().entrySet()) {
            command = command.with(variable.getKey(), variable.getValue());
        }
        Command whole = command;
        host.execute(() -> launch(job, host, whole));
        return Reply.of(jobs.size() - 1);
    }

    private void launch(Job job, HostActor host, Command command) {
        ProgramHandle program = caller.launcher.start(host, command);
        program.whenEnded = () -> onEnded(job, program);
        synchronized (this) {
            job.program = Optional.of(program);
        }
    }

    private synchronized void onOutput(Job job, Bytes text) {
        for (int done = 0; done < text.length(); done += PIECE) {
            job.output.add(text.slice(done, Math.min(PIECE, text.length() - done)));
        }
        caller.host.execute(caller::advance);
    }

    private synchronized void onEnded(Job job, ProgramHandle program) {
        job.status = OptionalInt.of(program.exitStatus().orElse(SSH_FAILED));
        Optional<String> failure = program.failure().map(why -> "on " + program.host.name() + ", " + why);
        caller.host.execute(() -> failure.ifPresentOrElse(caller::fail, caller::advance));
    }

    private synchronized Answer next(int number) {
        Job job = jobs.get(number);
        return () -> poll(job);
    }

    /** A piece of its output; or none, and its exit status. */
    private synchronized Optional<Reply> poll(Job job) {
        return Optional.ofNullable(job.output.poll())
                .map(piece -> Reply.of().and(piece))
                .or(() -> job.status.stream()
                        .mapToObj(status -> Reply.of().and(Bytes.EMPTY).and(status))
                        .findFirst());
    }
}
