package io.qpsim.actors.internal.ib.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.config.internal.NakRule;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.model.Turn;
import io.qpsim.trace.Origin;
import io.qpsim.wire.WireEvent;
import java.util.stream.Stream;

/** InfiniBand's part of the {@link Terminator}: the profile's NAKs and reports, and the account of refused frames. */
public record NakDriver(Hca hca, Turn actor) implements Terminator.Driver<NakRule, IbFrame.Unsound> {
    @Override
    public NakRule judge(Origin origin, ProtocolFault fault) {
        return requireNonNull(hca.profile.ib().naks().get((IbCondition) fault.condition()));
    }

    @Override
    public void onSignal(IbFrame.Unsound frame) {
        actor.emit(hca.site.origin(), new Progress.Remark("a packet is refused: " + frame.problem()));
        actor.note(
                hca.site.origin(),
                new WireEvent.Dropped(
                        WireEvent.DropReason.BAD_FRAME,
                        Stream.of(frame.rule(), Rules.PKT_5_SILENT_DROP)
                                .distinct()
                                .toList()));
    }
}
