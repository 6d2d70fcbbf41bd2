package io.qpsim.config;

import java.time.Duration;

/**
 * A link, in both directions.
 *
 * @param latency one way: of each link of a {@link NetworkSettings network}, or without one, from host to host
 * @param mtu the IP MTU
 */
public record LinkSettings(Duration latency, long bitsPerSecond, int mtu) {
    /** The smallest MTU. */
    public static final int MIN_MTU = 256;
    /** The smallest path MTU, and the 96 bytes that Linux keeps for headers. */
    public static final int MIN_ROCE_MTU = 352;

    /** The largest MTU. */
    public static final int MAX_MTU = 65535;

    /** Refuses a negative latency, a rate of 0 or less, and an MTU out of range. */
    public LinkSettings {
        if (latency.isNegative() || bitsPerSecond <= 0 || mtu < MIN_MTU || mtu > MAX_MTU) {
            throw new SettingException(
                    "a link needs a latency of 0 or more, a rate above 0, and an MTU of " + MIN_MTU + " to " + MAX_MTU);
        }
    }
}
