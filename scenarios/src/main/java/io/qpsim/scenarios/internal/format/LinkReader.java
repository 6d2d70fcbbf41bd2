package io.qpsim.scenarios.internal.format;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import java.time.Duration;

/** Reads a {@code link}: the run's default, a host's own, or one between two switches. */
final class LinkReader {
    private static final Key<Duration> LATENCY =
            Values.TIME.key("latency", "One way (2us): of each link of a network, or without one, from host to host.");
    private static final Key<Long> RATE = Values.RATE.key("rate", "In bits a second (100Gbit).");
    private static final Key<Long> MTU = Values.SIZE.key("mtu", "In bytes (1500).");

    static final Form FORM = Form.of(LATENCY, RATE, MTU);

    private LinkReader() {}

    static LinkSettings read(Keys keys, LinkSettings defaults) {
        int leastMtu = keys.scope.transport() == Transport.ROCE ? LinkSettings.MIN_ROCE_MTU : LinkSettings.MIN_MTU;
        return new LinkSettings(
                keys.getOr(LATENCY, defaults.latency()),
                keys.getOr(RATE, defaults.bitsPerSecond()),
                keys.optional(MTU.readBy(
                                Values.size(leastMtu, LinkSettings.MAX_MTU).parser()))
                        .orElse(defaults.mtu()));
    }
}
