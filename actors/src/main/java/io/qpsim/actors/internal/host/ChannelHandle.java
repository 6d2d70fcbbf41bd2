package io.qpsim.actors.internal.host;

import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import java.util.ArrayDeque;
import java.util.Optional;

/** A completion channel. */
final class ChannelHandle extends Handle implements CompletionChannel {
    final ArrayDeque<CompletionQueue> events = new ArrayDeque<>();

    ChannelHandle(HostActor host) {
        super(host);
    }

    @Override
    public Optional<CompletionQueue> poll() {
        requireAlive();
        return host.polled(Optional.ofNullable(events.poll()));
    }

    @Override
    public boolean isReadable() {
        requireAlive();
        host.looked();
        return !events.isEmpty();
    }

    @Override
    public CompletionQueue await() {
        return host.await("an event of a completion channel", this::poll);
    }

    @Override
    public void destroy() {
        markDestroyed();
    }

    @Override
    String kind() {
        return "completion channel";
    }
}
