package io.qpsim.scenarios.internal.cluster;

import io.qpsim.verbs.HostEvent;
import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/** What goes between nodes. Any message may be lost, so a worker repeats each request until it has an answer. */
sealed interface Message {
    /** This and {@link Greeting} must never change: they are how two versions learn that they differ. */
    record Hello(String version, long node, int threads, ActorRef<Message> replyTo)
            implements Message, Dispatcher.Command {}

    record Greeting(String version) implements Message {}

    /** One thread of a worker. The node's number is new each time that it joins. */
    record Hand(long node, int thread) {}

    /** Says that a thread holds no seeds, and how its last ones went. */
    record Pull(Hand hand, @Nullable Done done, ActorRef<Message> replyTo) implements Message, Dispatcher.Command {}

    /** Consecutive seeds, of the job whose assignment has that length. */
    record Work(int job, int length, long first, int count) implements Message {}

    /** As many outcomes from the first seed on as there was time for, or what stopped the worker. */
    record Done(
            int job,
            long first,
            List<Outcome> outcomes,
            @Nullable Trouble trouble) {}

    /** The failure is a digest of its likeness, so that a batch of them fits a frame. */
    record Outcome(
            long ordering,
            @Nullable String failure,
            @Nullable String excuse,
            int skippedCount,
            @Nullable String skipped,
            List<HostEvent.Finding.Kind> findings) {}

    record Trouble(String text, boolean bug) {}

    /** Asks for a piece of an assignment, which may be far larger than a frame. */
    record Fetch(int job, int offset, ActorRef<Message> replyTo) implements Message, Dispatcher.Command {}

    /** Empty if the job is over. */
    record Piece(String text) implements Message {}

    /** The worker is not, or no longer, one of this cluster. */
    record Dismissed() implements Message {}
}
