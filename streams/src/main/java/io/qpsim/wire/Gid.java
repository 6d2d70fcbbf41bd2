package io.qpsim.wire;

import java.nio.ByteBuffer;
import java.util.Optional;

/** A GID, which is also an IPv6 address. On RoCE that of an IPv4 address is {@code ::ffff:a.b.c.d}. */
public record Gid(long prefix, long interfaceId) {
    private static final long IPV4_MAPPED = 0xFFFF;

    /** The IPv4-mapped GID. */
    public static Gid of(Ipv4Address address) {
        return new Gid(0, IPV4_MAPPED << 32 | Integer.toUnsignedLong(address.bits()));
    }

    /** The first 16 bytes. */
    public static Gid of(Bytes bytes) {
        return new Gid(bytes.i64(0), bytes.i64(Long.BYTES));
    }

    /** Present if it is IPv4-mapped. */
    public Optional<Ipv4Address> ipv4() {
        return prefix == 0 && interfaceId >>> 32 == IPV4_MAPPED
                ? Optional.of(new Ipv4Address((int) interfaceId))
                : Optional.empty();
    }

    /** Whether it names a group. */
    public boolean isMulticast() {
        return prefix >>> 56 == 0xFF || ipv4().filter(Ipv4Address::isMulticast).isPresent();
    }

    /** As on the wire. */
    public Bytes bytes() {
        return Bytes.wrap(
                ByteBuffer.allocate(16).putLong(prefix).putLong(interfaceId).array());
    }

    /** Eight groups of four digits, as {@code ibv_devinfo} has it. */
    @Override
    public String toString() {
        return bytes().toHex().replaceAll("....(?!$)", "$0:");
    }
}
