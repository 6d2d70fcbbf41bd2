package io.qpsim.verbs;

import java.util.Locale;

/** The checks that are on in every run. The first that breaks stops it. */
public enum Invariant {
    /** Each work request is retired exactly once, and in order. */
    RETIRED_ONCE,
    /** No byte is placed or read outside a region that permits it. */
    MEMORY_ACCESS,
    /** Endpoints and QPs move only along their state tables. */
    LEGAL_STATE,
    /** The connection manager meets no case in which the driver has a kernel assertion. */
    DRIVER_ASSERTION,
    /** No FPDU follows a Terminate on its stream. */
    NOTHING_AFTER_TERMINATE,
    /** Each connect gets one answer. */
    CONNECT_ANSWERED,
    /** When the network is idle, no endpoint waits in MPA start-up without a timer. */
    STARTUP_TIMER,
    /** No atid, stid or hwtid is freed twice. */
    FREED_ONCE,
    /** No TID, endpoint or listener is held once the application has let go of everything. */
    NO_LEAK,
    /** A link with PFC and the headroom that it needs drops nothing, unless a fault has hit it. */
    LOSSLESS,
    /** Every frame is delivered, dropped with a reason, or still on its way. */
    FRAMES_ACCOUNTED,
    /** No cycle of links holds itself back for good, unless there is a watchdog to break it. */
    NO_DEADLOCK;

    /** The name in scenario files. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
