package io.qpsim.scenarios.internal.explain;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.TerminateRules.Layout;
import io.qpsim.scenarios.internal.explain.Facts.Fact;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Hdrct;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The payload of a Terminate, field by field (RFC 5040 4.8). It has at least its control word. */
record TerminateBytes(Bytes payload) {
    private static final int LENGTH_FIELD = 2;
    private static final int COPY = TerminateMessage.CONTROL + LENGTH_FIELD;

    /** Bare Terminates that are valid both in the RFC's layout and in siw's. */
    private static final Set<Integer> AMBIGUOUS = Set.of(0x2005, 0x2006, 0x0206, 0x0207);

    /** Takes the payload alone, its DDP segment, or its FPDU. */
    static TerminateBytes in(Bytes bytes) {
        if (isSegment(bytes)) {
            return new TerminateBytes(new DdpSegment(bytes).payload());
        }
        Bytes ulpdu = bytes.slice(LENGTH_FIELD, Math.min(bytes.u16(0), bytes.length() - LENGTH_FIELD));
        return new TerminateBytes(isSegment(ulpdu) ? new DdpSegment(ulpdu).payload() : bytes);
    }

    private static boolean isSegment(Bytes bytes) {
        DdpSegment segment = new DdpSegment(bytes);
        return segment.opcode() == Opcode.TERMINATE
                && segment.rdmapVersion() == DdpSegment.VERSION
                && !segment.isTagged()
                && segment.payloadLength() >= TerminateMessage.CONTROL;
    }

    TerminateCause cause() {
        return TerminateMessage.causeOf(telling());
    }

    /**
     * siw's header bits tell its layout only when something follows them, and a user may give the control word alone.
     */
    private Bytes telling() {
        return payload.u8(2) == 0 ? payload : payload.concat(Bytes.wrap(new byte[1]));
    }

    List<Fact> fields() {
        List<Fact> fields = new ArrayList<>(List.of(new Fact("Cause", cause().toString())));
        if (TerminateMessage.layoutOf(telling()) == Layout.SIW) {
            fields.add(new Fact(
                    "Dialect",
                    "Linux's siw, which swaps the layer with the error type, reverses the header bits, and leaves the"
                            + " headers out of the length. The fields are shown as it meant them."));
        } else if (payload.length() == TerminateMessage.CONTROL
                && payload.u8(2) == 0
                && AMBIGUOUS.contains(payload.u16(0))) {
            fields.add(new Fact(
                    "Dialect",
                    "From Linux's siw, which swaps the layer with the error type, these bytes mean "
                            + TerminateMessage.causeOf(TerminateMessage.inLayout(Layout.SIW, payload)) + "."));
        }
        Hdrct hdrct = TerminateMessage.hdrctOf(telling());
        fields.add(new Fact("Hdrct", hdrct.toString()));
        if (hdrct.m()) {
            fields.add(new Fact(
                    "Length",
                    payload.length() < COPY
                            ? "missing, though M is set"
                            : payload.u16(TerminateMessage.CONTROL) + " bytes in the offending segment"));
        }
        DdpSegment copy = new DdpSegment(payload.from(Math.min(COPY, payload.length())));
        if (hdrct.d()) {
            fields.add(new Fact("Segment", copy.hasHeader() ? header(copy) : "missing or cut short, though D is set"));
        }
        if (hdrct.r()) {
            boolean whole = hdrct.d() && copy.payloadLength() >= ReadRequest.SIZE;
            fields.add(new Fact(
                    "Read",
                    whole ? read(ReadRequest.decode(copy.payload())) : "missing or cut short, though R is set"));
        }
        return fields;
    }

    private static String header(DdpSegment segment) {
        String place = segment.isTagged()
                ? "STag 0x%x, tagged offset 0x%x".formatted(segment.stag(), segment.taggedOffset())
                : "queue %d, MSN %d, MO %d"
                        .formatted(segment.qn(), Integer.toUnsignedLong(segment.msn()), segment.mo());
        return segment.opcode()
                + (segment.isLast() ? ", last, " : ", not last, ")
                + place
                + (segment.opcode().invalidates() ? ", invalidating STag 0x%x".formatted(segment.stag()) : "")
                + (segment.ddpVersion() == DdpSegment.VERSION ? "" : ", DDP version " + segment.ddpVersion())
                + (segment.rdmapVersion() == DdpSegment.VERSION ? "" : ", RDMAP version " + segment.rdmapVersion());
    }

    private static String read(ReadRequest read) {
        return "%d bytes from STag 0x%x at 0x%x, into STag 0x%x at 0x%x"
                .formatted(read.size(), read.sourceStag(), read.sourceOffset(), read.sinkStag(), read.sinkOffset());
    }
}
