package io.qpsim.codes;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The status byte of a Chelsio CPL message. The driver's names start with {@code CPL_ERR_}. */
public record CplStatus(int number) {
    /** No error. */
    public static final CplStatus NONE = new CplStatus(0);
    /** The adapter has no room for another connection. */
    public static final CplStatus TCAM_FULL = new CplStatus(3);
    /** The peer reset the connection. */
    public static final CplStatus CONN_RESET = new CplStatus(20);
    /** A connection with these addresses and ports exists. */
    public static final CplStatus CONN_EXIST = new CplStatus(22);
    /** The next hop's address is unknown. */
    public static final CplStatus ARP_MISS = new CplStatus(23);
    /** The handshake timed out. */
    public static final CplStatus CONN_TIMEDOUT = new CplStatus(30);
    /** The retransmissions ran out. */
    public static final CplStatus XMIT_TIMEDOUT = new CplStatus(31);
    /** Retransmissions suggest that the next hop is gone. */
    public static final CplStatus RTX_NEG_ADVICE = new CplStatus(35);
    /** Window probes suggest that the next hop is gone. */
    public static final CplStatus PERSIST_NEG_ADVICE = new CplStatus(36);
    /** An abort could not be carried out. */
    public static final CplStatus ABORT_FAILED = new CplStatus(42);

    private static final SortedMap<String, CplStatus> NAMES = new TreeMap<>(Map.ofEntries(
            Map.entry("NONE", NONE),
            Map.entry("TCAM_PARITY", new CplStatus(1)),
            Map.entry("TCAM_FULL", TCAM_FULL),
            Map.entry("CONN_RESET", CONN_RESET),
            Map.entry("CONN_EXIST", CONN_EXIST),
            Map.entry("ARP_MISS", ARP_MISS),
            Map.entry("BAD_SYN", new CplStatus(24)),
            Map.entry("CONN_TIMEDOUT", CONN_TIMEDOUT),
            Map.entry("XMIT_TIMEDOUT", XMIT_TIMEDOUT),
            Map.entry("PERSIST_TIMEDOUT", new CplStatus(32)),
            Map.entry("FINWAIT2_TIMEDOUT", new CplStatus(33)),
            Map.entry("KEEPALIVE_TIMEDOUT", new CplStatus(34)),
            Map.entry("RTX_NEG_ADVICE", RTX_NEG_ADVICE),
            Map.entry("PERSIST_NEG_ADVICE", PERSIST_NEG_ADVICE),
            Map.entry("ABORT_FAILED", ABORT_FAILED),
            Map.entry("GENERAL", new CplStatus(99))));
    private static final Map<CplStatus, String> NAME_OF =
            NAMES.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

    /** Refuses a number that does not fit a byte. */
    public CplStatus {
        if (number >>> 8 != 0) {
            throw new IllegalArgumentException("a CPL status is 0 to 255");
        }
    }

    /** The statuses that have a name, by that name. */
    public static Map<String, CplStatus> named() {
        return Collections.unmodifiableMap(NAMES);
    }

    @Override
    public String toString() {
        return NAME_OF.getOrDefault(this, Integer.toString(number));
    }
}
