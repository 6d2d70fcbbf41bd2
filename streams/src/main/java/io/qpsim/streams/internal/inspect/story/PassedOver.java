package io.qpsim.streams.internal.inspect.story;

/** Frames of one kind in which no RDMA was read. Those that are {@code unreadable} may hold some, and are also unchecked. */
public record PassedOver(String what, long frames, boolean unreadable) {}
