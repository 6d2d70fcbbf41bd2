package io.qpsim.streams.internal.inspect.ib;

/** Where packets come from. That decides what the lack of one means. */
public enum Source {
    /** It holds every packet from the first on. */
    SCRIPT,
    /** It may start late, and miss any packet. */
    CAPTURE
}
