package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Tags;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Profile;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Packet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/**
 * A scenario file, checked and ready to run on one transport. It can be run any number of times.
 *
 * @param covers the ids of rules, and Terminate causes
 * @param leftOut the expectations that no run of it can reach
 */
public record Scenario(
        Path file,
        String name,
        List<String> covers,
        Transport transport,
        boolean live,
        long seed,
        Simulation.Strategy strategy,
        Duration jitter,
        Duration dmaDelay,
        boolean takesChaos,
        LinkSettings link,
        Optional<NetworkSettings> network,
        Duration timeLimit,
        List<HostPlan> hosts,
        List<PlannedFault> faults,
        Expectations expect,
        boolean ignoreUnobserved,
        boolean isStrict,
        List<Result.Skip> leftOut,
        List<Exec> commands,
        Optional<Reproduces> reproduces) {
    /** A file is otherwise plain data, which is safe to take from a stranger. */
    public void refuseIfItExecs(String remedy) {
        if (!commands.isEmpty()) {
            throw new InputError(commands.stream()
                    .map(exec -> "  line " + exec.line + ": "
                            + Line.printable(exec.command.variables().entrySet().stream()
                                            .map(variable -> variable + " ")
                                            .collect(joining())
                                    + exec.command))
                    .collect(joining(
                            System.lineSeparator(),
                            file + ":" + commands.get(0).line + ":1: the scenario runs programs; if you trust it, "
                                    + remedy + System.lineSeparator(),
                            "")));
        }
    }

    /** The failure for which exploring saved the file, and the version of qpsim that showed it. */
    public record Reproduces(String version, Failure.Identity failure) {}

    /** A raw host has no profile. The line is that of its address. */
    public record HostPlan(
            String name,
            Ipv4Address address,
            Optional<Profile> profile,
            Optional<LinkSettings> link,
            Step steps,
            Optional<Reboot> afterReboot,
            int line) {}

    /** The steps of a host that has come back from a crash. */
    public record Reboot(Step steps, int line) {}

    /** A step that runs a program. */
    public record Exec(int line, Command command) {}

    public record PlannedFault(Fault fault, String text, int line, boolean mustFire) {}

    public record Expectations(
            List<Watch<Packet>> wire,
            List<Watch<Event>> cpl,
            List<Metric> metrics,
            Optional<ExpectedInvariant> invariant) {}

    /**
     * A pattern of {@code expect.wire} or {@code expect.cpl}.
     *
     * @param nearMiss how an item of the right kind differs, if it is one
     * @param namesAKind if not, it takes errors along with all else, and so does not observe them
     */
    public record Watch<T>(
            int line,
            String text,
            Predicate<T> matches,
            Function<T, Optional<String>> nearMiss,
            Optional<Amount> count,
            boolean namesAKind) {}

    public record Metric(int line, String meter, Tags tags, Amount amount) {}

    public record ExpectedInvariant(int line, List<Invariant> anyOf) {}

    /** The numbers that would do. */
    public record Amount(String text, LongPredicate allows) {}
}
