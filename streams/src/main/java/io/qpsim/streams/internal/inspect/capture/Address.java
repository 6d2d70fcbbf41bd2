package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a packet comes from or goes to. It holds numbers and no slice, so that it keeps no frame alive.
 *
 * @param network such as {@code VXLAN VNI 5}, or empty. The same numbers in another network are another address
 */
public record Address(Kind kind, long high, long low, String network) {
    private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");

    public enum Kind {
        LID,
        IPV4,
        /** A GID is one too. */
        IPV6
    }

    static Address lid(Bytes bytes, int at) {
        return new Address(Kind.LID, 0, bytes.u16(at), "");
    }

    static Address ipv4(Ipv4Address address) {
        return new Address(Kind.IPV4, 0, Integer.toUnsignedLong(address.bits()), "");
    }

    /** An IPv4-mapped GID gives its IPv4 address. */
    public static Address of(Gid gid) {
        return gid.ipv4().map(Address::ipv4).orElseGet(() -> ipv6(gid.bytes(), 0));
    }

    static Address ipv6(Bytes bytes, int at) {
        return new Address(Kind.IPV6, bytes.i64(at), bytes.i64(at + 8), "");
    }

    Address in(String other) {
        return new Address(kind, high, low, other);
    }

    /** What it adds to the checksum of a pseudo-header. */
    long sum() {
        return (high >>> 32) + (high & 0xFFFF_FFFFL) + (low >>> 32) + (low & 0xFFFF_FFFFL);
    }

    /** Such as {@code " in VXLAN VNI 5"}, or empty. */
    public String inNetwork() {
        return network.isEmpty() ? "" : " in " + network;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Address that
                && low == that.low
                && high == that.high
                && kind == that.kind
                && network.equals(that.network);
    }

    /** Neighbours differ only in their low bits, which pairs of them must not cancel out. */
    @Override
    public int hashCode() {
        return Long.hashCode(((high + network.hashCode()) * 31 + low) * 0x9E3779B97F4A7C15L);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case LID -> "LID " + low;
            case IPV4 -> new Ipv4Address((int) low).toString();
            case IPV6 -> high == 0 && low >>> 32 == 0xFFFF ? "::ffff:" + new Ipv4Address((int) low) : inGroups();
        };
    }

    private String inGroups() {
        String groups = IntStream.range(0, 8)
                .mapToObj(i -> Long.toHexString((i < 4 ? high : low) >>> (48 - 16 * (i % 4)) & 0xFFFF))
                .collect(Collectors.joining(":"));
        return ZERO_GROUPS.matcher(groups).replaceFirst("::");
    }
}
