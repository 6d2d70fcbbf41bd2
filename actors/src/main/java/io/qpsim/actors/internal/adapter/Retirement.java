package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import java.util.OptionalLong;

/** The end of one request, whether or not a completion reports it. */
public record Retirement(
        Wqe<?> wqe,
        WcStatus status,
        WcOpcode opcode,
        long byteLen,
        OptionalLong imm,
        Optional<MemoryKey> invalidated,
        boolean solicited,
        Optional<Datagram> datagram) {
    /** What a UD receive knows of its sender. The GRH is empty if it had none. */
    public record Datagram(QpAddress source, Bytes grh) {
        /** The bytes before the message in its receive. */
        public static final int GRH_ROOM = 40;
    }

    public static Retirement of(Wqe<?> wqe, WcStatus status) {
        WcOpcode opcode =
                wqe.request() instanceof SendRequest send ? send.operation().opcode() : WcOpcode.RECV;
        return new Retirement(
                wqe,
                status,
                opcode,
                status == WcStatus.SUCCESS ? wqe.request().length() : 0,
                OptionalLong.empty(),
                Optional.empty(),
                false,
                Optional.empty());
    }

    public WorkQueue queue() {
        return wqe.request() instanceof SendRequest ? WorkQueue.SEND : WorkQueue.RECV;
    }
}
