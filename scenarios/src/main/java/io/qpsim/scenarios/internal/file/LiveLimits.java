package io.qpsim.scenarios.internal.file;

import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import java.util.List;

/** Refuses, while a file is read, what cannot work through real sockets. */
final class LiveLimits {
    private static final String KERNEL = "on live iWARP the kernel owns TCP, so ";

    private LiveLimits() {}

    static void checkFault(Keys keys, String name) {
        if (isLiveIwarp(keys)
                && List.of("drop", "duplicate", "link_down", "crash").contains(name)) {
            throw keys.error("", KERNEL + "the fault '" + name + "' cannot act; use delay, corrupt, rewrite or reset");
        }
    }

    static void checkPattern(Keys keys) {
        for (Op op : keys.anyOf("op", Words::op)) {
            if (isLiveIwarp(keys) && List.of(Op.SYN, Op.SYN_ACK, Op.TCP_ACK).contains(op)) {
                throw keys.error("op", KERNEL + "no pattern can match '" + op + "'");
            }
        }
    }

    /** The kernel would refuse it too, but only as an invalid argument. */
    static void checkReachable(Keys keys, String key) {
        Symbols symbols = keys.scope.symbols();
        Ipv4Address own = symbols.infoOf(keys.scope.host()).address();
        keys.optional(key, Ipv4Address::parse)
                .flatMap(peer -> peer)
                .filter(peer -> symbols.live && isLoopback(own) && !isLoopback(peer))
                .ifPresent(peer -> {
                    throw keys.error(
                            key,
                            peer + " cannot be reached from loopback; give " + keys.scope.host()
                                    + " an 'address' of this machine that faces it");
                });
    }

    private static boolean isLoopback(Ipv4Address address) {
        return address.bits() >>> 24 == 127;
    }

    private static boolean isLiveIwarp(Keys keys) {
        return keys.scope.symbols().live && keys.scope.isIwarp();
    }
}
