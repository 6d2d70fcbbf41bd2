package io.qpsim.actors.internal.iwarp.cpl;

import io.qpsim.streams.internal.tcp.TcpSettings;
import java.util.List;

/** The option words of opens and accepts, as the driver sets them and the adapter reads them. */
public final class OptionWords {
    /** FLAVORS_VALID, Tahoe, RX_COALESCE_VALID. */
    public static final int OPT2 = 1 << 15 | 1 << 11 | 1 << 10;

    public static final int TCAM_BYPASS = 1 << 16;
    /** TCAM_BYPASS and DELACK. */
    public static final int LISTEN_OPT0H = TCAM_BYPASS | 1;
    /** Ask the host about each SYN. */
    public static final int LISTEN_OPT1 = 1 << 19;
    /** IPTOS_LOWDELAY. */
    public static final int CONNECT_TOS = 0x10;

    private static final int KEEP_ALIVE = 1 << 22;
    private static final int MIN_MSS = 128;
    /** A profile may have more entries than a T3, and then the messages show only these bits of the index. */
    private static final int L2T_INDEX = 0x7FF;

    private static final List<Integer> MTUS =
            List.of(88, 88, 256, 512, 576, 1024, 1280, 1492, 1500, 2002, 2048, 4096, 4352, 8192, 9000, 9600);

    private OptionWords() {}

    public static int opt0h(int mtu, int receiveWindow, int l2tIndex) {
        return mtuIndex(mtu) << 28
                | KEEP_ALIVE
                | TcpSettings.windowScale(receiveWindow) << 18
                | TCAM_BYPASS
                | (l2tIndex & L2T_INDEX) << 4;
    }

    public static int opt0l(int tos, int receiveWindow) {
        return (tos >> 2) << 26 | (receiveWindow >> 10) << 12;
    }

    public static int mssOfOpt0h(int opt0h) {
        return mssAt(opt0h >>> 28);
    }

    public static int l2tIndexOf(int opt0h) {
        return opt0h >> 4 & L2T_INDEX;
    }

    public static int receiveWindowOf(int opt0l) {
        return (opt0l >> 12 & 0x3FFF) << 10;
    }

    /** The {@code tcp_opt} of an established connection, with window scaling agreed. */
    public static int tcpOpt(int mss, int windowScale) {
        return mtuIndex(mss + TcpSettings.IP_AND_TCP_HEADERS) << 12 | windowScale << 8 | 1 << 5;
    }

    public static int mssOfTcpOpt(int tcpOpt) {
        return mssAt(tcpOpt >> 12);
    }

    private static int mssAt(int index) {
        return Math.max(MIN_MSS, MTUS.get(index) - TcpSettings.IP_AND_TCP_HEADERS);
    }

    private static int mtuIndex(int mtu) {
        int index = 0;
        while (index + 1 < MTUS.size() && MTUS.get(index + 1) <= mtu) {
            index++;
        }
        return index;
    }
}
