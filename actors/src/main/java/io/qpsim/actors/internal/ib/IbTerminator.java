package io.qpsim.actors.internal.ib;

import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.actors.internal.transport.IbFault;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.WireEvent;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns each fatal fault of a device's QPs into its NAK and its reports, and accounts for what the pipeline refuses.
 */
final class IbTerminator extends SimActor<IbTerminator.Message> {
    sealed interface Message {}

    record Raise(Address<QpMessage> qp, Origin origin, IbFault fault, HostEvent.Faulted event, int epoch)
            implements Message {}

    record Refused(IbFrame.Unsound why) implements Message {}

    /**
     * What comes of a fault. The work request in use gets the status; if there is none, or no status, the event is
     * raised.
     */
    record Report(IbFault fault, Optional<Syndrome> nak, Optional<WcStatus> status, Optional<AsyncEventType> event) {}

    private final Hca hca;

    IbTerminator(Hca hca) {
        super(hca.site, hca.terminator);
        this.hca = hca;
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof Raise raise) {
            emit(raise.origin, raise.event);
            tell(raise.qp, new IbQpActor.Judged(reportOf(raise.fault), raise.epoch));
        } else if (message instanceof Refused refused) {
            emit(hca.site.origin(), new Progress.Remark("a packet is refused: " + refused.why.problem()));
            note(
                    hca.site.origin(),
                    new WireEvent.Dropped(
                            WireEvent.DropReason.BAD_FRAME,
                            Stream.of(refused.why.rule(), Rules.PKT_5_SILENT_DROP)
                                    .distinct()
                                    .toList()));
        }
    }

    private static Report reportOf(IbFault fault) {
        return switch (fault) {
            case BAD_OPCODE ->
                nak(fault, Syndrome.INVALID_REQUEST, WcStatus.REM_INV_REQ_ERR, AsyncEventType.QP_REQ_ERR);
            case MISALIGNED_ATOMIC, TOO_MANY_READS ->
                nak(fault, Syndrome.INVALID_REQUEST, null, AsyncEventType.QP_ACCESS_ERR);
            case BAD_LENGTH ->
                nak(fault, Syndrome.INVALID_REQUEST, WcStatus.REM_INV_REQ_ERR, AsyncEventType.QP_ACCESS_ERR);
            case RECEIVE_TOO_SMALL ->
                nak(fault, Syndrome.INVALID_REQUEST, WcStatus.LOC_LEN_ERR, AsyncEventType.QP_FATAL);
            // Devices differ on a bad key to invalidate. Failing both sides shows the bug soonest.
            case BAD_R_KEY, BAD_KEY_TO_INVALIDATE ->
                nak(fault, Syndrome.REMOTE_ACCESS_ERROR, WcStatus.LOC_ACCESS_ERR, AsyncEventType.QP_ACCESS_ERR);
            case BAD_RECEIVE ->
                nak(fault, Syndrome.REMOTE_OPERATION_ERROR, WcStatus.LOC_PROT_ERR, AsyncEventType.QP_FATAL);
            case BAD_XRC_SRQ -> nak(fault, Syndrome.INVALID_RD_REQUEST, null, AsyncEventType.QP_ACCESS_ERR);
            case NAK_INVALID_REQUEST -> status(fault, WcStatus.REM_INV_REQ_ERR);
            case NAK_ACCESS -> status(fault, WcStatus.REM_ACCESS_ERR);
            case NAK_OPERATION -> status(fault, WcStatus.REM_OP_ERR);
            case RETRIES_USED_UP -> status(fault, WcStatus.RETRY_EXC_ERR);
            case RNR_RETRIES_USED_UP -> status(fault, WcStatus.RNR_RETRY_EXC_ERR);
            case BAD_RESPONSE -> status(fault, WcStatus.BAD_RESP_ERR);
            case BAD_RESPONSE_LENGTH, BAD_MESSAGE_LENGTH -> status(fault, WcStatus.LOC_LEN_ERR);
            case BAD_L_KEY -> status(fault, WcStatus.LOC_PROT_ERR);
            case UNSUPPORTED -> status(fault, WcStatus.LOC_QP_OP_ERR);
            case BAD_BIND -> status(fault, WcStatus.MW_BIND_ERR);
            case NO_RECEIVE -> throw new IllegalArgumentException("a missing receive is not fatal");
        };
    }

    private static Report nak(IbFault fault, Syndrome syndrome, @Nullable WcStatus status, AsyncEventType event) {
        return new Report(fault, Optional.of(syndrome), Optional.ofNullable(status), Optional.of(event));
    }

    private static Report status(IbFault fault, WcStatus status) {
        return new Report(fault, Optional.empty(), Optional.of(status), Optional.empty());
    }
}
