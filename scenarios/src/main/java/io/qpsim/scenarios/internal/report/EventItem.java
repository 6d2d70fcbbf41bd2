package io.qpsim.scenarios.internal.report;

import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.WireEvent;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event of a run as a row. */
record EventItem(Event event, Transport transport, boolean inTearDown) implements Excerpt.Item {
    /** Takes a run's events in order, and so knows when tear-down has begun. */
    static final class Maker {
        private static final HostEvent.Called TEAR_DOWN = new HostEvent.Called("tear-down");

        private final Transport transport;
        private boolean inTearDown;

        Maker(Transport transport) {
            this.transport = transport;
        }

        EventItem next(Event event) {
            inTearDown |= TEAR_DOWN.equals(event.detail());
            return new EventItem(event, transport, inTearDown);
        }
    }

    @Override
    public long id() {
        return event.id().number();
    }

    @Override
    public long cause() {
        return event.cause().number();
    }

    @Override
    public boolean isPacket() {
        return event.detail() instanceof WireEvent.Sent;
    }

    @Override
    public Row.Tone tone() {
        Event.Detail detail = event.detail();
        if (detail instanceof HostEvent.Finding) {
            return Row.Tone.WARNING;
        }
        // Tear-down resets and flushes whatever is left, and that is no trouble.
        if (inTearDown && !(detail instanceof HostEvent.InvariantBroken)) {
            return Row.Tone.PLAIN;
        }
        if (detail instanceof WireEvent.Sent sent) {
            Row.Tone own = caption(sent).tone();
            boolean usual = sent.faults().isEmpty() && sent.transmission() == WireEvent.Transmission.FIRST;
            return own == Row.Tone.PLAIN && !usual ? Row.Tone.WARNING : own;
        }
        if (detail instanceof HostEvent.Posted) {
            return Row.Tone.PLAIN;
        }
        if (detail instanceof WorkCompletion completion) {
            return completion.status() == WcStatus.SUCCESS ? Row.Tone.PLAIN : Row.Tone.ERROR;
        }
        if (detail instanceof WireEvent.Marked marked) {
            return marked.faults().isEmpty() ? Row.Tone.PLAIN : Row.Tone.WARNING;
        }
        if (detail instanceof WireEvent || detail instanceof HostEvent.Stalled || detail instanceof NetworkTrouble) {
            return Row.Tone.WARNING;
        }
        boolean error = detail instanceof HostEvent.Faulted
                || detail instanceof HostEvent.CallFailed
                || detail instanceof HostEvent.ConnectionFailed
                || detail instanceof HostEvent.InvariantBroken
                || (detail instanceof CmEvent cm && cm.status() != Errno.SUCCESS)
                || (detail instanceof AsyncEvent async && async.type().name().matches(".*_(ERR|FATAL)"));
        return error ? Row.Tone.ERROR : Row.Tone.PLAIN;
    }

    @Override
    public Row toRow() {
        Event.Detail detail = event.detail();
        if (detail instanceof WireEvent.Sent sent) {
            return toRow(Dissector.ofFrame(sent.frame(), sent.packet(), transport == Transport.IB));
        }
        return toRow(detail instanceof CplMessage message ? Dissector.ofCpl(message) : null);
    }

    Row toRow(@Nullable Dissection dissection) {
        String to = null;
        String title;
        String more = "";
        if (event.detail() instanceof WireEvent.Sent sent) {
            to = sent.packet().to();
            title = caption(sent).title()
                    + (sent.transmission() == WireEvent.Transmission.RETRANSMISSION ? " (sent again)" : "")
                    + (sent.faults().isEmpty() ? "" : " " + sent.faults());
            more = caption(sent).detail();
        } else if (event.detail() instanceof CplMessage message) {
            title = message.name();
            more = message.describe().substring(title.length()).strip();
        } else {
            title = event.detail().describe();
        }
        String about = Stream.of(event.origin().qp(), event.origin().connection())
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .collect(Collectors.joining(", "));
        return new Row(
                id(),
                cause(),
                Units.format(event.timeNanos()),
                layer(),
                tone(),
                event.origin().host(),
                to,
                about,
                title,
                more,
                dissection);
    }

    Row.Layer layer() {
        Event.Detail detail = event.detail();
        if (detail instanceof WireEvent.Sent sent) {
            return tone() == Row.Tone.PLAIN ? caption(sent).layer() : Row.Layer.PACKETS;
        } else if (detail instanceof HostEvent.Called
                || detail instanceof HostEvent.Posted
                || detail instanceof HostEvent.CallFailed
                || detail instanceof HostEvent.BufferInUse) {
            return Row.Layer.CALLS;
        } else if (detail instanceof WorkCompletion) {
            return Row.Layer.COMPLETIONS;
        } else if (detail instanceof CplMessage) {
            return Row.Layer.CPL;
        } else if (detail instanceof WireEvent.Dropped) {
            return Row.Layer.DROPS;
        } else if (detail instanceof Progress.Held) {
            return Row.Layer.RESOURCES;
        } else if (detail instanceof Progress.Remark remark) {
            // InfiniBand's endpoints have no event of their own for a move.
            return remark.text().matches("endpoint \\w+ -> \\w+") ? Row.Layer.STATES : Row.Layer.EVENTS;
        } else if (detail instanceof Progress) {
            return Row.Layer.STATES;
        }
        boolean forTheApplication = detail instanceof CmEvent || detail instanceof AsyncEvent;
        return forTheApplication || tone() == Row.Tone.PLAIN ? Row.Layer.EVENTS : Row.Layer.FAULTS;
    }

    private static Caption caption(WireEvent.Sent sent) {
        return new Caption(sent.packet().op(), sent.packet()::get);
    }
}
