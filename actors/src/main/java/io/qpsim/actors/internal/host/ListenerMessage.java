package io.qpsim.actors.internal.host;

/** What a listener's actor takes. These are the application's; each transport adds its own. */
public interface ListenerMessage {
    /** The application has polled a request. */
    record Delivered() implements ListenerMessage {}

    /** Only after the listen has succeeded. */
    record Close(PendingCall call) implements ListenerMessage {}
}
