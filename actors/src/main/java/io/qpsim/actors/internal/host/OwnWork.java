package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** A request that has no id and no buffer yet. */
public record OwnWork(
        Kind kind,
        Bytes payload,
        long size,
        long compare,
        long operand,
        Optional<RemoteAddress> remote,
        OptionalLong imm,
        Set<SendRequest.Flag> flags,
        Optional<Destination> destination)
        implements Work {
    public enum Kind {
        RECV,
        SEND,
        WRITE,
        READ,
        FETCH_ADD,
        CMP_SWAP
    }

    private static final Set<SendRequest.Flag> SIGNALED = Set.of(SendRequest.Flag.SIGNALED);

    public static Work of(Kind kind, Bytes payload, long size) {
        return new OwnWork(
                kind, payload, size, 0, 0, Optional.empty(), OptionalLong.empty(), SIGNALED, Optional.empty());
    }

    public static Work atomic(Kind kind, long compare, long operand) {
        return new OwnWork(
                kind,
                Bytes.EMPTY,
                Long.BYTES,
                compare,
                operand,
                Optional.empty(),
                OptionalLong.empty(),
                SIGNALED,
                Optional.empty());
    }

    @Override
    public Work to(RemoteAddress target) {
        require(kind != Kind.RECV && kind != Kind.SEND, "a Send or a receive names none of the peer's memory");
        return new OwnWork(kind, payload, size, compare, operand, Optional.of(target), imm, flags, destination);
    }

    @Override
    public Work to(Destination target) {
        require(kind != Kind.RECV, "a receive has no destination");
        return new OwnWork(kind, payload, size, compare, operand, remote, imm, flags, Optional.of(target));
    }

    @Override
    public Work from(RemoteAddress source) {
        return to(source);
    }

    @Override
    public Work imm(long value) {
        require(kind == Kind.SEND || kind == Kind.WRITE, "only a Send or a Write has immediate data");
        return new OwnWork(kind, payload, size, compare, operand, remote, OptionalLong.of(value), flags, destination);
    }

    @Override
    public Work flags(SendRequest.Flag... chosen) {
        require(kind != Kind.RECV, "a receive has no flags");
        return new OwnWork(
                kind, payload, size, compare, operand, remote, imm, Set.copyOf(List.of(chosen)), destination);
    }

    WorkRequest toRequest(long wrId, Sge buffer) {
        return kind == Kind.RECV
                ? new RecvRequest(wrId, List.of(buffer))
                : new SendRequest(wrId, operation(), List.of(buffer), flags, destination);
    }

    private Operation operation() {
        if (kind == Kind.SEND) {
            return imm.isPresent() ? new Operation.SendWithImm(imm.getAsLong()) : new Operation.Send();
        }
        require(remote.isPresent(), "a Write, a Read or an atomic must name the peer's memory, with to or from");
        RemoteAddress at = remote.get();
        return switch (kind) {
            case READ -> new Operation.Read(at);
            case FETCH_ADD -> new Operation.FetchAdd(at, operand, 0);
            case CMP_SWAP -> new Operation.CmpSwap(at, compare, -1, operand, -1);
            case RECV, SEND -> throw new IllegalStateException(kind + " names no memory of the peer's");
            case WRITE -> imm.isPresent() ? new Operation.WriteWithImm(at, imm.getAsLong()) : new Operation.Write(at);
        };
    }

    private static void require(boolean holds, String why) {
        Checks.require(holds, Errno.EINVAL, why);
    }
}
