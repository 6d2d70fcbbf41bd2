package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.streams.internal.inspect.story.Journal;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.streams.internal.inspect.story.Totals;
import io.qpsim.streams.internal.inspect.story.Unchecked;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one end sends over TCP: its start-up frame, then FPDUs (RFC 5044). */
final class MpaSide implements FpduFinder.Sink {
    private enum State {
        /** No start-up frame yet. An application may talk before it (RFC 5044 7.1.3). */
        OPENING,
        STARTED,
        /** The start-up frame is not in the capture. */
        ADRIFT,
        STOPPED
    }

    private static final int MOST_DOUBTS = 16;

    /** An FPDU whose CRC is wrong if a later one shows that CRCs are in use. */
    private record Doubt(int frame, String name) {}

    final End end;
    private final UnconfirmedFpdus unconfirmed;
    private final List<Doubt> doubts = new ArrayList<>(0);
    private final Journal journal;
    private final Totals totals;
    private final RdmapSide rdmap;
    private MpaSide peer = this;
    private State state = State.OPENING;
    private boolean seen;
    private boolean recognised;
    private boolean guessed;
    private boolean missedAny;
    private Bytes opening = Bytes.EMPTY;
    private @Nullable MpaFrame startup;
    private boolean startupIsWhole;
    private @Nullable FpduFinder finder;
    private String ending = "";

    private MpaSide(End end, UnconfirmedFpdus unconfirmed, Journal journal, Totals totals) {
        this.unconfirmed = unconfirmed;
        this.end = end;
        this.journal = journal;
        this.totals = totals;
        rdmap = new RdmapSide(end, journal);
    }

    static List<MpaSide> pair(End first, End second, Journal journal, Totals totals) {
        UnconfirmedFpdus unconfirmed = new UnconfirmedFpdus();
        List<MpaSide> sides = List.of(
                new MpaSide(first, unconfirmed, journal, totals), new MpaSide(second, unconfirmed, journal, totals));
        for (int i = 0; i < 2; i++) {
            sides.get(i).peer = sides.get(1 - i);
            sides.get(i).rdmap.face(sides.get(1 - i).rdmap);
        }
        return sides;
    }

    /** It is called for each of this end's segments, before any of its data. */
    void onSegment(boolean syn) {
        state = seen || syn ? state : State.ADRIFT;
        seen = true;
    }

    void data(Stamp stamp, Bytes bytes, int missing) {
        if (state == State.ADRIFT && rdmap.fpdus() == 0 && StartupFrames.opensWithKey(bytes)) {
            state = State.OPENING;
            finder = null;
            guessed = false;
            unconfirmed.clear();
        }
        switch (state) {
            case OPENING -> open(stamp, opening.isEmpty() ? bytes : opening.concat(bytes), missing);
            case STARTED, ADRIFT -> frame(stamp, bytes, missing);
            case STOPPED -> journal.unchecked(Unchecked.Reason.AFTER_FAULT, (long) bytes.length() + missing);
        }
    }

    void gap(long length) {
        if (length > 0 && state == State.OPENING) {
            drift();
        } else if (length > 0 && state != State.STOPPED) {
            finder().skip(length);
        } else if (length == 0) {
            lost();
        }
    }

    void fin(Stamp stamp) {
        // After a Terminate either end may close at once (RFC 5040 6.2.1).
        if (state == State.STOPPED || finder == null || rdmap.hasTerminated() || peer.rdmap.hasTerminated()) {
            return;
        }
        if (finder.isSure() && finder.gathered() > 0) {
            journal.on(stamp.frame())
                    .error(Rules.MPA_23_ERRORS_DETECTED, "TCP is closed " + finder.gathered() + " bytes into an FPDU");
        } else if (rdmap.isInMessage()) {
            journal.on(stamp.frame())
                    .error(Rules.DDP_2_LAST_FLAG, "TCP is closed before the last segment of a message");
        }
    }

    @Override
    public void found(FpduFinder.Found fpdu) {
        if (state == State.STOPPED) {
            journal.unchecked(Unchecked.Reason.AFTER_FAULT, fpdu.bytes().length());
            return;
        }
        if (!isIwarp()) {
            unconfirmed.hold(this, fpdu);
            return;
        }
        DdpSegment segment = fpdu.segment();
        boolean legible = fpdu.shows(segment.headerLength());
        totals.packet(new Sighting(
                fpdu.stamp(),
                end,
                peer.end,
                fpdu.bytes(),
                legible ? new Sighting.Segment(segment) : new Sighting.Opaque()));
        Findings.Report report = journal.on(fpdu.stamp().frame());
        if (rdmap.fpdus() == 0 && legible && !missedAny && !fpdu.isFaulty() && segment.opcode() != Opcode.TERMINATE) {
            checkFirst(segment, report);
        }
        switch (fpdu.verdict()) {
            case SOUND -> checkPad(fpdu, report);
            case PARTIAL -> journal.unchecked(legible ? Unchecked.Reason.SNAPPED : Unchecked.Reason.HEADERS, 1);
            case GUESSED -> journal.unchecked(Unchecked.Reason.GUESSED, 1);
            case DOUBTFUL_CRC -> doubt(fpdu);
            case BAD_CRC -> report.error(Rules.MPA_14_CRC, "the CRC is wrong in " + name(fpdu));
            case BAD_MARKER -> {
                report.error(
                        Rules.MPA_16_MARKER_POINTER,
                        "a marker is misplaced, or does not point at the length field, in " + name(fpdu));
                state = State.STOPPED;
            }
        }
        rdmap.accept(fpdu, report);
    }

    @Override
    public void lost() {
        missedAny = true;
        rdmap.loseTrack();
        unconfirmed.lost(this);
    }

    @Override
    public void recognise() {
        recognised = true;
        unconfirmed.pass();
    }

    /** Bytes that seemed to be an FPDU have waited too long for evidence. */
    void drop(int length) {
        journal.unchecked(Unchecked.Reason.UNFRAMED, length);
    }

    @Override
    public boolean isIwarp() {
        return recognised || peer.recognised;
    }

    boolean isInitiator() {
        return startup == null ? peer.startup != null && peer.startup.reply() : !startup.reply();
    }

    boolean lacksStartup() {
        return guessed || (startup != null && !startupIsWhole) || (state == State.ADRIFT && startup == null);
    }

    String ending() {
        return ending.isEmpty() ? rdmap.ending() : ending;
    }

    Story.Traffic traffic(long resent) {
        return rdmap.traffic(resent);
    }

    long weight() {
        return 2L * opening.length()
                + (finder == null ? 0 : finder.weight())
                + rdmap.weight()
                + unconfirmed.weight() / 2;
    }

    void lighten() {
        rdmap.lighten();
    }

    void finish() {
        journal.unchecked(Unchecked.Reason.UNFINISHED, opening.length());
        if (finder != null && state != State.STOPPED) {
            journal.unchecked(Unchecked.Reason.UNFRAMED, finder.finish());
            journal.unchecked(Unchecked.Reason.UNFINISHED, finder.gathered());
        }
        if (finder != null && finder.hasCrcs()) {
            doubts.forEach(
                    doubt -> journal.on(doubt.frame).error(Rules.MPA_14_CRC, "the CRC is wrong in " + doubt.name));
        } else {
            journal.unchecked(Unchecked.Reason.DOUBTFUL_CRC, doubts.size());
        }
    }

    /** Only an FPDU that fills its segments was cut rightly beyond doubt. */
    private void doubt(FpduFinder.Found fpdu) {
        if (fpdu.fills() && doubts.size() < MOST_DOUBTS) {
            doubts.add(new Doubt(fpdu.stamp().frame(), name(fpdu)));
        } else {
            journal.unchecked(Unchecked.Reason.DOUBTFUL_CRC, 1);
        }
    }

    private void open(Stamp stamp, Bytes bytes, int missing) {
        opening = Bytes.EMPTY;
        boolean replyIsDue = peer.startup != null && !peer.startup.reply();
        if (!replyIsDue && !StartupFrames.resemblesKey(bytes)) {
            return;
        }
        if (bytes.length() >= StartupFrames.TELLING) {
            recognise();
        }
        if (missing > 0 && bytes.length() < MpaFrame.HEADER) {
            drift();
            return;
        }
        // A Reply that answers nothing is wrong only if the capture would have shown a Request.
        boolean reply =
                replyIsDue || (bytes.startsWith(MpaFrame.REPLY_KEY) && (!peer.seen || peer.state != State.OPENING));
        Bytes filled =
                missing == 0 ? bytes : bytes.concat(Bytes.wrap(new byte[Math.min(missing, StartupFrames.LONGEST)]));
        MpaFrame.Parsed parsed = StartupFrames.decode(filled, reply);
        if (parsed instanceof MpaFrame.Malformed malformed) {
            journal.on(stamp.frame())
                    .error(
                            malformed.rule(),
                            "the MPA " + (reply ? "Reply" : "Request") + " is malformed: " + malformed.problem());
            state = State.STOPPED;
        } else if (parsed instanceof MpaFrame.Whole whole) {
            int captured = Math.min(whole.size(), bytes.length());
            start(stamp, whole, bytes.slice(0, captured));
            int lacking = missing - (whole.size() - captured);
            if (bytes.length() - captured + lacking > 0) {
                frame(stamp, bytes.from(captured), lacking);
            }
        } else if (missing > 0) {
            drift();
        } else {
            opening = Bytes.wrap(bytes.toArray());
        }
    }

    private void start(Stamp stamp, MpaFrame.Whole whole, Bytes bytes) {
        MpaFrame frame = whole.frame();
        state = State.STARTED;
        startup = StartupFrames.withoutPrivateData(frame);
        startupIsWhole = frame.enhanced() == null || bytes.length() >= MpaFrame.HEADER + MpaFrame.Enhanced.SIZE;
        totals.packet(new Sighting(stamp, end, peer.end, bytes, new Sighting.Startup(frame)));
        journal.event(
                stamp.frame(),
                end + " sends " + StartupFrames.describe(frame, startupIsWhole, bytes.length() == whole.size()));
        if (frame.reject()) {
            ending = "rejected by " + end + " in frame " + stamp.frame();
        } else if (frame.reply() && peer.startup != null && startupIsWhole && peer.startupIsWhole) {
            StartupFrames.check(peer.startup, frame, journal.on(stamp.frame()));
            rdmap.limitReads(StartupFrames.mostReads(frame, peer.startup));
            peer.rdmap.limitReads(StartupFrames.mostReads(peer.startup, frame));
        }
    }

    private void drift() {
        state = State.ADRIFT;
        opening = Bytes.EMPTY;
        lost();
    }

    private void frame(Stamp stamp, Bytes bytes, int missing) {
        if (finder == null && startup != null) {
            if (startup.reject() || (peer.startup != null && peer.startup.reject())) {
                // MPA has ended, and TCP is the application's again (RFC 5044 7.1.2).
                journal.on(stamp.frame())
                        .note(Rules.MPA_10_REJECTION, "data follows the rejection, so it is not read as FPDUs");
                journal.unchecked(Unchecked.Reason.AFTER_FAULT, (long) bytes.length() + missing);
                state = State.STOPPED;
                return;
            }
            if (!startup.reply() && peer.seen && peer.state == State.OPENING) {
                journal.on(stamp.frame())
                        .error(Rules.MPA_1_REQUEST_FIRST, "the initiator sends more before it has the Reply");
            }
        }
        finder().feed(stamp, bytes, missing);
    }

    private FpduFinder finder() {
        if (finder == null && startup != null && peer.startup != null) {
            finder = new FpduFinder(MpaMode.agreed(startup, peer.startup), this);
        } else if (finder == null) {
            finder = new FpduFinder(this);
            guessed = true;
            lost();
        }
        return finder;
    }

    private void checkFirst(DdpSegment segment, Findings.Report report) {
        if (startup == null || peer.startup == null) {
            return;
        }
        if (!startup.reply()) {
            StartupFrames.checkRtr(peer.startup, segment, report);
        } else if (peer.rdmap.fpdus() == 0 && !peer.missedAny) {
            report.error(
                    Rules.MPA_11_RESPONDER_WAITS,
                    "the responder sends an FPDU before it has received one, when the initiator need not be ready for it");
        }
    }

    /** With markers, the pad is not simply the bytes before the CRC. */
    private static void checkPad(FpduFinder.Found fpdu, Findings.Report report) {
        Bytes bytes = fpdu.bytes();
        int length = fpdu.segment().length();
        int pad = -(2 + length) & 3;
        if (bytes.length() == 2 + length + pad + MpaMode.CRC
                && (bytes.i32(bytes.length() - MpaMode.CRC - 4) & ((1 << (8 * pad)) - 1)) != 0) {
            report.note(Rules.MPA_13_PAD, "the pad is not zero; receivers ignore it");
        }
    }

    private static String name(FpduFinder.Found fpdu) {
        return "the FPDU"
                + (fpdu.firstFrame() == fpdu.stamp().frame() ? "" : " that began in frame " + fpdu.firstFrame()) + " ("
                + Segments.describe(fpdu.segment()) + ")";
    }
}
