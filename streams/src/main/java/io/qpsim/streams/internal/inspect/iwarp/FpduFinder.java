package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.FpduCutter;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.wire.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the FPDUs in one direction of a captured stream. Unlike a receiver it must go on after a bad CRC, across bytes
 * that the capture lacks, and with no start-up to say where and how FPDUs are framed. Where it has to guess it believes
 * an FPDU only on evidence, and otherwise counts the bytes as not checked: a wrong guess must not look like the
 * sender's fault.
 */
final class FpduFinder {
    private static final MpaMode WITH_CRC = new MpaMode(true, false);
    private static final MpaMode WITH_MARKERS = new MpaMode(false, true);
    private static final Bytes ZEROS = Bytes.wrap(new byte[1 << 17]);
    private static final int LENGTH = 2;
    private static final int MARKER = 4;
    /** The control bytes of DDP and RDMAP without T, L and the opcode, and what a sender puts there. */
    private static final int FIXED_BITS = 0x3FF0;

    private static final int VERSIONS = 0x0140;

    enum Verdict {
        SOUND,
        /** Not all of it was captured. */
        PARTIAL,
        /** The stream may have markers at places that are not known, and so may its headers. */
        GUESSED,
        /** Its CRC field is neither right nor 0, and nothing has yet shown whether CRCs are in use. */
        DOUBTFUL_CRC,
        BAD_CRC,
        BAD_MARKER
    }

    /**
     * {@code bytes} are those up to the first that the capture lacks, and hold {@code visible} bytes of the segment.
     * {@code fills} says that the FPDU starts and ends where TCP segments do.
     */
    record Found(
            Stamp stamp, int firstFrame, Bytes bytes, DdpSegment segment, int visible, boolean fills, Verdict verdict) {
        Found copy() {
            DdpSegment own = new DdpSegment(Bytes.wrap(segment.bytes().toArray()));
            return new Found(stamp, firstFrame, Bytes.wrap(bytes.toArray()), own, visible, fills, verdict);
        }

        boolean isFaulty() {
            return verdict == Verdict.BAD_CRC || verdict == Verdict.BAD_MARKER;
        }

        boolean shows(int length) {
            return visible >= Math.min(length, segment.length());
        }
    }

    interface Sink {
        void found(Found fpdu);

        /** FPDUs may have passed unseen. */
        void lost();

        /** Whether something has shown that the connection is iWARP. */
        boolean isIwarp();

        /** The FPDUs have shown it. */
        void recognise();
    }

    private final Sink sink;
    /** Whether the mode is from the start-up frames, and no guess. */
    private final boolean agreed;

    private final IwarpDetector detector = new IwarpDetector();
    private MpaMode mode;
    private boolean positionIsKnown;
    /** That of the next byte. */
    private long position;
    /** Null while it searches. */
    private @Nullable FpduCutter cutter;
    /** Whether the next FPDU starts where the cutter thinks, beyond doubt. */
    private boolean sure;
    /** How many FPDUs have followed each other since the search ended. */
    private long run;
    /** One that is believed if another follows it. */
    private @Nullable Found held;

    private Stamp stamp = new Stamp(0, 0, List.of());
    private int firstFrame;
    private long segmentStart;
    private long segmentEnd;
    private boolean startsSegment;
    /** How much of the current FPDU came before its first hole, or -1. */
    private int captured = -1;

    /** Where the first FPDU since the search began. */
    private long runStart;

    private boolean markersAreKnown;
    private long searchStart;
    private int longest;
    private long unframed;

    /** Starts just after the start-up frame. */
    FpduFinder(MpaMode agreed, Sink sink) {
        this(agreed, true, sink);
        cutter = new FpduCutter(agreed, 0);
    }

    /** Starts anywhere. */
    FpduFinder(Sink sink) {
        this(new MpaMode(false, false), false, sink);
    }

    private FpduFinder(MpaMode mode, boolean agreed, Sink sink) {
        this.mode = mode;
        this.agreed = agreed;
        this.sink = sink;
        positionIsKnown = agreed;
        markersAreKnown = agreed;
        sure = agreed;
    }

    /** Whether the bytes are an FPDU without markers, and its CRC is right or 0. */
    static boolean isOneFpdu(Bytes bytes) {
        return bytes.length() >= LENGTH + DdpSegment.TAGGED_HEADER
                && WITH_CRC.size(bytes.u16(0), 0) == bytes.length()
                && isFlawless(new DdpSegment(WITH_CRC.ulpduOf(bytes, 0)))
                && (hasZeroCrc(bytes) || WITH_CRC.crcHolds(bytes));
    }

    /** The new bytes of one TCP segment, and how many more of them the capture lacks. */
    void feed(Stamp in, Bytes bytes, int missing) {
        stamp = in;
        if (!agreed && !mode.markers() && missing == 0 && gathered() == 0) {
            guessMarkers(bytes);
        }
        segmentStart = position;
        segmentEnd = position + bytes.length() + missing;
        int start = cutter == null ? search(bytes) : 0;
        unframed += start;
        if (cutter == null && start < bytes.length()) {
            cutter = new FpduCutter(mode, position + start);
        }
        FpduCutter cutting = cutter;
        if (cutting != null) {
            if (cutting.gathered() == 0) {
                begin(position + start);
            }
            cutting.feed(bytes.from(start), this::onCut);
            unframed += cutter == null ? cutting.gathered() : 0;
        }
        position += bytes.length();
        skip(missing, true);
    }

    /** Bytes that are in no frame. */
    void skip(long length) {
        skip(length, false);
    }

    /** Returns the bytes that were captured, or cut off by the snap length, and are in no FPDU. */
    long finish() {
        release(false);
        return unframed;
    }

    /** How much has come of an FPDU that is not yet whole. */
    int gathered() {
        return cutter == null ? 0 : cutter.gathered();
    }

    boolean hasCrcs() {
        return mode.crc();
    }

    boolean isSure() {
        return sure;
    }

    long weight() {
        return (cutter == null ? 0 : cutter.gathered() + cutter.lacking())
                + (held == null ? 0 : 2L * held.segment.length());
    }

    /** A hole inside an FPDU whose length is known is filled with zeros, and costs only that FPDU's CRC. */
    private void skip(long length, boolean snapped) {
        long left = length;
        if (left > 0 && cutter != null && gathered() >= LENGTH + (mode.markers() ? MARKER : 0)) {
            int fill = (int) Math.min(left, cutter.lacking());
            captured = captured < 0 ? gathered() : captured;
            cutter.feed(ZEROS.slice(0, fill), this::onCut);
            left -= fill;
        }
        position += length;
        if (left > 0) {
            unframed += gathered() + (snapped ? left : 0);
            release(false);
            lose();
        }
    }

    private void begin(long at) {
        firstFrame = stamp.frame();
        startsSegment = at == segmentStart;
        captured = -1;
    }

    private void onCut(Bytes fpdu, long at) {
        if (cutter == null) {
            unframed += fpdu.length();
            return;
        }
        boolean whole = captured < 0;
        boolean crcHolds = whole && (mode.crc() || !agreed) && WITH_CRC.crcHolds(fpdu);
        mode = crcHolds && !mode.crc() ? new MpaMode(true, mode.markers()) : mode;
        boolean endsSegment = at + fpdu.length() == segmentEnd;
        runStart = run == 0 ? at : runStart;
        // A marker would have put the length fields out of step by now.
        markersAreKnown |= (at - runStart >= 2 * MpaMode.MARKER_INTERVAL && opensFpdu(fpdu, 0))
                || (crcHolds && fpdu.length() > MpaMode.MARKER_INTERVAL);
        boolean fills = startsSegment && endsSegment;
        boolean certain = markersAreKnown || crcHolds || fills;
        Found found = found(fpdu, at, crcHolds, fills, certain);
        if (!sink.isIwarp() && (crcHolds || isProof(found, whole && hasZeroCrc(fpdu)))) {
            sink.recognise();
        }
        boolean plausible =
                found.shows(found.segment.headerLength()) ? HeaderChecks.check(found.segment, true) == null : sure;
        boolean evident = sure || crcHolds;
        if (!evident && (!plausible || (run == 0 && found.isFaulty()))) {
            unframed += fpdu.length();
            release(false);
            lose();
            return;
        }
        release(crcHolds || (held != null && !held.isFaulty()));
        boolean fillsSegment = fills && (!whole || hasZeroCrc(fpdu));
        boolean fitsSegment =
                sink.isIwarp() && (certain || !found.isFaulty()) && (endsSegment || (startsSegment && !whole));
        if (evident || (agreed && run > 0) || fillsSegment || fitsSegment) {
            believe(found);
        } else {
            held = found.copy();
        }
        sure = agreed && (crcHolds || ((sure || run > 0) && plausible && found.verdict != Verdict.BAD_CRC));
        run++;
        begin(at + fpdu.length());
    }

    private boolean isProof(Found found, boolean zeroCrc) {
        if (found.shows(found.segment.headerLength()) && isFlawless(found.segment)) {
            return detector.add(found.segment, found.fills, zeroCrc);
        }
        detector.interrupt();
        return false;
    }

    private static boolean isFlawless(DdpSegment segment) {
        return HeaderChecks.check(segment, true) == null && (segment.bytes().u16(0) & FIXED_BITS) == VERSIONS;
    }

    private static boolean hasZeroCrc(Bytes fpdu) {
        return fpdu.i32(fpdu.length() - MpaMode.CRC) == 0;
    }

    private Found found(Bytes fpdu, long at, boolean crcHolds, boolean fills, boolean certain) {
        DdpSegment segment = new DdpSegment(mode.ulpduOf(fpdu, at));
        if (captured >= 0) {
            int framing = LENGTH + (mode.markers() ? MARKER * (1 + captured / MpaMode.MARKER_INTERVAL) : 0);
            return new Found(
                    stamp,
                    firstFrame,
                    fpdu.slice(0, captured),
                    segment,
                    captured - framing,
                    fills,
                    certain ? Verdict.PARTIAL : Verdict.GUESSED);
        }
        Verdict verdict = mode.crc() && !crcHolds
                ? Verdict.BAD_CRC
                : !mode.markersHold(fpdu, at) ? Verdict.BAD_MARKER : certain ? Verdict.SOUND : Verdict.GUESSED;
        boolean doubtful = verdict == Verdict.SOUND && !agreed && !crcHolds && !hasZeroCrc(fpdu);
        return new Found(
                stamp, firstFrame, fpdu, segment, segment.length(), fills, doubtful ? Verdict.DOUBTFUL_CRC : verdict);
    }

    private void believe(Found found) {
        longest = Math.max(longest, found.segment.length());
        sink.found(found);
    }

    /** Settles the FPDU that is held. A fault in it counts only if what follows shows that it was cut rightly. */
    private void release(boolean followed) {
        Found found = held;
        held = null;
        if (found != null && (followed || (run > 1 && !found.isFaulty()))) {
            believe(found);
        } else if (found != null) {
            unframed += found.bytes.length();
            sink.lost();
        }
    }

    private void lose() {
        searchStart = run > 0 ? position : searchStart;
        cutter = null;
        sure = false;
        run = 0;
        detector.interrupt();
        sink.lost();
    }

    /** Where the first FPDU seems to start, or else the end of the bytes. */
    private int search(Bytes bytes) {
        int step = positionIsKnown ? 4 : 1;
        for (int at = (int) (-position & (step - 1));
                at + LENGTH + DdpSegment.TAGGED_HEADER <= bytes.length();
                at += step) {
            if (opensFpdu(bytes, at)) {
                int length = bytes.u16(at + mode.lengthOffset(position + at));
                int next = at + mode.size(length, position + at);
                boolean followed = next + LENGTH + DdpSegment.UNTAGGED_HEADER <= bytes.length() && !mode.markers();
                // Payload looks like a tagged header once in 16,384 words, but mostly with a length that is far off. A
                // wrong guess must not cost much more than the search already has.
                if (followed
                        ? opensFpdu(bytes, next)
                        : at == 0 || length <= Math.max(Math.max(longest, bytes.length()), position - searchStart)) {
                    return at;
                }
            }
        }
        return bytes.length();
    }

    private boolean opensFpdu(Bytes bytes, int start) {
        int at = start + mode.lengthOffset(position + start) + LENGTH;
        if (at + 2 > bytes.length() || (bytes.u16(at) & FIXED_BITS) != VERSIONS) {
            return false;
        }
        int length = bytes.u16(at - LENGTH);
        DdpSegment header = new DdpSegment(bytes.slice(at, Math.min(length, bytes.length() - at)));
        return header.hasHeader()
                && (header.opcode() == Opcode.TERMINATE
                        ? !header.isTagged() && header.qn() == Opcode.TERMINATE.queue()
                        : HeaderChecks.check(header, true) == null);
    }

    /** A sender of markers puts one FPDU in each segment, and its first marker then holds its own offset. */
    private void guessMarkers(Bytes bytes) {
        if (bytes.length() < LENGTH + DdpSegment.TAGGED_HEADER || mode.size(bytes.u16(0), 0) == bytes.length()) {
            return;
        }
        for (int at = 0; at < MpaMode.MARKER_INTERVAL && at + MARKER <= bytes.length(); at += MARKER) {
            int start = MpaMode.MARKER_INTERVAL - at;
            if (bytes.i32(at) == at
                    && WITH_MARKERS.size(bytes.u16(WITH_MARKERS.lengthOffset(start)), start) == bytes.length()
                    && WITH_MARKERS.markersHold(bytes, start)
                    && HeaderChecks.check(new DdpSegment(WITH_MARKERS.ulpduOf(bytes, start)), true) == null) {
                mode = new MpaMode(mode.crc(), true);
                position = start;
                positionIsKnown = true;
                markersAreKnown = true;
                run = 0;
                cutter = new FpduCutter(mode, start);
                return;
            }
        }
    }
}
