package io.qpsim.streams.internal.inspect.capture;

import org.jspecify.annotations.Nullable;

/**
 * One tunnel or VLAN that a packet was in.
 *
 * @param id its VNI, key, session or label, or {@link #NO_ID}
 * @param ends null unless it runs over IP
 */
public record Tunnel(Kind kind, long id, @Nullable Ends ends) {
    public static final long NO_ID = -1;

    public record Ends(Address source, Address destination) {}

    public enum Kind {
        VLAN("VLAN", "id"),
        VXLAN("VXLAN", "VNI"),
        GENEVE("Geneve", "VNI"),
        NVGRE("NVGRE", "VSID"),
        GRE("GRE", "key"),
        ERSPAN_I("ERSPAN I", "session"),
        ERSPAN_II("ERSPAN II", "session"),
        ERSPAN_III("ERSPAN III", "session"),
        MPLS("MPLS", "label"),
        IP_IN_IP("IP-in-IP", "id"),
        ETHERNET_IN_IP("Ethernet-in-IP", "id");

        private final String title;
        private final String idName;

        Kind(String title, String idName) {
            this.title = title;
            this.idName = idName;
        }

        public String idName() {
            return idName;
        }

        /** Whether the id names a tenant's network, and so is the same in both directions. */
        boolean isOverlay() {
            return this == VXLAN || this == GENEVE || this == NVGRE;
        }

        boolean isMirror() {
            return this == ERSPAN_I || this == ERSPAN_II || this == ERSPAN_III;
        }

        @Override
        public String toString() {
            return title;
        }
    }

    /** What tells it from another tunnel, whichever way a packet goes: its id, or else its ends. */
    Tunnel identity() {
        if (ends == null || id != NO_ID || kind.isMirror()) {
            return new Tunnel(kind, id, null);
        }
        Address from = ends.source;
        Address to = ends.destination;
        boolean ordered = from.high() == to.high() ? from.low() <= to.low() : from.high() < to.high();
        return ordered ? this : new Tunnel(kind, id, new Ends(to, from));
    }

    @Override
    public String toString() {
        if (id != NO_ID) {
            return kind + (kind == Kind.VLAN ? "" : " " + kind.idName) + " " + id;
        }
        return kind + (ends == null ? "" : " between " + ends.source + " and " + ends.destination);
    }
}
