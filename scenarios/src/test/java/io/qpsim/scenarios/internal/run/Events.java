package io.qpsim.scenarios.internal.run;

import io.qpsim.trace.Event;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Some of a run's events, and a witness that there is one. {@link Seen} makes them, and each method here narrows them.
 * Order is that of virtual time alone, because the seed orders the events of one instant.
 */
record Events(Function<Transcript, Stream<Event>> selection) implements Witness {
    static final BiPredicate<Long, Long> SAME = Long::equals;
    static final BiPredicate<Long, Long> LOWER = (mine, theirs) -> mine < theirs;
    static final BiPredicate<Long, Long> HIGHER = (mine, theirs) -> mine > theirs;

    private static final Set<Op> RESPONSES = Set.of(Op.ACK, Op.NAK, Op.RNR_NAK, Op.READ_RESPONSE, Op.ATOMIC_RESPONSE);

    @Override
    public boolean holds(Transcript run) {
        return in(run).findAny().isPresent();
    }

    Stream<Event> in(Transcript run) {
        return selection.apply(run);
    }

    Witness atLeast(long count) {
        return run -> in(run).count() >= count;
    }

    /** Holds if these have at least so many different values. */
    Witness differIn(Function<Event, ?> value, int count) {
        return run -> in(run).map(value).distinct().count() >= count;
    }

    /** Holds if {@code then} does for the value that one of these packets has in the field. */
    Witness forSome(Field<Long> field, LongFunction<Witness> then) {
        return run -> in(run).flatMap(event -> fieldOf(event, field).stream())
                .anyMatch(value -> then.apply(value).holds(run));
    }

    Events or(Events others) {
        return new Events(run -> Stream.concat(in(run), others.in(run)).distinct());
    }

    Events except(Events others) {
        return related(others, false, (mine, theirs) -> mine.id().equals(theirs.id()));
    }

    // By what they hold

    Events where(Predicate<Event> test) {
        return new Events(run -> in(run).filter(test));
    }

    <T> Events where(Class<T> kind, Predicate<T> test) {
        return where(event -> kind.isInstance(event.detail()) && test.test(kind.cast(event.detail())));
    }

    Events saying(String regex) {
        Predicate<String> found = Pattern.compile(regex).asPredicate();
        return where(event -> found.test(event.detail().describe()));
    }

    <T> Events with(Field<T> field, T value) {
        return where(event -> fieldOf(event, field).equals(Optional.of(value)));
    }

    Events having(Field<Long> field, LongPredicate test) {
        return where(event -> fieldOf(event, field).filter(test::test).isPresent());
    }

    /** Those on a host whose {@code device} changes this setting to this value. */
    Events onDeviceWith(String setting, String value) {
        return new Events(run -> in(run).filter(event ->
                value.equals(run.keys().get("hosts." + event.origin().host() + ".device." + setting))));
    }

    // By when they happened

    Events after(Events others) {
        return related(others, true, Events::isLater);
    }

    /** Those later than another packet of the same requester and connection, against whose field their own compares so. */
    Events after(Events others, Field<Long> field, BiPredicate<Long, Long> comparison) {
        return related(
                others,
                true,
                (mine, theirs) -> isLater(mine, theirs)
                        && flowOf(packetOf(mine)).equals(flowOf(packetOf(theirs)))
                        && fieldOf(mine, field)
                                .flatMap(own -> fieldOf(theirs, field).filter(other -> comparison.test(own, other)))
                                .isPresent());
    }

    Events soonAfter(Events others, Duration most) {
        return related(
                others,
                true,
                (mine, theirs) -> isLater(mine, theirs) && mine.timeNanos() - theirs.timeNanos() <= most.toNanos());
    }

    /** Those no later than the first of the others, if there is one. */
    Events notAfter(Events others) {
        return related(others, false, Events::isLater);
    }

    /** Those at or after one of the others. */
    Events since(Events others) {
        return related(others, true, (mine, theirs) -> mine.timeNanos() >= theirs.timeNanos());
    }

    /** Those on the host and at the instant of another event. */
    Events atOnceWith(Events others) {
        return related(
                others,
                true,
                (mine, theirs) -> !mine.id().equals(theirs.id())
                        && mine.timeNanos() == theirs.timeNanos()
                        && mine.origin().host().equals(theirs.origin().host()));
    }

    Events related(Events others, boolean wanted, BiPredicate<Event, Event> relation) {
        return new Events(run -> {
            List<Event> theirs = others.in(run).toList();
            return in(run).filter(mine -> theirs.stream().anyMatch(other -> relation.test(mine, other)) == wanted);
        });
    }

    static Packet packetOf(Event event) {
        return ((WireEvent.Sent) event.detail()).packet();
    }

    static <T> Optional<T> fieldOf(Event event, Field<T> field) {
        return packetOf(event).get(field);
    }

    /** Each end of a connection numbers its own requests, and responses carry those numbers back. */
    private static Map.Entry<ConnectionId, String> flowOf(Packet packet) {
        return Map.entry(packet.connection(), RESPONSES.contains(packet.op()) ? packet.to() : packet.from());
    }

    private static boolean isLater(Event mine, Event theirs) {
        return mine.timeNanos() > theirs.timeNanos();
    }
}
