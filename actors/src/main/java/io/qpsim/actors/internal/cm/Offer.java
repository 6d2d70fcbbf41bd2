package io.qpsim.actors.internal.cm;

import io.qpsim.wire.Bytes;

/** What an application brings to a connection. */
public record Offer(Bytes privateData, int ird, int ord) {
    public static final Offer NOTHING = new Offer(Bytes.EMPTY, 0, 0);
}
