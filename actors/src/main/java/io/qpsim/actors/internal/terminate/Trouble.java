package io.qpsim.actors.internal.terminate;

import io.qpsim.codes.TerminateCause;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.ProtocolFault;
import org.jspecify.annotations.Nullable;

/** A reason to end a stream. */
public sealed interface Trouble {
    record Detected(ProtocolFault fault) implements Trouble {}

    /** An {@code adapter_event} fault. */
    record Injected(String event, @Nullable DdpSegment frame) implements Trouble {}

    /** The peer's Terminate. */
    record Received(TerminateCause cause) implements Trouble {}
}
