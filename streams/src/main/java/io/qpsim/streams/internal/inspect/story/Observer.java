package io.qpsim.streams.internal.inspect.story;

import io.qpsim.wire.Finding;

/** Takes what an inspection yields, as it is found. */
public interface Observer {
    /** In the order in which the receivers could use them. */
    default void packet(Sighting packet) {}

    /** {@link Finding#packet} is the number of a frame. Some findings come only when later frames have been read. */
    default void finding(Finding finding) {}

    /** At the end of the capture, or sooner if a connection has been replaced or forgotten. */
    default void story(Story story) {}
}
