package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.qpsim.config.NetworkSettings;
import io.qpsim.streams.internal.codec.net.PauseFrame;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.trace.EventId;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Watches a link that is held back: says by whom, finds deadlocks, and is its watchdog. */
final class Stall {
    /** A link is looked into when it has sent nothing for this many of the longest pauses. */
    private static final int PAUSES_OF_PATIENCE = 4;

    private final Fabric fabric;
    private final Link link;
    private final Clock.Timer inquiry;
    private final Clock.Timer watchdog;
    private final Optional<Duration> watchdogTime;
    private boolean isStalled;
    private boolean isReported;
    private boolean isWrittenOff;

    Stall(Fabric fabric, Link link) {
        this.fabric = fabric;
        this.link = link;
        inquiry = fabric.clock.timer(this::inquire);
        watchdog = fabric.clock.timer(this::writeOff);
        watchdogTime = fabric.settings.pfc().flatMap(NetworkSettings.Pfc::watchdog);
    }

    void begin() {
        if (!isStalled) {
            isStalled = true;
            inquireLater();
            if (link.port != null) {
                watchdogTime.ifPresent(time -> watchdog.startAt(fabric.clock.now() + time.toNanos()));
            }
        }
    }

    void end() {
        if (isStalled) {
            isStalled = false;
            isReported = false;
            inquiry.stop();
            watchdog.stop();
        }
    }

    boolean isWrittenOff() {
        isWrittenOff = isWrittenOff && link.opensAt(link.settings.mtu()) > fabric.clock.now();
        return isWrittenOff;
    }

    private void writeOff() {
        if (link.queue.isBlocked()) {
            isWrittenOff = true;
            report(NetworkTrouble.Kind.STALL, "the watchdog empties a queue, for " + storyOf(pathFrom(link)));
            requireNonNull(link.port).discard(WireEvent.DropReason.WATCHDOG);
        } else {
            end();
        }
    }

    private void inquireLater() {
        long patience = PAUSES_OF_PATIENCE * (link.nanosOf(PauseFrame.LONGEST_QUANTA) + link.latencyNanos);
        inquiry.startAt(fabric.clock.now() + patience);
    }

    private void inquire() {
        if (!link.queue.isBlocked()) {
            end();
            return;
        }
        List<Link> path = pathFrom(link);
        Link last = path.get(path.size() - 1);
        int start = path.indexOf(last);
        boolean isStuck = isStuck();
        if (isStuck && start < path.size() - 1) {
            report(
                    watchdogTime.isEmpty() ? NetworkTrouble.Kind.DEADLOCK : NetworkTrouble.Kind.STALL,
                    "a deadlock: " + storyOf(path.subList(start, path.size())));
            return;
        }
        if (!isReported) {
            isReported = true;
            report(NetworkTrouble.Kind.STALL, storyOf(path));
        }
        if (!isStuck) {
            inquireLater();
        }
    }

    /** Whether every link that it waits for, at any remove, is held back as surely. */
    private boolean isStuck() {
        Set<Link> seen = new HashSet<>(List.of(link));
        ArrayDeque<Link> left = new ArrayDeque<>(List.of(link));
        while (!left.isEmpty()) {
            Link next = left.remove();
            Switch holder = next.to.node();
            long stuckBytes = holder == null
                    ? 0
                    : holder.ports.stream()
                            .filter(port -> port.queue.isBlocked())
                            .mapToLong(port -> port.queue.bytes())
                            .sum();
            if (!next.queue.isBlocked() || next.framesOnTheWire() > 0 || !next.flow.staysShut(stuckBytes)) {
                return false;
            }
            awaitedBy(next).filter(seen::add).forEach(left::add);
        }
        return true;
    }

    /** From link to link along the longest queues, until one that moves, or leads to a host, or has come before. */
    private static List<Link> pathFrom(Link first) {
        List<Link> path = new ArrayList<>();
        Optional<Link> next = Optional.of(first);
        while (next.isPresent()) {
            Link step = next.get();
            boolean goesOn = step.queue.isBlocked() && !path.contains(step);
            path.add(step);
            next = goesOn
                    ? awaitedBy(step).max(Comparator.comparingLong(awaited -> awaited.queue.bytes()))
                    : Optional.empty();
        }
        return path;
    }

    /** The links in whose queues its frames wait. */
    private static Stream<Link> awaitedBy(Link held) {
        return Stream.ofNullable(held.to.node())
                .flatMap(holder -> holder.ports.stream())
                .filter(port -> port.waiting().anyMatch(frame -> frame.ingress == held))
                .map(port -> port.link);
    }

    private static String storyOf(List<Link> path) {
        Link last = path.get(path.size() - 1);
        boolean isCycle = path.indexOf(last) < path.size() - 1;
        boolean moves = path.size() > 1 && !last.queue.isBlocked();
        String verb = path.get(0).flow instanceof LinkCredits ? " gets no credit from " : " is paused by ";
        String chain = path.stream()
                .limit(isCycle || moves ? path.size() - 1 : path.size())
                .map(held -> verb + held.to.name())
                .collect(joining(", which", path.get(0).from.name(), ""));
        if (moves) {
            return chain + ", whose link to " + last.to.name() + " is the bottleneck";
        }
        return last.to.host() == null ? chain : chain + ", whose adapter sends pauses without end";
    }

    private void report(NetworkTrouble.Kind kind, String story) {
        EventId cause =
                link.flow instanceof PriorityFlowControl pfc ? pfc.pause().orElse(EventId.NONE) : EventId.NONE;
        fabric.report(cause, link.from.name(), kind, story);
    }
}
