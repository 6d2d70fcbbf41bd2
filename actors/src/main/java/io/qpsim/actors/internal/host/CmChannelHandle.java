package io.qpsim.actors.internal.host;

import io.qpsim.verbs.CmChannel;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.PortSpace;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An event channel. */
final class CmChannelHandle extends Handle implements CmChannel {
    /** An event that waits. */
    static final class Waiting {
        /** The id that it came to: for a request, the listener. */
        final CmIdHandle owner;

        CmEventEntry event;

        /** What taking it does. It must end by calling {@link #ready} or {@link #drop}. */
        @Nullable
        Consumer<Waiting> effect;

        private boolean isTakingEffect;
        private boolean isDropped;

        Waiting(CmIdHandle owner, CmEventEntry event) {
            this.owner = owner;
            this.event = event;
        }

        void ready() {
            isTakingEffect = false;
        }

        void drop() {
            isDropped = true;
        }
    }

    private final ArrayDeque<Waiting> events = new ArrayDeque<>();

    CmChannelHandle(HostActor host) {
        super(host);
    }

    @Override
    public CmId createId(PortSpace space) {
        requireAlive();
        return new CmIdHandle(this, space);
    }

    @Override
    public Optional<CmEvent> poll() {
        requireAlive();
        for (Waiting oldest = events.peek(); oldest != null; oldest = events.peek()) {
            Consumer<Waiting> effect = oldest.effect;
            if (oldest.isDropped) {
                events.remove();
            } else if (oldest.isTakingEffect) {
                break;
            } else if (effect == null) {
                return host.polledCm(Optional.of(events.remove().event));
            } else {
                oldest.effect = null;
                oldest.isTakingEffect = true;
                effect.accept(oldest);
            }
        }
        return host.polledCm(Optional.empty());
    }

    @Override
    public boolean isReadable() {
        requireAlive();
        host.looked();
        return events.stream().anyMatch(event -> !event.isDropped);
    }

    @Override
    public CmEvent await() {
        return host.await("an event of a connection channel", this::poll);
    }

    @Override
    public void destroy() {
        markDestroyed();
    }

    void add(Waiting event) {
        events.add(event);
    }

    /** Takes out the events of one id. */
    List<Waiting> takeAll(CmIdHandle id) {
        List<Waiting> own = events.stream().filter(event -> event.owner == id).toList();
        events.removeIf(event -> event.owner == id);
        return own;
    }

    @Override
    String kind() {
        return "event channel";
    }
}
