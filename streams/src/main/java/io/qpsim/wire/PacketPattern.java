package io.qpsim.wire;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Picks packets, for faults and expectations. Each condition lists the values that it allows. Immutable. */
public final class PacketPattern {
    /** Matches every packet. Narrow it with the other methods. */
    public static final PacketPattern ANY = new PacketPattern(List.of(), List.of(), List.of(), List.of(), false);

    private record Test(Field<?> field, List<?> values) {}

    private final List<String> senders;
    private final List<String> receivers;
    private final List<Op> ops;
    private final List<Test> tests;
    private final boolean onlyReliable;

    private PacketPattern(
            List<String> senders, List<String> receivers, List<Op> ops, List<Test> tests, boolean onlyReliable) {
        this.senders = senders;
        this.receivers = receivers;
        this.ops = ops;
        this.tests = tests;
        this.onlyReliable = onlyReliable;
    }

    /** Only packets that one of these hosts sent. */
    public PacketPattern from(String... hosts) {
        return new PacketPattern(List.of(hosts), receivers, ops, tests, onlyReliable);
    }

    /** Only packets for one of these hosts. */
    public PacketPattern to(String... hosts) {
        return new PacketPattern(senders, List.of(hosts), ops, tests, onlyReliable);
    }

    /** Only packets of one of these kinds. */
    public PacketPattern op(Op... anyOf) {
        return new PacketPattern(senders, receivers, List.of(anyOf), tests, onlyReliable);
    }

    /** Only packets that are {@link Packet#isReliable reliable}. */
    public PacketPattern reliable() {
        return new PacketPattern(senders, receivers, ops, tests, true);
    }

    /** Only packets whose field has this value. */
    public <T> PacketPattern where(Field<T> field, T value) {
        return where(field, List.of(value));
    }

    /** Only packets whose field has one of these values. A packet that lacks the field does not match. */
    public <T> PacketPattern where(Field<T> field, List<T> anyOf) {
        return new PacketPattern(
                senders,
                receivers,
                ops,
                Stream.concat(tests.stream(), Stream.of(new Test(field, List.copyOf(anyOf))))
                        .toList(),
                onlyReliable);
    }

    /** The senders that it allows; empty for all. */
    public List<String> senders() {
        return senders;
    }

    /** The receivers that it allows; empty for all. */
    public List<String> receivers() {
        return receivers;
    }

    /** The values that it allows, for each field that it tests. */
    public Map<Field<?>, List<?>> fields() {
        Map<Field<?>, List<?>> fields = new LinkedHashMap<>();
        tests.forEach(test -> fields.put(test.field, test.values));
        return Collections.unmodifiableMap(fields);
    }

    /** The ops that it allows; empty for all. */
    public List<Op> ops() {
        return ops;
    }

    /** Whether the packet meets every condition. */
    public boolean matches(Packet packet) {
        if (!matchesKind(packet)) {
            return false;
        }
        for (Test test : tests) {
            if (packet.get(test.field).filter(test.values::contains).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Whether sender, receiver and op match, whatever the fields hold. */
    public boolean matchesKind(Packet packet) {
        return allows(ops, packet.op())
                && allows(senders, packet.from())
                && allows(receivers, packet.to())
                && (!onlyReliable || packet.isReliable());
    }

    /** The packet's own values for the fields in which it fails this pattern. */
    public List<String> differences(Packet packet) {
        return tests.stream()
                .filter(test ->
                        packet.get(test.field).filter(test.values::contains).isEmpty())
                .map(test -> packet.get(test.field)
                        .map(value -> test.field + ": " + test.field.format(value))
                        .orElse("no " + test.field))
                .toList();
    }

    private static <T> boolean allows(List<T> allowed, T value) {
        return allowed.isEmpty() || allowed.contains(value);
    }

    /** The pattern as a scenario file writes it. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        add(text, "from", senders);
        add(text, "to", receivers);
        add(text, "op", ops);
        add(text, "reliable", onlyReliable ? List.of(true) : List.of());
        tests.forEach(test -> add(
                text,
                test.field.toString(),
                test.values.stream().map(test.field::format).toList()));
        return text.toString();
    }

    private static void add(StringJoiner text, String key, List<?> values) {
        if (!values.isEmpty()) {
            text.add(key + ": " + (values.size() == 1 ? values.get(0) : values));
        }
    }
}
