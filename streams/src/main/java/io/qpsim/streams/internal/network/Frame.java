package io.qpsim.streams.internal.network;

import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;

/** What a receiver gets: the bytes, and beside them the event of their sending. */
public record Frame(Bytes bytes, EventId cause) {}
