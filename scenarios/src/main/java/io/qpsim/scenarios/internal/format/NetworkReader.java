package io.qpsim.scenarios.internal.format;

import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** Reads {@code network}. */
final class NetworkReader {
    private static final Key<Long> BUFFER = Values.SIZE
            .readBy(text -> Units.size(text, NetworkSettings.MIN_BUFFER, Long.MAX_VALUE))
            .key("buffer", "What the ports of one switch share (16MiB).");

    private static final Key<Double> ALPHA =
            Values.CHANCE.key("alpha", "A port is paused when it holds this share of the free buffer (0.125).");
    private static final Key<Long> XOFF = Values.SIZE.key("xoff", "Or when it holds this much.");
    private static final Key<Long> HEADROOM =
            Values.SIZE.key("headroom", "What a paused port can still take (what its link needs).");
    private static final Key<Duration> WATCHDOG =
            Values.TIME.key("watchdog", "A queue that has been paused this long is emptied (never).");
    private static final Form PFC_FORM = Form.of(ALPHA, XOFF, HEADROOM, WATCHDOG);
    private static final Key<String> PFC = Key.of(
            "pfc",
            "Priority flow control (true). With false, a full queue drops.",
            new Shape.Either(Values.FLAG.shape(), PFC_FORM));

    private static final Key<Long> MIN = Values.SIZE.key("min", "No queue up to this length marks (100KiB).");
    private static final Key<Long> MAX = Values.SIZE.key("max", "A longer queue marks every frame (400KiB).");
    private static final Key<Double> PROBABILITY =
            Values.CHANCE.key("probability", "The chance of a mark at max (20%).");
    private static final Form ECN_FORM = Form.of(MIN, MAX, PROBABILITY);
    private static final Key<String> ECN =
            Key.of("ecn", "How switches mark frames (false).", new Shape.Either(Values.FLAG.shape(), ECN_FORM));

    private static final Key<String> CONGESTION_CONTROL = Value.words(
                    "congestion_control", "congestion control", new String[] {"none", "dcqcn"})
            .key("congestion_control", "That of RoCE (none). iWARP always has TCP's.");
    private static final Key<Boolean> BATCH_ARRIVALS = Values.FLAG.key(
            "batch_arrivals", "Whether a busy adapter takes unmarked packets in batches of up to 4us (true).");

    static final Key<String> NETWORK = Key.of(
            "network",
            "Switches with buffers, in place of the one ideal switch.",
            Form.of(TopologyReader.TOPOLOGY, BUFFER, PFC, ECN, CONGESTION_CONTROL, BATCH_ARRIVALS));

    private NetworkReader() {}

    static Optional<NetworkSettings> read(Keys scenario, LinkSettings link) {
        if (!scenario.has(NETWORK)) {
            return Optional.empty();
        }
        if (scenario.symbols.live) {
            throw scenario.error(NETWORK, "a live run has one host and real peers; remove the key");
        }
        Keys keys = scenario.under(NETWORK);
        return Optional.of(new NetworkSettings(
                TopologyReader.read(keys, link),
                keys.getOr(BUFFER, NetworkSettings.DEFAULTS.bufferBytes()),
                feature(keys, PFC, PFC_FORM, true, NetworkReader::pfc),
                feature(keys, ECN, ECN_FORM, false, NetworkReader::ecn),
                keys.getOr(CONGESTION_CONTROL, "none").equals("dcqcn"),
                keys.getOr(BATCH_ARRIVALS, true)));
    }

    /** One that is switched on or off, or on by giving its settings. */
    private static <T> Optional<T> feature(
            Keys network, Key<String> key, Form form, boolean isOnByDefault, Function<Keys, T> reader) {
        boolean hasSettings = network.has(key) && network.node(key) instanceof Yaml.Mapping;
        if (!hasSettings && !network.optional(key, Units::bool).orElse(isOnByDefault)) {
            return Optional.empty();
        }
        Yaml node = hasSettings ? network.node(key) : network.nothing();
        try {
            return Optional.of(reader.apply(new Keys(node, network.scope, key.name(), form)));
        } catch (SettingException refused) {
            throw network.error(key, String.valueOf(refused.getMessage()));
        }
    }

    private static NetworkSettings.Pfc pfc(Keys keys) {
        keys.atMostOne(ALPHA, XOFF);
        return new NetworkSettings.Pfc(
                keys.getOr(ALPHA, NetworkSettings.Pfc.DEFAULTS.alpha()),
                keys.optional(XOFF, OptionalLong::of).orElse(OptionalLong.empty()),
                keys.optional(HEADROOM, OptionalLong::of).orElse(OptionalLong.empty()),
                keys.optional(WATCHDOG));
    }

    /** A default gives way to the other end of the curve, so that one end alone can be swept. */
    private static NetworkSettings.Ecn ecn(Keys keys) {
        NetworkSettings.Ecn defaults = NetworkSettings.Ecn.DEFAULTS;
        long min = keys.getOr(MIN, Math.min(defaults.minBytes(), keys.getOr(MAX, Long.MAX_VALUE)));
        return new NetworkSettings.Ecn(
                min,
                keys.getOr(MAX, Math.max(min, defaults.maxBytes())),
                keys.getOr(PROBABILITY, defaults.probability()));
    }
}
