package io.qpsim.verbs;

import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.wire.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** The random choices of one party in a test. Each party has its own, for they may run on different threads. */
final class Choices {
    private final Dice dice;

    Choices(long seed, String party) {
        dice = new Dice(seed, party);
    }

    /** Evenly spread, where jqwik's own numbers would repeat the small ones. */
    static Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    long any() {
        return dice.next();
    }

    int below(int bound) {
        return (int) dice.below(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T of(List<T> options) {
        return options.get(below(options.size()));
    }

    @SafeVarargs
    final <T> T of(T... options) {
        return options[below(options.length)];
    }

    Bytes bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(any()).nextBytes(bytes);
        return Bytes.wrap(bytes);
    }

    /** Mostly no more than a few trips across the link, so that calls and packets cross; now and then past a timer. */
    Duration pause() {
        return oneIn(20)
                ? Duration.ofMillis(of(200, 1000, 3000, 60_000))
                : Duration.ofNanos(of(0, 0, 1, 2, 2000, 4000, below(30_000)));
    }

    /** The fastest of these lets a packet arrive at about the instant at which it was sent. */
    LinkSettings link() {
        return new LinkSettings(
                Duration.ofNanos(of(0, 2000)), of(100_000_000_000L, Long.MAX_VALUE / 2), of(256, 1500, 1500, 9000));
    }

    /** A built-in profile, with any of the start-up options that it has. */
    Profile variantOf(String name) {
        return Settings.defaults()
                .profile(name)
                .with(Map.of(
                        "mpa.crc", of("true", "false"),
                        "mpa.markers", of("true", "false"),
                        "mpa.peer_to_peer", of("true", "false"),
                        "mpa.revision", name.startsWith("cxgb3") ? "1" : of("1", "2"),
                        "tcp.negative_advice_after", of("0", "2")));
    }
}
