package io.qpsim.streams.internal.codec.iwarp;

/** What comes out of MPA. */
public sealed interface Deframed permits DdpSegment, ProtocolFault {}
