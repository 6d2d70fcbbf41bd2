package io.qpsim.streams.internal.codec.ib;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import java.nio.ByteBuffer;
import java.util.List;

/** What rdma_cm puts before the application's private data in a REQ or a SIDR_REQ. */
public record IpCmHeader(int sourcePort, Gid source, Gid destination) {
    public static final int SIZE = 36;

    /** Its service ids end in a port space and a port. */
    public static boolean isOfRdmaCm(long serviceId) {
        return serviceId >>> 24 == 1;
    }

    public static boolean isIn(CmMessage message) {
        return (message.kind() == CmMessage.Kind.REQ || message.kind() == CmMessage.Kind.SIDR_REQ)
                && isOfRdmaCm(message.serviceId());
    }

    public static IpCmHeader in(CmMessage request) {
        Bytes data = request.privateData();
        return data.u8(1) >> 4 == 6
                ? new IpCmHeader(data.u16(2), Gid.of(data.from(4)), Gid.of(data.from(20)))
                : new IpCmHeader(
                        data.u16(2), Gid.of(new Ipv4Address(data.i32(16))), Gid.of(new Ipv4Address(data.i32(32))));
    }

    public boolean isIpv6() {
        return source.ipv4().isEmpty();
    }

    /** An IPv4 address follows twelve zeros. */
    public Bytes encode() {
        ByteBuffer out = ByteBuffer.allocate(SIZE).putInt((isIpv6() ? 6 : 4) << 20 | sourcePort);
        for (Gid address : List.of(source, destination)) {
            out.putLong(address.prefix()).putLong(address.interfaceId() & (isIpv6() ? -1 : 0xFFFF_FFFFL));
        }
        return Bytes.wrap(out.array());
    }
}
