package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What goes before the BTH. Lengths and checksums are not kept, because the packet decides them. */
public sealed interface Route {
    /** {@code flags} is the second byte of the LRH, without LNH. */
    record Native(
            int virtualLane,
            int version,
            int flags,
            int dlid,
            int slid,
            @Nullable Grh grh) implements Route {}

    record RoceV1(Bytes macs, Grh grh) implements Route {}

    /** Over IPv4. {@code fragmentation} is the word with DF; the ICRC covers it and the identification. */
    record RoceV2(
            Bytes macs,
            int tos,
            int identification,
            int fragmentation,
            int ttl,
            PortAddress source,
            Ipv4Address destination)
            implements Route {
        private static final int TTL = 64;

        public static RoceV2 between(
                PortAddress source, Ipv4Address destination, int identification, int fragmentation) {
            ByteBuffer macs = ByteBuffer.allocate(12);
            for (Ipv4Address address : List.of(destination, source.address())) {
                macs.putShort((short) (TcpSegment.macOf(address) >> 32)).putInt(address.bits());
            }
            return new RoceV2(Bytes.wrap(macs.array()), 0, identification, fragmentation, TTL, source, destination);
        }
    }

    /** {@code flow} is the first word: IPVer, TClass and FlowLabel. */
    record Grh(int flow, int nextHeader, int hopLimit, Bytes sgid, Bytes dgid) {}
}
