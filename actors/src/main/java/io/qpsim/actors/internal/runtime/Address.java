package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/** An actor's reference. It exists before the actor is spawned, so that actors can be made knowing each other. */
public final class Address<M> implements Recipient<M> {
    private volatile @Nullable ActorRef<Envelope<M>> ref;
    private List<Envelope<M>> early = new ArrayList<>();

    @Override
    public void tell(M message, EventId cause) {
        post(new Envelope.Mail<>(message, cause));
    }

    void post(Envelope<M> envelope) {
        ActorRef<Envelope<M>> target = ref;
        if (target != null) {
            target.tell(envelope);
        } else {
            postEarly(envelope);
        }
    }

    synchronized void bind(ActorRef<Envelope<M>> spawned) {
        early.forEach(spawned::tell);
        early = List.of();
        ref = spawned;
    }

    private synchronized void postEarly(Envelope<M> envelope) {
        if (ref != null) {
            ref.tell(envelope);
        } else {
            early.add(envelope);
        }
    }
}
