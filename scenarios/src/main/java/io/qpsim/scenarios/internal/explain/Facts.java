package io.qpsim.scenarios.internal.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.CplCodec;
import io.qpsim.actors.internal.iwarp.cpl.Statuses;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Rule;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.inspect.Clauses;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The numbers and behaviour behind a name, taken from the simulator itself so that they cannot drift from it. */
final class Facts {
    /** cxgb3-t3a terminates as cxgb3-t3b does. */
    static final List<String> PROFILES = List.of("standard", "nes", "cxgb3-t3b", "siw");

    private static final Map<String, Predicate<Syndrome>> SYNDROMES = Map.of(
            "ACK", Syndrome::isAck,
            "RNR_NAK", Syndrome::isRnrNak,
            "SEQUENCE_ERROR", Syndrome.SEQUENCE_ERROR::equals,
            "INVALID_REQUEST", Syndrome.INVALID_REQUEST::equals,
            "REMOTE_ACCESS_ERROR", Syndrome.REMOTE_ACCESS_ERROR::equals,
            "REMOTE_OPERATION_ERROR", Syndrome.REMOTE_OPERATION_ERROR::equals,
            "INVALID_RD_REQUEST", Syndrome.INVALID_RD_REQUEST::equals,
            "RESERVED", Syndrome::isReserved);

    /** Where a management datagram has its attribute id. */
    private static final int ATTRIBUTE = 16;

    record Fact(String label, String text) {}

    private Facts() {}

    @SuppressWarnings("EnumOrdinal") // These enums are in the order of their numbers.
    static List<Integer> numbers(Kind kind, String name) {
        return switch (kind) {
            case COMPLETION_STATUSES -> List.of(WcStatus.valueOf(name).ordinal());
            case ASYNC_EVENTS -> List.of(AsyncEventType.valueOf(name).ordinal());
            case CM_EVENTS -> List.of(CmEventType.valueOf(name).ordinal());
            case ERRNOS -> List.of(Errno.valueOf(name).number());
            case CPL_STATUSES -> List.of(cplStatus(name).number());
            case CPL_MESSAGES ->
                Stream.of(cplType(name).getAnnotation(Cpl.Layout.class).opcode())
                        .filter(opcode -> opcode >= 0)
                        .toList();
            case CM_MESSAGES ->
                List.of(CmMessage.of(CmMessage.Kind.valueOf(name), Bytes.EMPTY)
                        .bytes()
                        .u16(ATTRIBUTE));
            case SYNDROMES ->
                IntStream.range(0, 256)
                        .filter(bits ->
                                requireNonNull(SYNDROMES.get(name), name).test(new Syndrome(bits)))
                        .boxed()
                        .toList();
            default -> List.of();
        };
    }

    static List<Fact> of(Entry entry) {
        String name = entry.name();
        return switch (entry.kind()) {
            case TERMINATE_CAUSES -> senders(TerminateCause.parse(name));
            case NES_EVENTS -> outcomes(name);
            case CPL_STATUSES ->
                List.of(new Fact(
                        "Errno", Statuses.errnoOf(cplStatus(name)) + ", from a listen or a connect under cxgb3"));
            case CPL_MESSAGES ->
                List.of(
                        new Fact(
                                "Goes",
                                Cpl.ToHost.class.isAssignableFrom(cplType(name))
                                        ? "from the adapter to the host"
                                        : "from the host to the adapter"),
                        new Fact(
                                "Fields",
                                String.join(
                                        ", ",
                                        requireNonNull(CplMessage.catalog().get(name)))));
            case SYNDROMES ->
                entry.numbers().size() == 1 ? code(new Syndrome(entry.numbers().get(0))) : List.of();
            case IWARP_RULES, INFINIBAND_RULES, VERBS_RULES, RACES ->
                List.of(new Fact("Source", Clauses.of(new Rule(name))));
            default -> List.of();
        };
    }

    static TerminateRules terminateRules(String profile) {
        return ((DeviceProfile) Settings.defaults().profile(profile)).terminate();
    }

    /** What the low five bits say. */
    private static List<Fact> code(Syndrome syndrome) {
        if (syndrome.isRnrNak()) {
            return List.of(new Fact("Wait", Units.format(syndrome.rnrDelayNanos())));
        }
        return syndrome.credits().stream()
                .mapToObj(credits -> new Fact("Credits", Integer.toString(credits)))
                .toList();
    }

    private static List<Fact> senders(TerminateCause cause) {
        List<String> senders = new ArrayList<>();
        for (String profile : PROFILES) {
            String conditions = Stream.of(Condition.values())
                    .map(String::valueOf)
                    .filter(condition -> terminateRules(profile).rows(condition).stream()
                            .anyMatch(row -> row.cause().filter(cause::equals).isPresent()))
                    .collect(joining(", "));
            if (!conditions.isEmpty()) {
                senders.add(profile + ", on " + conditions);
            }
        }
        return labelled("Sent by", senders.isEmpty() ? List.of("no built-in profile") : senders);
    }

    private static List<Fact> outcomes(String event) {
        if (!Settings.defaults().profile("nes").adapterEvents().contains(event)) {
            return List.of(new Fact("Raise it", "It makes no Terminate of its own, so no fault raises it by name."));
        }
        List<TerminateRules.Row> rows = terminateRules("nes").rows(event);
        List<Fact> facts = labelled(
                "Gives",
                rows.stream()
                        .map(row -> when(row, rows.size() == 1) + "Terminate "
                                + row.cause().orElseThrow() + ", "
                                + row.status().orElseThrow() + " and " + row.event())
                        .toList());
        facts.add(new Fact("Raise it", "with the fault adapter_event: {host: HOST, event: " + event + "}"));
        return facts;
    }

    private static String when(TerminateRules.Row row, boolean alone) {
        return switch (row.when()) {
            case ALWAYS -> alone ? "" : "otherwise: ";
            case FRAME -> "if the adapter kept the frame: ";
            case TAGGED -> "on a tagged segment: ";
            case WRITE -> "on a Write: ";
            case INVALIDATE -> "on a Send with Invalidate: ";
            case NO_BASIC_OPCODE -> "with no frame, or an opcode above 7: ";
        };
    }

    private static List<Fact> labelled(String label, List<String> texts) {
        List<Fact> facts = new ArrayList<>();
        texts.forEach(text -> facts.add(new Fact(facts.isEmpty() ? label : "", text)));
        return facts;
    }

    private static CplStatus cplStatus(String name) {
        return requireNonNull(CplStatus.named().get(name), name);
    }

    private static Class<? extends Cpl> cplType(String name) {
        return Stream.of(Cpl.class.getDeclaredClasses())
                .filter(type -> type.isAnnotationPresent(Cpl.Layout.class))
                .<Class<? extends Cpl>>map(type -> type.asSubclass(Cpl.class))
                .filter(type -> CplCodec.nameOf(type).equals(name))
                .findFirst()
                .orElseThrow();
    }
}
