package io.qpsim.streams.internal.model;

import io.qpsim.trace.EventId;
import io.qpsim.wire.Op;

/**
 * Travels beside bytes that are written to a stream. TCP carries it and never looks inside.
 *
 * @param receipt if not 0, handed back when the bytes have been acknowledged
 */
public record Label(EventId cause, Content content, long receipt) {
    /**
     * The label of a piece of what this one labels. Only the first piece has the content, and only the last the
     * receipt.
     */
    public Label piece(boolean first, boolean last) {
        return new Label(cause, first ? content : new Content.Bare(Op.TCP_DATA), last ? receipt : 0);
    }
}
