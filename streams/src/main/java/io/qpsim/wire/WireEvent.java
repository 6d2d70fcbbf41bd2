package io.qpsim.wire;

import io.qpsim.codes.Rule;
import io.qpsim.trace.Event;
import java.util.List;
import java.util.Locale;

/** The events of the link and of the layers that parse it. */
public sealed interface WireEvent extends Event.Detail {
    /** Why a frame is on the wire. */
    enum Transmission {
        FIRST,
        RETRANSMISSION,
        DUPLICATE,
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

    enum DropReason {
        FAULT,
        LINK_DOWN,
        BAD_FRAME,
        NO_CONNECTION,
        DUPLICATE,
        OUT_OF_WINDOW,
        AFTER_ERROR,
        NOT_IN_FPDU_MODE,
        UNKNOWN_TID,
        WRONG_STATE,
        WRONG_QKEY,
        OUT_OF_SEQUENCE,
        NO_RECEIVE,
        REFUSED
    }

    /** A packet or a message was thrown away, under these rules if any demand it. */
    record Dropped(DropReason reason, List<Rule> rules) implements WireEvent {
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
