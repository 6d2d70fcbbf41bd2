package io.qpsim.streams.internal.codec.net;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;

/** The header of Ethernet II: two addresses and an EtherType. */
public final class Ethernet {
    public static final int ADDRESSES = 12;
    public static final int HEADER = 14;

    public static final int IPV4 = 0x0800;
    public static final int ARP = 0x0806;
    public static final int BRIDGED = 0x6558;
    public static final int VLAN = 0x8100;
    public static final int IPV6 = 0x86DD;
    public static final int MPLS = 0x8847;
    public static final int MPLS_UPSTREAM = 0x8848;
    public static final int SERVICE_VLAN = 0x88A8;
    public static final int ROCE = 0x8915;
    public static final int STACKED_VLAN = 0x9100;

    private Ethernet() {}

    public static void putAddresses(FrameBuffer frame, long destination, long source) {
        frame.putShort(0, (int) (destination >> 32));
        frame.putInt(2, (int) destination);
        frame.putShort(6, (int) (source >> 32));
        frame.putInt(8, (int) source);
    }

    public static int typeOf(Bytes frame) {
        return frame.u16(ADDRESSES);
    }

    public static boolean isVlan(int type) {
        return type == VLAN || type == SERVICE_VLAN || type == STACKED_VLAN;
    }
}
