package io.qpsim.scenarios.internal.explore;

import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.wire.Fault;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One fault of chaos: on any packet by chance, or once it has been pinned down, on the nth.
 *
 * @param chance as a scenario file writes it
 */
record ChaosFault(Kind kind, Transport transport, String chance, OptionalLong nth, Duration delay) {
    private static final List<String> CHANCES = List.of("0.5%", "1%", "3%");

    enum Kind {
        DROP,
        DUPLICATE,
        DELAY,
        CORRUPT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A bad CRC ends an iWARP connection, so no program survives corruption there. */
    static List<ChaosFault> mixOf(long seed, Transport transport) {
        List<ChaosFault> mix = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            int salt = kind.toString().hashCode();
            long choice = ((seed + salt) * 0x9E3779B97F4A7C15L * (2L * salt + 1)) >>> 33;
            if (choice % 2 == 0 && (kind != Kind.CORRUPT || transport != Transport.IWARP)) {
                mix.add(new ChaosFault(
                        kind,
                        transport,
                        CHANCES.get((int) (choice / 2 % 3)),
                        OptionalLong.empty(),
                        Duration.ofNanos(1000 * (1 + choice / 6 % 100))));
            }
        }
        return mix;
    }

    ChaosFault pinnedTo(long match) {
        return new ChaosFault(kind, transport, chance, OptionalLong.of(match), delay);
    }

    Fault toFault() {
        PacketPattern pattern = sparesSome() ? PacketPattern.ANY.reliable() : PacketPattern.ANY;
        Trigger trigger = nth.isPresent()
                ? Trigger.nth(nth.getAsLong(), pattern)
                : Trigger.byChance(Units.chance(chance), pattern);
        return switch (kind) {
            case DROP -> new Fault.Drop(trigger);
            case DUPLICATE -> new Fault.Duplicate(trigger);
            case DELAY -> new Fault.Delay(trigger, delay);
            case CORRUPT -> new Fault.Corrupt(trigger);
        };
    }

    /** Nothing mends loss on UC and UD, or for a raw host without TCP, so no program could survive chaos there. */
    private boolean sparesSome() {
        return transport != Transport.IWARP;
    }

    /** Whether a fault of a file is as {@link #toYaml} writes a pinned one: optional, and on the nth of all packets. */
    static boolean isPinned(Yaml fault) {
        return Stream.of(Kind.values())
                .flatMap(kind -> Trees.get(fault, kind.toString()).stream())
                .anyMatch(keys -> Trees.get(keys, "nth").isPresent()
                        && Trees.has(keys, "optional", Units::bool)
                        && Trees.without(keys, "nth", "optional", "reliable", "by")
                                .asEntries("a fault")
                                .isEmpty());
    }

    Yaml toYaml(Yaml near) {
        Yaml pattern = sparesSome() ? Trees.with(Trees.empty(near), "reliable", "true") : Trees.empty(near);
        Yaml keys = nth.isPresent()
                ? Trees.with(Trees.with(pattern, "nth", Long.toString(nth.getAsLong())), "optional", "true")
                : Trees.with(pattern, "chance", chance);
        return Trees.with(
                Trees.empty(near),
                kind.toString(),
                kind == Kind.DELAY ? Trees.with(keys, "by", delay.toNanos() / 1000 + "us") : keys);
    }
}
