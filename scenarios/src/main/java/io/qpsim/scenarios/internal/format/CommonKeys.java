package io.qpsim.scenarios.internal.format;

import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.verbs.QpState;
import java.time.Duration;

/** The keys that steps of several families share. */
final class CommonKeys {
    static final Key<Transport> ONLY = Values.TRANSPORT
            .key("only", "The transports on which this applies.")
            .list();
    static final Key<Errno> ERRNO = Values.ERRNO
            .key("errno", "The errno with which the call must fail; any allows success too.")
            .anyOf();
    static final Key<Duration> WITHIN = Values.TIME.key("within", "A deadline, such as 10ms.");
    static final Key<Long> COUNT = Values.COUNT.key("count", "How many times to do it (1).");

    static final Key<String> NAME = Values.NAME.key("name", "The name by which steps know the object.");
    static final Key<String> PD = Values.NAME.key("pd", "A protection domain of this host (pd).");
    static final Key<String> CQ = Values.NAME.key("cq", "A CQ of this host.");
    static final Key<String> SRQ = Values.NAME.key("srq", "An SRQ of this host.");
    static final Key<String> QP = Values.NAME.key("qp", "A QP of this host.");
    static final Key<QpState> STATE = Values.STATE.key("state", "A QP state, by its name in verbs or in iWARP.");

    static final Key<String> LOCAL = Values.TEXT.key("local", "Memory of this host, such as buf or buf+16.");
    static final Key<String> REMOTE =
            Values.TEXT.key("remote", "Memory of a peer, such as server.buf+16; or a bare address.");
    static final Key<Long> SIZE = Values.SIZE.key("size", "A number of bytes, such as 4096, 0x1000 or 4KiB.");
    static final Key<Long> WR_ID = Values.BITS.key("wr_id", "The id of the work request; each queue counts from 1.");
    static final Key<Boolean> SIGNALED =
            Values.FLAG.key("signaled", "Whether the request completes visibly when it succeeds.");

    static final Key<String> TO = Values.TEXT.key("to", "A host, a listener such as server.admin, or an IPv4 address.");
    static final Key<Integer> PORT =
            Values.number(1, 0xFFFF).map(Long::intValue).key("port", "A port number.");

    static final Key<Integer> GID_INDEX = Values.INTEGER
            .key(
                    "gid_index",
                    "The place of both ends' GIDs in their tables. On RoCE 1 is IPv4, the default, and 0 and 2 are IPv6; on InfiniBand 0 adds a GRH.")
            .onInfiniband();

    private CommonKeys() {}
}
