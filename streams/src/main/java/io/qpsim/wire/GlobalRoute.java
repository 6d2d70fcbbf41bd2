package io.qpsim.wire;

/**
 * {@code ibv_global_route}: what goes in a GRH, or on RoCE in the IP header.
 *
 * @param gidIndex the place of the source in the port's table of GIDs
 */
public record GlobalRoute(Gid destination, int gidIndex, int hopLimit, int trafficClass, int flowLabel) {
    /** Refuses what does not fit its field. */
    public GlobalRoute {
        if ((gidIndex | hopLimit | trafficClass) >>> 8 != 0 || flowLabel >>> 20 != 0) {
            throw new IllegalArgumentException(
                    "a GID index, a hop limit and a traffic class have 8 bits, and a flow label has 20");
        }
    }

    /** The same in another traffic class, which on RoCE is the TOS byte. */
    public GlobalRoute inClass(int other) {
        return new GlobalRoute(destination, gidIndex, hopLimit, other, flowLabel);
    }
}
