package io.qpsim.scenarios.internal.explore;

import io.qpsim.trace.Event;
import io.qpsim.wire.WireEvent;
import java.util.Objects;
import java.util.function.Consumer;

/** A digest of what happened where and in which order, without times and identifiers. */
final class OrderDigest implements Consumer<Event> {
    private long digest;

    @Override
    public void accept(Event event) {
        String what = event.detail() instanceof WireEvent.Sent sent
                ? sent.packet().op().name()
                : event.detail().getClass().getName();
        int where = 31 * event.origin().host().hashCode()
                + Objects.hashCode(event.origin().qp());
        digest = digest * 0x9E3779B97F4A7C15L + 31L * where + what.hashCode();
    }

    long digest() {
        return digest;
    }
}
