package io.qpsim.scenarios.internal.report;

import io.qpsim.wire.Bytes;

/** A copy of the first and last bytes of a packet, which hold its headers and its CRCs. */
public record Clip(Bytes head, Bytes tail, int length) {
    private static final int HEAD = 512;
    private static final int LINE = 16;

    /** The tail starts on a line of a hex dump. */
    static Clip of(Bytes bytes) {
        int length = bytes.length();
        int head = Math.min(length, HEAD);
        int tail = Math.max(head, (length / LINE - 1) * LINE);
        return new Clip(
                Bytes.wrap(bytes.slice(0, head).toArray()),
                Bytes.wrap(bytes.from(tail).toArray()),
                length);
    }

    /** With zeros for what was left out. */
    Bytes padded() {
        byte[] all = new byte[length];
        head.copyTo(all, 0);
        tail.copyTo(all, length - tail.length());
        return Bytes.wrap(all);
    }
}
