package io.qpsim.wire;

import io.qpsim.codes.Rule;
import io.qpsim.trace.Event;
import java.util.List;
import java.util.Locale;

/** The events of the link and of the layers that parse it. */
public sealed interface WireEvent extends Event.Detail {
    /** Why a frame is on the wire. */
    enum Transmission {
        /** It is sent for the first time. */
        FIRST,
        /** Its sender sends it again. */
        RETRANSMISSION,
        /** A fault copied it. */
        DUPLICATE,
        /** A fault made it up. */
        FORGED
    }

    /**
     * A frame left a port.
     *
     * @param packet as its sender sent it
     * @param frame as the link carried it, after any damage
     * @param faults what the link did to it
     */
    record Sent(Packet packet, Bytes frame, Transmission transmission, List<String> faults) implements WireEvent {
        @Override
        public String describe() {
            return packet.describe()
                    + (transmission == Transmission.RETRANSMISSION ? " (sent again)" : "")
                    + (faults.isEmpty() ? "" : " " + faults);
        }
    }

    /**
     * A switch marked a frame on its way with ECN's "congestion experienced".
     *
     * @param frame as it went on, after any damage
     * @param faults those that asked for a mark, and hit it
     */
    record Marked(Packet before, Packet after, Bytes frame, List<String> faults) implements WireEvent {
        @Override
        public String describe() {
            return "marked " + after.describe() + (faults.isEmpty() ? "" : " " + faults);
        }
    }

    /** Why something was thrown away. */
    enum DropReason {
        /** An injected fault took it. */
        FAULT,
        /** A port on its way was down. */
        LINK_DOWN,
        /** It is malformed, or fails a checksum. */
        BAD_FRAME,
        /** It belongs to no connection or QP. */
        NO_CONNECTION,
        /** It had been received before. */
        DUPLICATE,
        /** It lies outside the receiver's window. */
        OUT_OF_WINDOW,
        /** Its stream had failed already. */
        AFTER_ERROR,
        /** Its stream was not carrying FPDUs. */
        NOT_IN_FPDU_MODE,
        /** It names a TID that is not in use. */
        UNKNOWN_TID,
        /** Its receiver takes no such thing in its state. */
        WRONG_STATE,
        /** Its Q_Key is not the QP's. */
        WRONG_QKEY,
        /** It is not the one that was expected next. */
        OUT_OF_SEQUENCE,
        /** No receive was posted for it. */
        NO_RECEIVE,
        /** Its receiver's checks refused it. */
        REFUSED,
        /** It is longer than the link's MTU. */
        TOO_LONG,
        /** A switch had no room for it. */
        QUEUE_FULL,
        /** A switch had no path to its receiver. */
        NO_ROUTE,
        /** Fixed routes led it in a circle. */
        ROUTE_LOOP,
        /** Its queue had been paused for too long. */
        WATCHDOG
    }

    /** A packet or a message was thrown away, under these rules if any demand it. */
    record Dropped(DropReason reason, List<Rule> rules) implements WireEvent {
        /** A drop that no rule demands. */
        public Dropped(DropReason reason) {
            this(reason, List.of());
        }

        @Override
        public String describe() {
            return "dropped: " + reason.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                    + (rules.isEmpty() ? "" : " " + rules);
        }
    }

    /** An injected fault fired somewhere else than on a packet in flight. */
    record Injected(String what) implements WireEvent {
        @Override
        public String describe() {
            return "injected fault: " + what;
        }
    }
}
