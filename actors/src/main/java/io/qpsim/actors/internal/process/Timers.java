package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The alarm, the POSIX timers and the timer descriptors of one process. */
final class Timers {
    private static final long ALARM = 0;
    private static final int SIGALRM = 14;

    /** With the number 0 it sends none. */
    private record Signal(int tid, int number, long value) {
        static final Signal NONE = new Signal(0, 0, 0);
    }

    private static final class Timer {
        final Signal signal;
        Optional<Descriptor> descriptor = Optional.empty();
        long dueAt = Wait.FOR_EVER;
        long interval;
        long expirations;

        Timer(Signal signal) {
            this.signal = signal;
        }

        /** Returns whether it has expired again. */
        boolean catchUp(long now) {
            if (dueAt > now) {
                return false;
            }
            long times = interval == 0 ? 1 : 1 + (now - dueAt) / interval;
            expirations += times;
            dueAt = interval == 0 ? Wait.FOR_EVER : dueAt + times * interval;
            return true;
        }

        /** A descriptor that is readable already, or that the program has closed, needs no more turns. */
        boolean wouldShow() {
            return signal.number != 0 || (descriptor.isPresent() && expirations == 0);
        }
    }

    private final ProgramProcess process;
    private final Map<Long, Timer> byId = new LinkedHashMap<>(Map.of(ALARM, new Timer(new Signal(0, SIGALRM, 0))));

    Timers(ProgramProcess process) {
        this.process = process;
    }

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                plain(
                        "create_timer",
                        (process, request) -> process.timers.byId.put(
                                request.word(),
                                new Timer(new Signal(request.number(), request.number(), request.word())))),
                plain("timer_descriptor", (process, request) -> process.timers.open(request)),
                plain("delete_timer", (process, request) -> process.timers.delete(request.word())),
                named("get_timer", (process, request) -> process.timers.describe(process.timers.get(request.word()))),
                named(
                        "set_timer",
                        (process, request) ->
                                process.timers.set(process.timers.get(request.word()), request.word(), request.word())),
                named("take_expirations", (process, request) -> process.timers.takeExpirations(request.word())));
    }

    long dueAt() {
        long first = Wait.FOR_EVER;
        for (Timer timer : byId.values()) {
            first = timer.wouldShow() ? Math.min(first, timer.dueAt) : first;
        }
        return first;
    }

    /** Returns whether any has expired. */
    boolean ringThoseDue() {
        boolean hasRung = false;
        for (Timer timer : byId.values()) {
            if (timer.wouldShow() && timer.catchUp(process.host.now())) {
                hasRung = true;
                if (timer.signal.number != 0) {
                    process.family.tree.signal(process.pid, timer.signal.tid, timer.signal.number, timer.signal.value);
                }
            }
        }
        return hasRung;
    }

    private Timer get(long id) {
        Checks.require(byId.containsKey(id), Errno.EINVAL, "the process has no such timer");
        return requireNonNull(byId.get(id));
    }

    private void open(Request request) {
        Timer timer = new Timer(Signal.NONE);
        byId.put(request.word(), timer);
        timer.descriptor = Optional.of(process.openChannel(request, () -> timer.expirations > 0));
    }

    private void delete(long id) {
        get(id).descriptor.ifPresent(process::closeChannel);
        byId.remove(id);
    }

    private Reply describe(Timer timer) {
        long now = process.host.now();
        if (!timer.wouldShow()) {
            timer.catchUp(now);
        }
        return Reply.of(timer.dueAt == Wait.FOR_EVER ? 0 : Math.max(1, timer.dueAt - now), timer.interval);
    }

    private Reply set(Timer timer, long dueAt, long interval) {
        Reply before = describe(timer);
        timer.dueAt = dueAt == Wait.FOR_EVER ? dueAt : Math.max(dueAt, process.host.now());
        timer.interval = interval % Wait.FOR_EVER;
        timer.expirations = 0;
        return before;
    }

    /** None if the descriptor is not a timer's. */
    private Reply takeExpirations(long id) {
        Timer timer = byId.get(id);
        if (timer == null) {
            return Reply.of(0);
        }
        timer.catchUp(process.host.now());
        Reply reply = Reply.of(timer.expirations);
        timer.expirations = 0;
        return reply;
    }
}
