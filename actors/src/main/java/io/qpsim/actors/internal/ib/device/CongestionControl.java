package io.qpsim.actors.internal.ib.device;

import io.qpsim.actors.internal.adapter.QpActor;
import io.qpsim.actors.internal.ib.transport.Dcqcn;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.QpAddress;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** DCQCN at one RoCE QP: answers marks with CNPs, and paces the QP's own packets. */
final class CongestionControl {
    /** What a packet takes on the wire besides its own bytes: Ethernet with its gap, IPv4, UDP and the ICRC. */
    private static final int FRAMING_BYTES = 38 + 20 + 8 + 4;

    private final QpActor<?> actor;
    private final Dcqcn dcqcn;
    private final long cnpGapNanos;
    private final BiConsumer<QpAddress, EventId> sendCnp;
    private final Clock.Timer paceTimer;
    private final Clock.Timer gapTimer;
    private long lastSent;
    private long lastBits;
    private long gapEnd;
    private @Nullable Runnable owedCnp;

    CongestionControl(Hca hca, QpActor<?> actor, BiConsumer<QpAddress, EventId> sendCnp) {
        this.actor = actor;
        this.sendCnp = sendCnp;
        dcqcn = new Dcqcn(hca.profile.dcqcn(), hca.site.port().bitsPerSecond());
        cnpGapNanos = hca.profile.dcqcn().cnpGap().toNanos();
        paceTimer = actor.turnTimer(() -> {}); // The turn's end pumps.
        gapTimer = actor.turnTimer(this::notifySender);
    }

    /** Marks inside the gap give one CNP, at its end. */
    void onMarked(QpAddress sender) {
        EventId marked = actor.cause();
        owedCnp = () -> sendCnp.accept(sender, marked);
        if (actor.now() >= gapEnd) {
            notifySender();
        } else {
            gapTimer.startAt(gapEnd);
        }
    }

    void onCnp() {
        dcqcn.onCnp(actor.now());
    }

    /** If not, the QP is woken when it may, or when its rate changes. */
    boolean maySend() {
        long now = actor.now();
        long due = dcqcn.isAtLineRate(now) ? now : lastSent + (long) (1e9 * lastBits / dcqcn.rateAt(now));
        if (due > now) {
            paceTimer.startAt(Math.min(due, dcqcn.nextChange()));
        }
        return due <= now;
    }

    void onSent(IbPacket packet) {
        int length = packet.bytes().length() + FRAMING_BYTES;
        lastSent = actor.now();
        lastBits = 8L * length;
        dcqcn.onSent(length);
    }

    private void notifySender() {
        if (owedCnp != null) {
            owedCnp.run();
            owedCnp = null;
            gapEnd = actor.now() + cnpGapNanos;
        }
    }
}
