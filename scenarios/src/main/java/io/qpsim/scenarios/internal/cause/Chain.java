package io.qpsim.scenarios.internal.cause;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.inspect.Clauses;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The events that explain a failure, from the call or the injected fault to the flushes. */
public final class Chain {
    public static final Chain NONE = new Chain(List.of());

    /** With the lines round it, a failure then fits a screen of 30. */
    private static final int MOST_SHOWN = 18;

    /** What a packet's kind implies, or what seldom matters. The trace and the report have every field. */
    private static final Pattern DULL_FIELDS = Pattern.compile(
            " (last=true|ack_req=true|mo=0|size=0|dest_qp=1|src_qp=1|qkey=0x80010000|sink_\\w+=\\S+)(?= |$)");

    /** An event, and how many like it came later. */
    record Link(Event event, long repeats) {
        Link again() {
            return new Link(event, repeats + 1);
        }
    }

    private final List<Link> links;

    /** In any order. Of links for one event, the first stands, or the one with repeats. */
    Chain(List<Link> links) {
        this.links = List.copyOf(links.stream()
                .collect(toMap(
                        link -> link.event.id().number(),
                        link -> link,
                        (one, other) -> one.repeats >= other.repeats ? one : other,
                        TreeMap::new))
                .values());
    }

    Optional<Event> first(Role role) {
        return links.stream()
                .map(Link::event)
                .filter(event -> Role.of(event.detail()) == role)
                .findFirst();
    }

    /** Empty if there was no trouble. */
    public List<Line> lines() {
        List<Link> shown = shown();
        List<Line> lines = new ArrayList<>();
        String format = "%s %" + widest(shown, Chain::timeOf) + "s  %-" + widest(shown, Chain::placeOf) + "s  %s";
        boolean faulted = false;
        for (Link link : shown) {
            Role role = Role.of(link.event.detail());
            boolean marked = role == Role.INJECTION
                    || role == Role.MISUSE
                    || link.event.detail() instanceof HostEvent.InvariantBroken
                    || (!faulted && (role == Role.FAULT || role == Role.HINDRANCE));
            faulted |= role == Role.FAULT;
            Line.Style style = marked ? Line.Style.FAULT : Line.Style.PLAIN;
            List<Rule> rules = rulesOf(link.event.detail());
            String text = marked ? textOf(link).replace(" " + rules, "") : textOf(link);
            lines.add(new Line(style, format.formatted(marked ? ">" : " ", timeOf(link), placeOf(link), text)));
            if (marked && !rules.isEmpty()) {
                String clauses = rules.stream()
                        .map(rule -> rule + " (" + Clauses.of(rule) + ")")
                        .collect(joining(", "));
                lines.add(new Line(style, format.formatted(" ", "", "", "under " + clauses)));
            }
        }
        if (shown.size() < links.size()) {
            lines.add(
                    new Line(Line.Style.PLAIN, "  (" + (links.size() - shown.size()) + " lesser events are left out)"));
        }
        if (!lines.isEmpty()) {
            lines.add(0, new Line(heading()));
        }
        return lines;
    }

    /** A lost or late packet is usually got over, so it is not called the cause. */
    private String heading() {
        Set<Role> roles =
                links.stream().map(link -> Role.of(link.event.detail())).collect(toSet());
        if (roles.contains(Role.FAULT) || roles.contains(Role.MISUSE) || roles.contains(Role.HINDRANCE)) {
            return "how it came about (> marks the faults):";
        }
        return roles.contains(Role.INJECTION)
                ? "what was injected (>), which may or may not have a part in it:"
                : "how it came about:";
    }

    private List<Link> shown() {
        return links.stream()
                .sorted(comparingLong(link -> rank(link.event.detail())))
                .limit(MOST_SHOWN)
                .sorted(comparingLong(link -> link.event.id().number()))
                .toList();
    }

    /** What a long chain keeps first. */
    private static int rank(Event.Detail detail) {
        if (detail instanceof HostEvent.Faulted
                || detail instanceof HostEvent.InvariantBroken
                || detail instanceof WorkCompletion) {
            return 0;
        }
        Role role = Role.of(detail);
        return role == Role.CALL || role == Role.MISUSE || role == Role.INJECTION || detail instanceof WireEvent
                ? 1
                : 2;
    }

    private static String textOf(Link link) {
        Event.Detail detail = link.event.detail();
        String text = detail instanceof WireEvent.Sent
                ? DULL_FIELDS.matcher(detail.describe()).replaceAll("")
                : detail.describe();
        return text + (link.repeats == 0 ? "" : " (and " + link.repeats + " more like it)");
    }

    private static List<Rule> rulesOf(Event.Detail detail) {
        if (detail instanceof HostEvent.Faulted fault) {
            return fault.rules();
        }
        if (detail instanceof HostEvent.Stalled stall) {
            return stall.rules();
        }
        return detail instanceof WireEvent.Dropped drop ? drop.rules() : List.of();
    }

    private static String timeOf(Link link) {
        return Units.format(link.event.timeNanos());
    }

    private static String placeOf(Link link) {
        return link.event.origin().toString();
    }

    private static int widest(List<Link> links, Function<Link, String> column) {
        return links.stream().map(column).mapToInt(String::length).max().orElse(1);
    }
}
