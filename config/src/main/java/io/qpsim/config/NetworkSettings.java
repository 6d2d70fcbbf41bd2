package io.qpsim.config;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A network of switches that store and forward.
 *
 * @param bufferBytes what the ports of one switch share
 * @param pfc empty if a full queue drops. InfiniBand always has credits, and takes only the watchdog from it
 * @param ecn empty if nothing is marked, as on InfiniBand
 * @param dcqcn whether RoCE adapters answer marks with CNPs, and slow down, as their profiles say
 * @param batchesArrivals whether a busy adapter takes unmarked packets in batches of up to 4 us, for speed
 */
public record NetworkSettings(
        Topology topology,
        long bufferBytes,
        Optional<Pfc> pfc,
        Optional<Ecn> ecn,
        boolean dcqcn,
        boolean batchesArrivals) {
    /** The smallest buffer. */
    public static final long MIN_BUFFER = 16 << 10;

    /** One switch with 16 MiB and PFC, and no ECN. */
    public static final NetworkSettings DEFAULTS = new NetworkSettings(
            Topology.SINGLE_SWITCH, 16 << 20, Optional.of(Pfc.DEFAULTS), Optional.empty(), false, true);

    /**
     * Priority flow control (IEEE 802.1Qbb).
     *
     * @param alpha a port is paused when it holds this share of the free buffer
     * @param xoffBytes or, if present, when it holds this much
     * @param headroomBytes what a paused port can still take; empty for what its link needs
     * @param watchdog a queue that has been paused this long discards its frames, until the pause ends
     */
    public record Pfc(double alpha, OptionalLong xoffBytes, OptionalLong headroomBytes, Optional<Duration> watchdog) {
        /** An alpha of 1/8, enough headroom, and no watchdog. */
        public static final Pfc DEFAULTS = new Pfc(0.125, OptionalLong.empty(), OptionalLong.empty(), Optional.empty());

        /** Refuses what is negative, and an alpha or a watchdog of 0. */
        public Pfc {
            if (!(alpha > 0)
                    || xoffBytes.orElse(0) < 0
                    || headroomBytes.orElse(0) < 0
                    || watchdog.map(Duration::toNanos).orElse(1L) <= 0) {
                throw new SettingException("PFC needs an alpha and a watchdog above 0, and sizes of 0 or more");
            }
        }
    }

    /** The chance of a mark rises from 0 at {@code minBytes} to this at {@code maxBytes}, and is 1 beyond. */
    public record Ecn(long minBytes, long maxBytes, double probability) {
        /** From 100 KiB to 400 KiB, up to 20%. */
        public static final Ecn DEFAULTS = new Ecn(100 << 10, 400 << 10, 0.2);

        /** Refuses a curve that runs backwards. */
        public Ecn {
            if (minBytes < 0 || maxBytes < minBytes || !(probability >= 0 && probability <= 1)) {
                throw new SettingException("ECN needs a min (" + minBytes + ") that is no more than its max ("
                        + maxBytes + "), and a probability from 0 to 1");
            }
        }
    }

    /** Refuses a buffer that is too small. */
    public NetworkSettings {
        if (bufferBytes < MIN_BUFFER) {
            throw new SettingException("a switch needs a buffer of at least 16KiB");
        }
    }

    /** A copy with this topology. */
    public NetworkSettings with(Topology other) {
        return new NetworkSettings(other, bufferBytes, pfc, ecn, dcqcn, batchesArrivals);
    }

    /** A copy with this buffer. */
    public NetworkSettings withBuffer(long bytes) {
        return new NetworkSettings(topology, bytes, pfc, ecn, dcqcn, batchesArrivals);
    }

    /** A copy with this flow control, or none. */
    public NetworkSettings withPfc(Optional<Pfc> other) {
        return new NetworkSettings(topology, bufferBytes, other, ecn, dcqcn, batchesArrivals);
    }

    /** A copy whose switches mark by this curve, and whose RoCE adapters run DCQCN. */
    public NetworkSettings withDcqcn(Ecn curve) {
        return new NetworkSettings(topology, bufferBytes, pfc, Optional.of(curve), true, batchesArrivals);
    }
}
