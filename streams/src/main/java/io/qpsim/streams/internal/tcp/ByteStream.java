package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.model.Label;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Bytes;

/** One reliable connection, as its user sees it. A real socket could stand behind this as well as our TCP. */
public interface ByteStream {
    /** Each write starts a new segment, so that FPDUs stay aligned with segments (RFC 5044 5.1). */
    void write(Bytes bytes, Label label);

    /** Sends a FIN after what has been written. */
    void close();

    /** Forgets the connection at once. The handler hears nothing more. */
    void abort(boolean reset);

    /** Opens the receive window again by bytes that the handler was given. */
    void consumed(int bytes);

    int mss();

    int sendIsn();

    int receiveIsn();

    enum Failure {
        RESET,
        TIMED_OUT;

        public String meaning() {
            return this == RESET ? "a TCP reset" : "TCP used up its retransmissions";
        }
    }

    /** Hears what happens to a stream. Of the stream's methods, it may call only {@code consumed} from here. */
    interface Handler {
        /** For the events of this stream. */
        Origin origin();

        void established();

        void received(Bytes bytes, EventId cause);

        void peerClosed();

        default void acknowledged(long receipt) {}

        default void closeAcknowledged() {}

        /** The timer has fired this many times in a row. */
        default void retransmitting(int times) {}

        void failed(Failure failure);
    }
}
