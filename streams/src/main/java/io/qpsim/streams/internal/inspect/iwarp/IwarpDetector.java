package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;

/**
 * Decides whether one direction of a TCP stream is iWARP, when there is no start-up frame to say so. Any data looks
 * like a tagged header at one place in 16,384, so that alone shows nothing. Each sign here takes 40 bits or more of
 * luck.
 */
final class IwarpDetector {
    private static final int TELLING_RUN = 4;

    /** Of headers that have followed each other. */
    private int run;

    private int segmentsFilled;
    private boolean hadZeroCrc;
    private boolean wasTagged;
    private int stag;
    private long nextOffset;
    private int msn;

    /**
     * Takes the next FPDU that has a flawless header, and returns whether the stream is iWARP.
     *
     * @param fills whether the FPDU starts and ends where TCP segments do
     * @param zeroCrc whether its CRC field is 0, as senders leave it when CRCs are off
     */
    boolean add(DdpSegment segment, boolean fills, boolean zeroCrc) {
        boolean tagged = segment.isTagged();
        boolean goesOn = tagged == wasTagged
                && (tagged ? segment.stag() == stag && segment.taggedOffset() == nextOffset : segment.msn() == msn + 1);
        run++;
        segmentsFilled += fills ? 1 : 0;
        boolean proven = (fills && (zeroCrc || !tagged || segmentsFilled > 1))
                || (run > 1 && (goesOn || (zeroCrc && hadZeroCrc)))
                || run >= TELLING_RUN;
        hadZeroCrc = zeroCrc;
        wasTagged = tagged;
        stag = segment.stag();
        nextOffset = tagged ? segment.taggedOffset() + segment.payloadLength() : 0;
        msn = tagged ? 0 : segment.msn();
        return proven;
    }

    /** The next FPDU does not follow the last. */
    void interrupt() {
        run = 0;
    }
}
