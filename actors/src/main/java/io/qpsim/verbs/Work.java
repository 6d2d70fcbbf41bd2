package io.qpsim.verbs;

import io.qpsim.actors.internal.host.OwnWork;
import io.qpsim.wire.Bytes;

/**
 * A signaled request that brings a buffer of its own, for when memory is not what a test is about. What it receives or
 * reads is in {@link WorkCompletion#data}. Immutable.
 */
public interface Work {
    /** A receive with room for this many bytes. On UD, allow for the 40 bytes of the GRH. */
    static Work recv(long size) {
        return OwnWork.of(OwnWork.Kind.RECV, Bytes.EMPTY, size);
    }

    /** A Send of a copy of these bytes. */
    static Work send(byte[] data) {
        return send(Bytes.wrap(data.clone()));
    }

    /** A Send of these bytes. */
    static Work send(Bytes data) {
        return OwnWork.of(OwnWork.Kind.SEND, data, data.length());
    }

    /** A Write of a copy of these bytes. Say {@link #to(RemoteAddress) where}. */
    static Work write(byte[] data) {
        return write(Bytes.wrap(data.clone()));
    }

    /** A Write of these bytes. Say {@link #to(RemoteAddress) where}. */
    static Work write(Bytes data) {
        return OwnWork.of(OwnWork.Kind.WRITE, data, data.length());
    }

    /** A Read of this many bytes. Say {@link #from where}. */
    static Work read(long size) {
        return OwnWork.of(OwnWork.Kind.READ, Bytes.EMPTY, size);
    }

    /** An atomic add. Say {@link #to(RemoteAddress) where}. */
    static Work fetchAdd(long add) {
        return OwnWork.atomic(OwnWork.Kind.FETCH_ADD, 0, add);
    }

    /** An atomic compare-and-swap. Say {@link #to(RemoteAddress) where}. */
    static Work cmpSwap(long compare, long swap) {
        return OwnWork.atomic(OwnWork.Kind.CMP_SWAP, compare, swap);
    }

    /** The peer's memory that a Write or an atomic changes. */
    Work to(RemoteAddress target);

    /** The QP that a UD request goes to, or the SRQ that an XRC request names. */
    Work to(Destination target);

    /** The peer's memory that a Read fetches. */
    Work from(RemoteAddress source);

    /** Adds immediate data to a Send or a Write. */
    Work imm(long value);

    /** Replaces the flags, which at first are just SIGNALED. */
    Work flags(SendRequest.Flag... flags);
}
