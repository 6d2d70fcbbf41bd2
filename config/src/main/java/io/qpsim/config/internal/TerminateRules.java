package io.qpsim.config.internal;

import static java.util.Objects.requireNonNull;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a profile terminates a stream. {@code standard.conf} documents each setting.
 *
 * @param causes the rows for each condition and each adapter event, by its name; the last row always holds
 */
public record TerminateRules(
        boolean send,
        Layout layout,
        Headers headers,
        AsyncEventType receivedEvent,
        boolean answerMalformed,
        boolean ignoreFatalAfterFin,
        Optional<Duration> closeDeadline,
        Map<String, List<Row>> causes) {

    /** Where the bits of a Terminate's control word are. */
    public enum Layout {
        RFC,
        /** As Linux siw has them on a little-endian machine: the layer in the low nibble, and M, D, R from bit 0 up. */
        SIW
    }

    /** Which parts of the offending segment a Terminate copies. */
    public enum Headers {
        BY_CAUSE,
        BY_FRAME,
        SIW,
        NONE
    }

    /** What a row asks of the offending frame. */
    public enum When {
        ALWAYS,
        FRAME,
        TAGGED,
        WRITE,
        INVALIDATE,
        NO_BASIC_OPCODE
    }

    /**
     * One outcome of a fault.
     *
     * @param cause empty if the stream ends with no Terminate
     * @param status for the work request that the fault hit; empty to keep the fault's own
     */
    public record Row(When when, Optional<TerminateCause> cause, Optional<WcStatus> status, AsyncEventType event) {}

    static final Vocabulary<AsyncEventType> EVENTS = Vocabulary.of("event", AsyncEventType.values(), "IBV_EVENT_");
    static final Vocabulary<WcStatus> STATUSES = Vocabulary.of("status", WcStatus.values(), "IBV_WC_");
    private static final Vocabulary<When> WHENS =
            Vocabulary.of("case", List.of(When.values()), when -> when.name().toLowerCase(Locale.ROOT));
    private static final List<String> CONDITIONS =
            Stream.of(Condition.values()).map(String::valueOf).toList();

    public List<Row> rows(String name) {
        return requireNonNull(causes.get(name), name);
    }

    Set<String> adapterEvents() {
        return causes.keySet().stream()
                .filter(name -> !CONDITIONS.contains(name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static TerminateRules read(Section terminate) {
        terminate.only(
                "send",
                "layout",
                "headers",
                "received_event",
                "answer_malformed",
                "ignore_fatal_after_fin",
                "close_deadline",
                "causes",
                "events");
        Section conditions = terminate.section("causes").only(CONDITIONS.toArray(String[]::new));
        Section events = terminate.section("events");
        SortedMap<String, Section> owners = new TreeMap<>();
        events.keys().forEach(name -> owners.put(name, events));
        CONDITIONS.forEach(name -> owners.put(name, conditions));
        Vocabulary<String> names = Vocabulary.of("cause, condition or event", owners.keySet(), Function.identity());
        Map<String, List<Row>> causes = new TreeMap<>();
        owners.keySet().forEach(name -> causes.put(name, follow(name, owners, names)));
        return new TerminateRules(
                terminate.bool("send"),
                terminate.get("layout", Vocabulary.of("layout", Layout.values())::parse),
                terminate.get("headers", Vocabulary.of("choice", Headers.values())::parse),
                terminate.get("received_event", EVENTS::parse),
                terminate.bool("answer_malformed"),
                terminate.bool("ignore_fatal_after_fin"),
                terminate.get("close_deadline", text -> unlessNone(text, Units::duration)),
                causes);
    }

    /** Reads an entry, which may be the name of another. */
    private static List<Row> follow(String first, Map<String, Section> owners, Vocabulary<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name = first; ; ) {
            Section owner = requireNonNull(owners.get(name));
            if (!seen.add(name)) {
                throw owner.error(name, "these entries name each other in a circle; give one a cause");
            }
            if (!owner.isScalar(name)) {
                return rows(owner, name);
            }
            if (owner.get(name, text -> text.contains("/") || text.equalsIgnoreCase("none"))) {
                Optional<TerminateCause> cause = owner.get(name, text -> unlessNone(text, TerminateCause::parse));
                return List.of(new Row(When.ALWAYS, cause, Optional.empty(), eventOf(cause)));
            }
            name = owner.get(name, names::parse);
        }
    }

    private static List<Row> rows(Section owner, String name) {
        List<Row> rows = owner.sections(name).stream().map(TerminateRules::row).toList();
        if (rows.isEmpty() || rows.get(rows.size() - 1).when() != When.ALWAYS) {
            throw owner.error(name, "end the list with a row that has no 'when'");
        }
        return rows;
    }

    private static Row row(Section row) {
        row.only("when", "cause", "status", "event");
        Optional<TerminateCause> cause = row.get("cause", text -> unlessNone(text, TerminateCause::parse));
        return new Row(
                row.optional("when", WHENS::parse).orElse(When.ALWAYS),
                cause,
                row.optional("status", STATUSES::parse),
                row.optional("event", EVENTS::parse).orElse(eventOf(cause)));
    }

    /** Protection errors (0/1/xx, and 1/1/00 to 1/1/03) are access errors; the rest are fatal. */
    private static AsyncEventType eventOf(Optional<TerminateCause> cause) {
        boolean protection = cause.filter(c -> c.etype() == 1 && (c.layer() == 0 || (c.layer() == 1 && c.code() <= 3)))
                .isPresent();
        return protection ? AsyncEventType.QP_ACCESS_ERR : AsyncEventType.QP_FATAL;
    }

    private static <T> Optional<T> unlessNone(String text, Function<String, T> parser) {
        return text.equalsIgnoreCase("none") ? Optional.empty() : Optional.of(parser.apply(text));
    }
}
