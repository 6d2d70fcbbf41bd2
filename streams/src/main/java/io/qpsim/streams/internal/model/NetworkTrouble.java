package io.qpsim.streams.internal.model;

import io.qpsim.trace.Event;

/** What the switches find wrong. All but a stall break an invariant. */
public record NetworkTrouble(Kind kind, String story) implements Event.Detail {
    public enum Kind {
        /** A link has been held back for long. The story says by whom. */
        STALL,
        DEADLOCK,
        /** A lossless class has dropped a frame, though it had the headroom that its link needs. */
        LOSS,
        /** A frame is neither delivered, nor dropped, nor queued. */
        VANISHED
    }

    @Override
    public String describe() {
        return story;
    }
}
