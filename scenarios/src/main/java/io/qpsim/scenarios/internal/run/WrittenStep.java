package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.joining;

import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Units;
import io.qpsim.verbs.VerbsException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step as the file has it, with what every step shares: its line, the objects that it waits for, its deadline and its
 * errno.
 *
 * @param errnos those with which it may end; SUCCESS is one
 */
public record WrittenStep(
        String name,
        int line,
        boolean isExpectation,
        Step body,
        List<Ref<?>> needs,
        Optional<Duration> within,
        Set<Errno> errnos)
        implements Step {
    @Override
    public Activity start(Player player) {
        player.countStep();
        return new Running(player);
    }

    @Override
    public List<Entry> entries() {
        List<Entry> inner = body.entries();
        return inner.isEmpty() ? List.of(new Entry(name, line, isExpectation)) : inner;
    }

    private final class Running implements Activity {
        private final Player player;
        private final Player.@Nullable Timeout deadline;
        private @Nullable Activity started;

        Running(Player player) {
            this.player = player;
            // One nanosecond more, so that what comes just at the deadline is in time under every seed.
            deadline = within.isEmpty() ? null : player.timeout(within.get().plusNanos(1));
        }

        @Override
        public boolean advance() {
            try {
                if (deadline != null && deadline.hasPassed()) {
                    throw new StepFailure(name + " expected " + waits().get(0).what() + " within "
                            + Units.format(within.orElseThrow().toNanos()) + ", but nothing came");
                }
                boolean done = advanceBody();
                if (done && deadline != null) {
                    deadline.cancel();
                }
                return done;
            } catch (StepFailure failure) {
                if (failure.line == null) {
                    failure.line = line;
                    failure.step = name;
                }
                throw failure;
            }
        }

        @Override
        public List<Wait> waits() {
            if (started == null) {
                return List.of(new Wait(line, name, missing().map(Ref::awaited).orElse("its turn")));
            }
            return started.waits().stream()
                    .map(wait -> wait.line() == 0 ? new Wait(line, name, wait.what()) : wait)
                    .toList();
        }

        @Override
        public List<Entry> left() {
            return started == null || body.entries().isEmpty() ? entries() : started.left();
        }

        @Override
        public Prospect prospect() {
            if (started == null) {
                return Prospect.WAITS;
            }
            return new Entry(name, line, isExpectation).onlyPassesTime() ? Prospect.ENDS : started.prospect();
        }

        private boolean advanceBody() {
            try {
                if (started == null && missing().isEmpty()) {
                    started = body.start(player);
                }
                if (started == null || !started.advance()) {
                    return false;
                }
            } catch (VerbsException refusal) {
                if (errnos.contains(refusal.errno())) {
                    return true;
                }
                throw new StepFailure(
                        name + " was expected to " + expected() + ", but failed with " + refusal.getMessage());
            }
            if (!errnos.contains(Errno.SUCCESS)) {
                throw new StepFailure(name + " was expected to " + expected() + ", but succeeded");
            }
            return true;
        }

        private Optional<Ref<?>> missing() {
            for (int i = 0; i < needs.size(); i++) {
                if (!player.board().isThere(needs.get(i), player)) {
                    return Optional.of(needs.get(i));
                }
            }
            return Optional.empty();
        }

        private String expected() {
            return errnos.contains(Errno.SUCCESS)
                    ? "succeed"
                    : errnos.stream().sorted().map(Errno::name).collect(joining(" or ", "fail with ", ""));
        }
    }
}
