package io.qpsim.explore;

import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.model.Dice;
import java.util.ArrayList;
import java.util.List;

/** The work of a {@link Workload} in one direction of one connection, as the steps of both ends. */
final class Traffic {
    private static final int PATTERN_PERIOD = 251;
    private static final int GUARD = 5;
    private static final int LARGEST = 40_000;

    /**
     * A queue of receives: the keys that aim work at it and that post to it, and its CQ.
     *
     * @param shared other connections take its receives too, so any of them must do
     */
    record Inbox(String aim, String queue, String cq, boolean shared) {}

    /** The sender's steps. */
    final List<String> posts = new ArrayList<>();

    final List<String> completions = new ArrayList<>();

    /** The target's steps. */
    final List<String> regions = new ArrayList<>();

    final List<String> receives = new ArrayList<>();
    final List<String> arrivals = new ArrayList<>();

    private final List<String> contents = new ArrayList<>();
    private final Dice dice;
    private final boolean iwarp;
    private final int packet;
    private final String qp;
    private final String target;
    private final List<Inbox> inboxes;
    private int id;
    private int written = GUARD;
    private long counter;

    Traffic(Dice dice, Transport transport, int packet, String qp, String target, List<Inbox> inboxes) {
        this.dice = dice;
        this.iwarp = transport == Transport.IWARP;
        this.packet = packet;
        this.qp = qp;
        this.target = target;
        this.inboxes = inboxes;
        for (long left = dice.below(9); left > 0; left--) {
            List.<Runnable>of(this::send, this::send, this::write, this::read, this::atomic, this::readThenOverwrite)
                    .get((int) dice.below(6))
                    .run();
            if (dice.chance(0.15)) {
                posts.add("sleep: 0us..30us");
            }
        }
        if (counter != 0) {
            post("fetch_add", inbox(), remote("counter", 0) + ", add: 0", "FETCH_ADD, value: " + counter, true);
        }
        // Everything before this has been placed when it arrives.
        Inbox last = inbox();
        post("send", last, "data: end of " + qp, "SEND", true);
        receive(last, 32, "data: end of " + qp);
        arrivals.addAll(contents);
        if (written > GUARD) {
            region("sink", "size: " + written);
        }
        if (counter != 0) {
            region("counter", "size: 8");
        }
    }

    private void send() {
        Inbox inbox = inbox();
        boolean imm = dice.chance(0.3);
        int size = (imm && iwarp) ? 0 : size();
        String immediate = imm ? ", imm: " + dice.below(1L << 32) : "";
        String flags = (size <= 64 && dice.chance(0.5) ? ", inline: true" : "") + ", solicited: " + dice.chance(0.2);
        post("send", inbox, "size: " + size + immediate + flags, "SEND", dice.chance(0.7));
        if (imm && iwarp) {
            // There it is a message of its own, of eight bytes (RFC 7306).
            receive(inbox, 8, "status: SUCCESS" + immediate);
        } else {
            receive(inbox, size, "byte_len: " + size + ", pattern: " + size + immediate);
        }
    }

    private void write() {
        Inbox inbox = inbox();
        int size = size();
        String immediate = dice.chance(0.3) ? ", imm: " + dice.below(1L << 32) : "";
        post("write", inbox, remote("sink", written) + ", size: " + size + immediate, "RDMA_WRITE", dice.chance(0.7));
        if (!immediate.isEmpty()) {
            receive(inbox, 8, "status: SUCCESS" + immediate);
        }
        if (dice.chance(0.3)) {
            readBack(remote("sink", written), size);
        }
        contents.add("expect_memory: {local: %s_sink+%d, pattern: %d}".formatted(qp, written, size));
        contents.add("expect_memory: {local: %s_sink+%d, zeros: %d}".formatted(qp, written + size, GUARD));
        written += size + GUARD;
    }

    private void read() {
        int offset = PATTERN_PERIOD * (int) dice.below(3);
        int size = size();
        String name = "source" + id;
        region(name, "size: %1$d, pattern: %1$d".formatted(offset + size + GUARD));
        readBack(remote(name, offset), size);
    }

    /** Without the fence, the Read might see what the Write puts there. */
    private void readThenOverwrite() {
        int size = size() + GUARD;
        String name = "source" + id;
        region(name, "size: %1$d, pattern: %1$d".formatted(size));
        readBack(remote(name, 0), size);
        post(
                "write",
                inbox(),
                remote(name, size - GUARD) + ", data: fresh, fence: true",
                "RDMA_WRITE",
                dice.chance(0.7));
        contents.add("expect_memory: {local: %s_%s+%d, data: fresh}".formatted(qp, name, size - GUARD));
    }

    private void readBack(String remote, int size) {
        post("read", inbox(), remote + ", size: " + size, "RDMA_READ, pattern: " + size, true);
    }

    /** Each old value shows that all those before it ran exactly once. */
    private void atomic() {
        long before = counter;
        long step = 1 + dice.below(1L << 40);
        boolean add = counter == 0 || dice.chance(0.5);
        boolean takesEffect = add || dice.chance(0.7);
        counter += takesEffect ? step : 0;
        String operands =
                add ? "add: " + step : "compare: %d, swap: %d".formatted(before + (takesEffect ? 0 : 1), before + step);
        post(
                add ? "fetch_add" : "cmp_swap",
                inbox(),
                remote("counter", 0) + ", " + operands,
                (add ? "FETCH_ADD" : "COMP_SWAP") + ", value: " + before,
                dice.chance(0.8));
    }

    private void post(String verb, Inbox inbox, String keys, String completion, boolean signaled) {
        posts.add("%s: {qp: %s, wr_id: %d, %s, signaled: %b%s}".formatted(verb, qp, ++id, keys, signaled, inbox.aim));
        if (signaled) {
            completions.add("expect_send_wc: {cq: %s_send, wr_id: %d, opcode: %s}".formatted(qp, id, completion));
        }
    }

    private void receive(Inbox inbox, int size, String completion) {
        receives.add("recv: {%s, wr_id: %d, size: %d}".formatted(inbox.queue, id, inbox.shared ? LARGEST : size));
        arrivals.add(
                "expect_recv_wc: {cq: %s, wr_id: %s, %s}".formatted(inbox.cq, inbox.shared ? "any" : id, completion));
    }

    private void region(String name, String keys) {
        regions.add("reg_mr: {name: %s_%s, %s, access: [local_write, remote_write, remote_read, remote_atomic]}"
                .formatted(qp, name, keys));
    }

    private String remote(String region, int offset) {
        return "remote: %s.%s_%s+%d".formatted(target, qp, region, offset);
    }

    private Inbox inbox() {
        return inboxes.get((int) dice.below(inboxes.size()));
    }

    /** Nothing, a few bytes, about a whole number of packets, or seldom more than a window. */
    private int size() {
        int near = iwarp ? 8 : 1;
        return switch ((int) dice.below(8)) {
            case 0 -> 0;
            case 1, 2 -> 1 + (int) dice.below(64);
            case 3 -> dice.chance(0.2) ? Math.min(LARGEST, 70 * packet) : (int) dice.below(packet);
            default -> (1 + (int) dice.below(3)) * packet - near + (int) dice.below(2 * near + 1);
        };
    }
}
