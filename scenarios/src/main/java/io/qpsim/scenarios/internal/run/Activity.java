package io.qpsim.scenarios.internal.run;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.VerbsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** A step under way: a state machine that its host advances whenever anything may have changed. */
public interface Activity {
    Activity DONE = until(() -> "nothing", () -> true);

    /** True once it has finished. It is then never called again. */
    boolean advance();

    /** What it waits for: one thing for each of its threads. */
    List<Wait> waits();

    /** The steps in it that have not run to their ends. */
    default List<Step.Entry> left() {
        return List.of();
    }

    /** What comes of it if nothing happens but that time passes. Of several threads, the last in this order counts. */
    enum Prospect {
        ENDS,
        WAITS,
        /** A sleep ends, and a step follows that may do something. */
        ACTS
    }

    default Prospect prospect() {
        return Prospect.WAITS;
    }

    /** The line is 0, and the name empty, until a step has given it its own. */
    record Wait(int line, String step, String what) {}

    static Activity until(Supplier<String> what, BooleanSupplier done) {
        return new Activity() {
            @Override
            public boolean advance() {
                return done.getAsBoolean();
            }

            @Override
            public List<Wait> waits() {
                return List.of(new Wait(0, "", what.get()));
            }
        };
    }

    /** Waits for an item, and goes on with it. */
    static <T> Activity next(Supplier<String> what, Supplier<Optional<T>> poll, Function<T, Activity> then) {
        List<T> item = new ArrayList<>(1);
        return until(what, () -> poll.get().map(item::add).orElse(false)).then(() -> then.apply(item.get(0)));
    }

    /** Waits for each of some items in turn. */
    static <T> Activity each(long count, Supplier<String> what, Supplier<Optional<T>> poll, Consumer<T> check) {
        return new Activity() {
            private long seen;

            @Override
            public boolean advance() {
                for (; seen < count; seen++) {
                    Optional<T> item = poll.get();
                    if (item.isEmpty()) {
                        return false;
                    }
                    check.accept(item.get());
                }
                return true;
            }

            @Override
            public List<Wait> waits() {
                return List.of(
                        new Wait(0, "", what.get() + (count > 1 ? " (" + seen + " of " + count + " came)" : "")));
            }
        };
    }

    /** Waits for a call to return, and throws if it fails. */
    static Activity returnOf(String name, Call call, Runnable onError) {
        return next(() -> name + " to return", call::result, errno -> {
            if (errno != Errno.SUCCESS) {
                onError.run();
                throw new VerbsException(errno, name + " failed");
            }
            return DONE;
        });
    }

    static Activity returnOf(String name, Call call) {
        return returnOf(name, call, () -> {});
    }

    default Activity then(Supplier<Activity> next) {
        return new Sequence(2, turn -> turn == 0 ? this : next.get());
    }

    /** A known number of activities, each made only when its turn comes. */
    class Sequence implements Activity {
        private final long count;
        private final LongFunction<Activity> begin;
        protected Activity current = DONE;
        protected long begun;

        public Sequence(long count, LongFunction<Activity> begin) {
            this.count = count;
            this.begin = begin;
        }

        @Override
        public boolean advance() {
            while (current.advance()) {
                if (begun == count) {
                    return true;
                }
                current = begin.apply(begun++);
            }
            return false;
        }

        @Override
        public List<Wait> waits() {
            return current.waits();
        }

        @Override
        public Prospect prospect() {
            Prospect first = current.prospect();
            return first == Prospect.ENDS && !left().stream().allMatch(Step.Entry::onlyPassesTime)
                    ? Prospect.ACTS
                    : first;
        }
    }

    /** Threads of one host. It finishes when all have. */
    record Parallel(List<Activity> unfinished) implements Activity {
        @Override
        public boolean advance() {
            unfinished.removeIf(Activity::advance);
            return unfinished.isEmpty();
        }

        @Override
        public List<Wait> waits() {
            return unfinished.stream()
                    .flatMap(thread -> thread.waits().stream())
                    .toList();
        }

        @Override
        public List<Step.Entry> left() {
            return unfinished.stream().flatMap(thread -> thread.left().stream()).toList();
        }

        @Override
        public Prospect prospect() {
            return unfinished.stream()
                    .map(Activity::prospect)
                    .max(Comparator.naturalOrder())
                    .orElse(Prospect.ENDS);
        }
    }
}
