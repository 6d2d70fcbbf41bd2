package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.TO;

import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import java.util.List;

/** Refuses, while a file is read, what cannot work through real sockets. */
final class LiveLimits {
    private static final String KERNEL = "on live iWARP the kernel owns TCP, so ";

    private LiveLimits() {}

    static void checkFault(Keys keys, String name) {
        if (isLiveIwarp(keys)
                && List.of("drop", "duplicate", "link_down", "crash", "device_fatal", "device_removal")
                        .contains(name)) {
            throw keys.error(KERNEL + "the fault '" + name + "' cannot act; use delay, corrupt, rewrite or reset");
        }
    }

    static void checkPattern(Keys keys) {
        for (Op op : keys.anyOf(Patterns.OP)) {
            if (isLiveIwarp(keys) && List.of(Op.SYN, Op.SYN_ACK, Op.TCP_ACK).contains(op)) {
                throw keys.error(Patterns.OP, KERNEL + "no pattern can match '" + op + "'");
            }
        }
    }

    /** Whether the peer that a step names by its address, under {@code to}, can be there at all. */
    static void checkReachable(Keys keys) {
        Ipv4Address own = keys.scope.address();
        Ipv4Address peer = Ipv4Address.parse(keys.get(TO)).orElse(null);
        if (peer == null || !keys.symbols.live) {
            return;
        }
        if (isLoopback(own) && !isLoopback(peer)) {
            throw keys.error(
                    TO,
                    peer + " cannot be reached from loopback; give " + keys.scope.host()
                            + " an 'address' of this machine that faces it");
        }
        if (peer.equals(own) && !keys.scope.isIwarp()) {
            throw keys.error(
                    TO,
                    peer + " is the host's own address, and has room for one RoCE stack; give " + keys.scope.host()
                            + " another 'address', like 127.0.0.2");
        }
    }

    private static boolean isLoopback(Ipv4Address address) {
        return address.bits() >>> 24 == 127;
    }

    private static boolean isLiveIwarp(Keys keys) {
        return keys.symbols.live && keys.scope.isIwarp();
    }
}
