package io.qpsim.actors.internal.host;

import io.qpsim.verbs.UserMemory;

/** Memory that its owner changes without a call, so that a change shows only by comparing. */
public interface WatchedMemory extends UserMemory {
    /** A request has been posted on the range. {@code isFilled} says that the adapter is to write there. */
    void watch(long offset, long length, boolean isFilled);

    /** The request is over. Returns whether the owner has changed the range since its post. */
    boolean release(long offset, long length);
}
