package io.qpsim.actors.internal.observe;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.codes.WcStatus;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;

/** Writes events to the logger {@code io.qpsim.events}, with {@code vtime}, {@code host} and {@code qp} in the MDC. */
public final class EventLog implements Consumer<Event> {
    private static final Logger LOG = LoggerFactory.getLogger("io.qpsim.events");

    /** That of the thread which built the simulation, because a concurrent run logs from others. */
    private final Map<String, String> context = requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());

    private EventLog() {}

    /** Nothing is logged above INFO, so a quiet logger costs nothing. */
    public static Optional<EventLog> ifEnabled() {
        return LOG.isInfoEnabled() ? Optional.of(new EventLog()) : Optional.empty();
    }

    @Override
    public void accept(Event event) {
        Level level = levelOf(event.detail());
        if (!LOG.isEnabledForLevel(level)) {
            return;
        }
        Map<String, String> before = requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
        context.forEach(MDC::put);
        MDC.put("vtime", BigDecimal.valueOf(event.timeNanos(), 9).toPlainString());
        MDC.put("host", event.origin().host());
        MDC.put("qp", requireNonNullElse(event.origin().qp(), "-"));
        LOG.atLevel(level)
                .log("#" + event.id().number() + " <#" + event.cause().number() + " "
                        + event.detail().describe());
        MDC.setContextMap(before);
    }

    private static Level levelOf(Event.Detail detail) {
        if (detail instanceof WireEvent.Sent sent) {
            if (!sent.faults().isEmpty()
                    || List.of(Op.TERMINATE, Op.NAK, Op.RNR_NAK)
                            .contains(sent.packet().op())) {
                return Level.INFO;
            }
            return sent.packet().op() == Op.TCP_ACK ? Level.TRACE : Level.DEBUG;
        }
        if (detail instanceof WorkCompletion completion) {
            return completion.status() == WcStatus.SUCCESS ? Level.DEBUG : Level.INFO;
        }
        if (detail instanceof Progress.Held) {
            return Level.TRACE;
        }
        boolean routine = detail instanceof CplMessage
                || detail instanceof HostEvent.Posted
                || detail instanceof HostEvent.Received
                || detail instanceof WireEvent.Dropped;
        return routine ? Level.DEBUG : Level.INFO;
    }
}
