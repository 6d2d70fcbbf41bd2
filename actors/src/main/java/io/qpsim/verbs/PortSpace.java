package io.qpsim.verbs;

/** {@code rdma_port_space}. iWARP has only TCP. */
public enum PortSpace {
    /** For connections. */
    TCP,
    /** For datagrams: a connect only asks for the peer's UD QP (SIDR). */
    UDP,
    /** For any type of QP. */
    IB
}
