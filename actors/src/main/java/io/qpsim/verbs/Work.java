package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A signaled request that brings a buffer of its own, for when memory is not what a test is about. What it receives or reads is in {@link WorkCompletion#data}. Immutable.
 */
public final class Work {
    private static final RemoteAddress NOWHERE = new RemoteAddress(0, new MemoryKey(0));

    private final Function<Work, Optional<Operation>> operation;
    private final Bytes payload;
    private final long size;
    // Only the methods that make a copy set these.
    private RemoteAddress remote = NOWHERE;
    private OptionalLong imm = OptionalLong.empty();
    private Set<SendRequest.Flag> flags = Set.of(SendRequest.Flag.SIGNALED);
    private Optional<Destination> destination = Optional.empty();

    private Work(Function<Work, Optional<Operation>> operation, Bytes payload, long size) {
        this.operation = operation;
        this.payload = payload;
        this.size = size;
    }

    /** A receive with room for this many bytes. */
    public static Work recv(long size) {
        return new Work(work -> Optional.empty(), Bytes.EMPTY, size);
    }

    /** A Send of a copy of these bytes. */
    public static Work send(byte[] data) {
        return new Work(
                work -> Optional.of(
                        work.imm.isPresent() ? new Operation.SendWithImm(work.imm.getAsLong()) : new Operation.Send()),
                Bytes.wrap(data.clone()),
                data.length);
    }

    /** A Write of a copy of these bytes. Say {@link #to(RemoteAddress) where}. */
    public static Work write(byte[] data) {
        return new Work(
                work -> Optional.of(
                        work.imm.isPresent()
                                ? new Operation.WriteWithImm(work.remote, work.imm.getAsLong())
                                : new Operation.Write(work.remote)),
                Bytes.wrap(data.clone()),
                data.length);
    }

    /** A Read of this many bytes. Say {@link #from where}. */
    public static Work read(long size) {
        return new Work(work -> Optional.of(new Operation.Read(work.remote)), Bytes.EMPTY, size);
    }

    /** An atomic add. Say {@link #to(RemoteAddress) where}. */
    public static Work fetchAdd(long add) {
        return new Work(work -> Optional.of(new Operation.FetchAdd(work.remote, add, 0)), Bytes.EMPTY, Long.BYTES);
    }

    /** An atomic compare-and-swap. Say {@link #to(RemoteAddress) where}. */
    public static Work cmpSwap(long compare, long swap) {
        return new Work(
                work -> Optional.of(new Operation.CmpSwap(work.remote, compare, -1, swap, -1)),
                Bytes.EMPTY,
                Long.BYTES);
    }

    /** The peer's memory that a Write or an atomic changes. */
    public Work to(RemoteAddress target) {
        return copy(work -> work.remote = target);
    }

    /** The QP that a UD request goes to, or the SRQ that an XRC request names. */
    public Work to(Destination target) {
        return copy(work -> work.destination = Optional.of(target));
    }

    /** The peer's memory that a Read fetches. */
    public Work from(RemoteAddress source) {
        return to(source);
    }

    /** Adds immediate data to a Send or a Write. */
    public Work imm(long value) {
        return copy(work -> work.imm = OptionalLong.of(value));
    }

    /** Replaces the flags, which at first are just SIGNALED. */
    public Work flags(SendRequest.Flag... chosen) {
        return copy(work -> work.flags = Set.copyOf(List.of(chosen)));
    }

    /** The size of its buffer. */
    public long size() {
        return size;
    }

    /** What its buffer must hold at first. */
    public Bytes payload() {
        return payload;
    }

    /** The verbs request, once it has an id and a buffer. */
    public WorkRequest toRequest(long wrId, Sge buffer) {
        return operation
                .apply(this)
                .<WorkRequest>map(send -> new SendRequest(wrId, send, List.of(buffer), flags, destination))
                .orElseGet(() -> new RecvRequest(wrId, List.of(buffer)));
    }

    private Work copy(Consumer<Work> change) {
        Work copy = new Work(operation, payload, size);
        copy.remote = remote;
        copy.imm = imm;
        copy.flags = flags;
        copy.destination = destination;
        change.accept(copy);
        return copy;
    }
}
