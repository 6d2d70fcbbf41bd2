package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** What the latest PSNs of one QP carried. A PSN takes the place of an older one that has the same low bits. */
public final class SentRequests {
    private static final int MOST = 2048;
    private static final int BYTES_PER_REQUEST = 40;

    /** {@code digest} leaves out what may differ when a packet is sent again: the BTH, and the range of a Read. */
    public record Sent(int psn, IbOpcode opcode, int digest, int packet) {
        static Sent of(IbPacket request, int packet) {
            CRC32C digest = new CRC32C();
            if (request.opcode().kind() != IbOpcode.Kind.READ_REQUEST) {
                request.bytes().from(Header.BTH.size()).addTo(digest);
            }
            return new Sent(request.getInt(IbField.PSN), request.opcode(), (int) digest.getValue(), packet);
        }

        boolean isLike(Sent other) {
            return opcode.number() == other.opcode.number() && digest == other.digest;
        }
    }

    private @Nullable Sent[] slots = new Sent[2];
    private @Nullable Sent refused;

    public @Nullable Sent at(int psn) {
        Sent sent = slots[psn & (slots.length - 1)];
        return sent != null && sent.psn == (psn & IbPacket.PSN_MASK) ? sent : null;
    }

    /** As {@link #at}, or else the nearest Read before it, whose responses take the PSNs that follow its own. */
    public @Nullable Sent covering(int psn) {
        Sent exact = at(psn);
        if (refused != null && refused.psn == psn && (exact == null || exact.packet < refused.packet)) {
            return refused;
        }
        for (int back = 0; back < MOST; back++) {
            Sent sent = at(psn - back);
            if (sent != null) {
                return back == 0 || sent.opcode.kind() == IbOpcode.Kind.READ_REQUEST ? sent : null;
            }
        }
        return null;
    }

    /** Remembers a packet that takes no part in the sequence, but may draw a NAK. */
    public void putRefused(IbPacket packet, int number) {
        refused = Sent.of(packet, number);
    }

    /** The memory that it takes. */
    public int weight() {
        return BYTES_PER_REQUEST * slots.length;
    }

    /** Frees most of that memory. */
    public void shrink() {
        resize(Math.min(slots.length, 16));
    }

    void put(Sent sent) {
        Sent rival = slots[sent.psn & (slots.length - 1)];
        if (rival != null && rival.psn != sent.psn && slots.length < MOST) {
            resize(2 * slots.length);
            put(sent);
        } else {
            slots[sent.psn & (slots.length - 1)] = sent;
        }
    }

    private void resize(int length) {
        @Nullable Sent[] old = slots;
        slots = new Sent[length];
        for (Sent sent : old) {
            Sent rival = sent == null ? null : slots[sent.psn & (length - 1)];
            if (sent != null && (rival == null || rival.packet < sent.packet)) {
                slots[sent.psn & (length - 1)] = sent;
            }
        }
    }
}
