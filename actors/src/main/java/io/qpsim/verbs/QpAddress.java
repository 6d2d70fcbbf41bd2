package io.qpsim.verbs;

import io.qpsim.wire.Ipv4Address;

/** What a peer needs in order to reach an InfiniBand or RoCE QP. The host's address stands for its LID or GID. */
public record QpAddress(Ipv4Address host, int qpn) {}
