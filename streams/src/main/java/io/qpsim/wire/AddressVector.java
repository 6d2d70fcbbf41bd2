package io.qpsim.wire;

import java.util.Optional;

/**
 * {@code ibv_ah_attr}: the way to a host or to a multicast group.
 *
 * @param lid 0 on RoCE
 * @param global on InfiniBand, present if packets carry a GRH; on RoCE, always
 */
public record AddressVector(Ipv4Address host, int lid, Optional<GlobalRoute> global) {}
