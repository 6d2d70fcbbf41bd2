package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import java.util.Optional;

/** A call that needs the adapter's answer. The host's {@link Node#onReady ready callback} runs when it has one. */
public interface Call {
    /** Empty until the call has returned. */
    Optional<Errno> result();
}
