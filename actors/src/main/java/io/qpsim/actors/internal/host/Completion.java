package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import java.util.OptionalLong;

/** A retirement, as the application sees it. */
record Completion(QpHandle qp, Retirement work, Optional<SharedReceiveQueue> srq, Bytes data)
        implements WorkCompletion {
    @Override
    public Optional<QpAddress> source() {
        return work.datagram().map(Retirement.Datagram::source);
    }

    @Override
    public boolean hasIpv4Header() {
        return hasGrh() && work.datagram().orElseThrow().grh().u8(0) == 0;
    }

    @Override
    public boolean hasGrh() {
        return work.datagram().filter(datagram -> !datagram.grh().isEmpty()).isPresent();
    }

    @Override
    public long wrId() {
        return request().wrId();
    }

    @Override
    public WorkRequest request() {
        return work.wqe().request();
    }

    @Override
    public WcStatus status() {
        return work.status();
    }

    @Override
    public int vendorErr() {
        return qp.host.profile().verbs().vendorErr().getOrDefault(status(), 0);
    }

    @Override
    public WorkQueue queue() {
        return work.queue();
    }

    @Override
    public WcOpcode opcode() {
        return work.opcode();
    }

    @Override
    public long byteLen() {
        return work.byteLen();
    }

    @Override
    public OptionalLong imm() {
        return work.imm();
    }

    @Override
    public Optional<MemoryKey> invalidated() {
        return work.invalidated();
    }

    @Override
    public String describe() {
        return "completion " + opcode() + " wr_id " + Long.toUnsignedString(wrId()) + ": " + status()
                + (status() == WcStatus.SUCCESS ? ", " + byteLen() + " bytes" : "");
    }
}
