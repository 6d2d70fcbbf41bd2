package io.qpsim.verbs;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import java.util.OptionalLong;

/** {@code ibv_wc}. If the status is an error, trust only that, the id, the queue, the QP and the vendor's code. */
public interface WorkCompletion extends Event.Detail {
    /** The id of the request. */
    long wrId();

    /** What was posted. Verbs gives only the id. */
    WorkRequest request();

    /** How the request ended. */
    WcStatus status();

    /** {@code vendor_err}: the profile's code for the status. */
    int vendorErr();

    /** The queue that the request was posted to. */
    WorkQueue queue();

    /** The QP that carried it out. */
    QueuePair qp();

    /** What was done. */
    WcOpcode opcode();

    /** How many bytes were received or read. */
    long byteLen();

    /** The immediate data that a receive got. */
    OptionalLong imm();

    /** The key that a Send with Invalidate revoked. */
    Optional<MemoryKey> invalidated();

    /** The SRQ that a receive came from. */
    Optional<SharedReceiveQueue> srq();

    /** The sender of a UD receive. */
    Optional<QpAddress> source();

    /** Whether the first 40 bytes of a UD receive hold a GRH, or on RoCEv2 an IP header. */
    boolean hasGrh();

    /** Whether that is an IPv4 header, which takes the second half of the 40 bytes. */
    boolean hasIpv4Header();

    /**
     * What a {@link Work} has received or read; after an atomic, the old value, little-endian. Empty for other
     * requests, whose buffers are the caller's.
     */
    Bytes data();
}
