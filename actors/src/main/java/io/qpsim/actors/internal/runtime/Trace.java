package io.qpsim.actors.internal.runtime;

import io.qpsim.codes.WcStatus;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recorder;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** Numbers and hashes the events of a run, and shows each to the observers. It keeps none. */
public final class Trace implements Recorder {
    private static final long MOST_EVENTS_AT_ONE_TIME = 10_000_000;

    private static final int HEAD = 96;
    private static final int TAIL = 8;

    private final Clock clock;
    private final Runnable onRunaway;
    private final List<Consumer<Event>> observers = new ArrayList<>();
    private final List<Consumer<Event>> observersOfTraffic = new ArrayList<>();
    private final CRC32C frameCrc = new CRC32C();
    private long events;
    private long packets;
    private long hash;
    private long instant;
    private long eventsBeforeInstant;

    public Trace(Clock clock, Runnable onRunaway) {
        this.clock = clock;
        this.onRunaway = onRunaway;
    }

    public synchronized void observe(Consumer<Event> observer) {
        observersOfTraffic.add(observer);
        observers.add(observer);
    }

    /** The same, without most events: packets, posts, successful completions, CPL messages, what is held, and endpoints' moves. */
    public synchronized void observeAllButTraffic(Consumer<Event> observer) {
        observers.add(observer);
    }

    public synchronized long packets() {
        return packets;
    }

    public synchronized String hash() {
        return HexFormat.of().toHexDigits(hash);
    }

    @Override
    public synchronized EventId record(EventId cause, Origin origin, Event.Detail detail) {
        long now = clock.now();
        if (now != instant) {
            instant = now;
            eventsBeforeInstant = events;
        } else if (events - eventsBeforeInstant == MOST_EVENTS_AT_ONE_TIME) {
            onRunaway.run();
        }
        Event event = new Event(new EventId(++events), cause, now, origin, detail);
        mix(now);
        mix(cause.number());
        // Tags tell the kinds apart, because a failing test for an interface is slow before Java 23.
        int tag = EventTags.of(detail);
        mix((long) origin.host().hashCode() << 32 ^ tag);
        if (detail instanceof WireEvent.Sent sent) {
            packets++;
            mix(digestOf(sent.frame()));
        } else if (tag == EventTags.CPL) {
            mix(((CplMessage) detail).name().hashCode());
        }
        boolean isTraffic = detail instanceof WireEvent.Sent
                || detail instanceof HostEvent.Posted
                || tag == EventTags.CPL
                || detail instanceof Progress.Held
                || detail instanceof Progress.EndpointMoved
                || (tag == EventTags.COMPLETION && ((WorkCompletion) detail).status() == WcStatus.SUCCESS);
        List<Consumer<Event>> audience = isTraffic ? observersOfTraffic : observers;
        for (int i = 0; i < audience.size(); i++) {
            audience.get(i).accept(event);
        }
        return event.id();
    }

    private void mix(long value) {
        hash = Dice.mix(hash + value + 1);
    }

    /** A long frame's checksums are at its ends, and stand for what lies between. */
    private long digestOf(Bytes frame) {
        frameCrc.reset();
        if (frame.length() <= HEAD + TAIL) {
            frame.addTo(frameCrc);
        } else {
            frame.slice(0, HEAD).addTo(frameCrc);
            frame.from(frame.length() - TAIL).addTo(frameCrc);
        }
        return frameCrc.getValue();
    }
}
