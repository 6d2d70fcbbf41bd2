package io.qpsim.scenarios.internal.steps;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.VerbsException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * {@code exec}: runs a program on the host.
 *
 * @param outputs the texts that its output must hold
 */
public record ExecStep(Command command, ExitStatuses statuses, List<String> outputs, int line) implements Step {
    /** How a program may end. A crash is no way to end with {@code nonzero}: it must be named by its number. */
    public record ExitStatuses(List<Integer> numbers, boolean anyNonzero, boolean any) {
        boolean allow(int status, boolean wasSignalled) {
            return any || numbers.contains(status) || (anyNonzero && status != 0 && !wasSignalled);
        }

        @Override
        public String toString() {
            return Stream.concat(
                            numbers.stream().map(String::valueOf),
                            anyNonzero ? Stream.of("a status other than 0") : Stream.empty())
                    .collect(joining(" or "));
        }
    }

    @Override
    public Activity start(Player player) {
        OutputWatch watch = new OutputWatch(outputs);
        Program program;
        try {
            program = player.exec(command, watch, ran -> verdict(ran, watch), line);
        } catch (VerbsException refusal) {
            throw new StepFailure("exec cannot run " + command + ": "
                    + String.valueOf(refusal.getMessage()).replaceFirst("\\w+: ", ""));
        }
        return command.isDaemon()
                ? Activity.DONE
                : Activity.until(() -> "the end of its program: " + program.describe(), () -> {
                    if (program.exitStatus().isEmpty() && program.failure().isEmpty()) {
                        return false;
                    }
                    verdict(program, watch).ifPresent(problem -> {
                        throw new StepFailure(problem);
                    });
                    return true;
                });
    }

    /** A program that has not ended is judged by its output alone. */
    private Optional<String> verdict(Program program, OutputWatch watch) {
        OptionalInt status = program.exitStatus();
        if (program.failure().isPresent()) {
            return program.failure();
        }
        if (status.isPresent() && !statuses.allow(status.getAsInt(), program.wasSignalled())) {
            return Optional.of((statuses.numbers.equals(List.of(0)) && !statuses.anyNonzero
                            ? ""
                            : "expected an exit with " + statuses + ", but ")
                    + program.describe());
        }
        return watch.firstMissing()
                .map(text -> "expected " + Vocabulary.quote(text) + " in the output of "
                        + command.words().get(0) + ", but it is not there");
    }
}
