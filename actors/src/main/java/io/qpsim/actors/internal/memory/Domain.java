package io.qpsim.actors.internal.memory;

/** A protection domain, as the adapter knows it. Its host's {@link HostMemory} guards it. */
public final class Domain {
    /** The connections that could use its STags. */
    int streams;
}
