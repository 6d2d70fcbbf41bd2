package io.qpsim.explore;

import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.model.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A seeded scenario of a correct program, which checks every byte and completion and survives any chaos. */
public final class Workload {
    /** One connection's side. Its objects are named after {@code qp}, which is the same at both ends. */
    private record End(String host, String qp, int ord, boolean sharesReceives, List<String> steps) {
        @SuppressWarnings("AnnotateFormatMethod")
        void add(String step, Object... values) {
            steps.add(step.formatted(values));
        }
    }

    private enum Kind {
        CM,
        PAIR,
        XRC
    }

    private final Dice dice;
    private final Transport transport;
    private final int mtu;
    private final Map<String, List<List<String>>> threads = new TreeMap<>();

    private Workload(long seed, Transport transport) {
        this.transport = transport;
        dice = new Dice(seed, "workload on " + transport);
        mtu = pick(600, 1500, 1500, 4200);
    }

    /** Takes a folder, and the number of workloads for each transport. */
    public static void main(String[] args) throws IOException {
        write(Path.of(args[0]), Integer.parseInt(args[1]));
    }

    static void write(Path folder, int count) throws IOException {
        Files.createDirectories(folder);
        for (int seed = 1; seed <= count; seed++) {
            for (Transport transport : Transport.values()) {
                Files.writeString(
                        folder.resolve("%03d-%s.yaml".formatted(seed, transport)),
                        new Workload(seed, transport).text());
            }
        }
    }

    private String text() {
        int hosts = pick(2, 2, 3, 4);
        int connections = hosts - 1 + pick(0, 0, 1, 2);
        for (int i = 0; i < connections; i++) {
            int one = 1 + i % (hosts - 1);
            int other = (int) dice.below(one);
            boolean swap = dice.chance(0.5);
            connection(i, "h" + (swap ? one : other), "h" + (swap ? other : one));
        }
        StringBuilder text =
                new StringBuilder("qpsim: 1\ntransport: %s\nlink: {mtu: %d, latency: %s, rate: %s}\nhosts:\n"
                        .formatted(transport, mtu, pick("500ns", "2us", "20us"), pick("1Gbit", "10Gbit", "100Gbit")));
        threads.forEach((host, own) -> {
            text.append("  %s:\n%s    steps:\n      - create_srq: {name: shared}\n      - parallel:\n"
                    .formatted(host, device()));
            own.forEach(steps -> text.append("          - - " + String.join("\n            - ", steps) + "\n"));
        });
        return text.toString();
    }

    private String device() {
        if (transport != Transport.IWARP) {
            return "";
        }
        int revision = pick(1, 2);
        return "    device: {mpa: {crc: %b, markers: %b, revision: %d, peer_to_peer: %b, rtr: [%s]}, tcp: {receive_window: %s}}\n"
                .formatted(
                        dice.chance(0.7),
                        dice.chance(0.4),
                        revision,
                        revision == 2 && dice.chance(0.6),
                        pick("write, read, send", "read, write", "write"),
                        pick("16KiB", "256KiB"));
    }

    /** A thread at each end. Through the connection manager it may connect again, to the same listener. */
    private void connection(int number, String from, String to) {
        Kind kind = transport == Transport.IWARP ? Kind.CM : pick(Kind.CM, Kind.CM, Kind.PAIR, Kind.XRC);
        List<String> activeSteps = thread(from);
        List<String> passiveSteps = thread(to);
        String listener = "listener" + number;
        if (kind == Kind.CM) {
            passiveSteps.add("listen: {name: %s, port: %d}".formatted(listener, 7000 + number));
        }
        for (int round = kind == Kind.CM ? pick(1, 1, 2) : 1; round > 0; round--) {
            String qp = "qp" + number + "_" + round;
            session(kind, listener, end(from, qp, activeSteps), end(to, qp, passiveSteps));
        }
    }

    private List<String> thread(String host) {
        List<String> steps = new ArrayList<>();
        threads.computeIfAbsent(host, unused -> new ArrayList<>()).add(steps);
        return steps;
    }

    private End end(String host, String qp, List<String> steps) {
        return new End(host, qp, pick(1, 1, 2, 8), dice.chance(0.3), steps);
    }

    private void session(Kind kind, String listener, End active, End passive) {
        int pathMtu = Math.min(pick(256, 1024, 4096), transport == Transport.IB ? 4096 : Integer.highestOneBit(mtu));
        // On iWARP about this much fits a segment, beside the headers of IP, TCP, MPA and DDP.
        int packet = transport == Transport.IWARP ? mtu - 64 : pathMtu;
        if (kind == Kind.XRC) {
            xrc(active, passive, pathMtu);
            return;
        }
        String path = transport == Transport.IWARP ? "" : ", path_mtu: " + pathMtu;
        String connect = "connect: {qp: %s, to: %s.%s, ird: %d, ord: %d%s}"
                .formatted(active.qp, passive.host, listener, passive.ord, active.ord, path);
        String accept = "accept: {qp: %s, listener: %s, ird: %d, ord: %d}"
                .formatted(passive.qp, listener, active.ord, passive.ord);
        if (kind == Kind.CM && dice.chance(0.2)) {
            hangUp(active, connect, passive, accept);
            return;
        }
        Traffic forth = traffic(active, passive, packet);
        Traffic back = traffic(passive, active, packet);
        converse(active, kind == Kind.CM ? connect : pair(active, passive, pathMtu), forth, back);
        converse(passive, kind == Kind.CM ? accept : pair(passive, active, pathMtu), back, forth);
        if (kind == Kind.CM) {
            int first = pick(0, 1, 2);
            disconnect(active, passive, first != 0);
            disconnect(passive, active, first != 1);
        }
    }

    /** With no data between them, the end of a connection can overtake its start. */
    private void hangUp(End active, String connect, End passive, String accept) {
        for (End end : List.of(active, passive)) {
            end.add("create_qp: {name: %s}", end.qp);
        }
        active.steps.add(connect);
        // A DREQ in place of the RTU gives no ESTABLISHED, and then the next event is the last.
        passive.steps.add(accept.replace("}", ", expect: {event: [ESTABLISHED, DISCONNECTED]}}"));
        active.add("disconnect: {qp: %s}", active.qp);
        active.add("expect_cm: {qp: %s, event: DISCONNECTED, status: 0}", active.qp);
        passive.add("expect_cm: {qp: %s, event: [DISCONNECTED, TIMEWAIT_EXIT], status: 0}", passive.qp);
    }

    private Traffic traffic(End from, End to, int packet) {
        return new Traffic(
                dice,
                transport,
                packet,
                from.qp,
                to.host,
                List.of(new Traffic.Inbox(
                        "", to.sharesReceives ? "srq: shared" : "qp: " + to.qp, to.qp + "_recv", to.sharesReceives)));
    }

    private void converse(End end, String join, Traffic out, Traffic in) {
        end.add("create_cq: {name: %s_send}", end.qp);
        end.add("create_cq: {name: %s_recv}", end.qp);
        end.add(
                "create_qp: {name: %1$s, send_cq: %1$s_send, recv_cq: %1$s_recv%2$s}",
                end.qp, end.sharesReceives ? ", srq: shared" : "");
        end.steps.addAll(in.regions);
        // Only RC waits for a receive. A late one on the SRQ would let this peer take those of another.
        boolean late = transport != Transport.IWARP && !end.sharesReceives && dice.chance(0.3);
        end.steps.addAll(late ? List.of() : in.receives);
        end.steps.add(join);
        end.steps.addAll(out.posts);
        if (late) {
            end.add("sleep: 0us..100us");
            end.steps.addAll(in.receives);
        }
        end.steps.addAll(in.arrivals);
        end.steps.addAll(out.completions);
    }

    private void xrc(End sender, End target, int pathMtu) {
        List<Traffic.Inbox> inboxes = new ArrayList<>();
        target.add("open_xrcd: {name: %s_domain}", target.qp);
        for (String srq : List.of(target.qp + "_a", target.qp + "_b")) {
            target.add("create_cq: {name: %s_recv}", srq);
            target.add("create_srq: {name: %1$s, cq: %1$s_recv, xrcd: %2$s_domain}", srq, target.qp);
            inboxes.add(new Traffic.Inbox(", srq: " + target.host + "." + srq, "srq: " + srq, srq + "_recv", false));
        }
        Traffic traffic = new Traffic(dice, transport, pathMtu, sender.qp, target.host, inboxes);
        target.add("create_qp: {name: %1$s, type: xrc_recv, xrcd: %1$s_domain}", target.qp);
        target.steps.addAll(traffic.regions);
        target.steps.addAll(traffic.receives);
        target.steps.add(pair(target, sender, pathMtu));
        target.steps.addAll(traffic.arrivals);
        sender.add("create_cq: {name: %s_send}", sender.qp);
        sender.add("create_qp: {name: %1$s, type: xrc_send, send_cq: %1$s_send}", sender.qp);
        sender.steps.add(pair(sender, target, pathMtu));
        sender.steps.addAll(traffic.posts);
        sender.steps.addAll(traffic.completions);
    }

    private String pair(End end, End peer, int pathMtu) {
        return "pair: {qp: %s, with: %s.%s, path_mtu: %d, max_rd_atomic: %d, max_dest_rd_atomic: %d, sq_psn: %d}"
                .formatted(end.qp, peer.host, peer.qp, pathMtu, end.ord, peer.ord, pick(0, 0x7FFFFD, 0xFFFFFA));
    }

    /** Neither end leaves before both have their completions, for only a signal can say that the last ACK came. */
    private void disconnect(End end, End peer, boolean begins) {
        if (!end.sharesReceives) {
            end.add("recv: {qp: %s, wr_id: 999}", end.qp);
        }
        end.add("signal: %s_%s_done", end.host, end.qp);
        end.add("await: %s_%s_done", peer.host, peer.qp);
        if (begins) {
            end.add("disconnect: {qp: %s}", end.qp);
        }
        end.add("expect_cm: {qp: %s, event: DISCONNECTED, status: 0}", end.qp);
        if (!begins && transport != Transport.IWARP) {
            end.add("disconnect: {qp: %s}", end.qp);
        }
        if (!end.sharesReceives) {
            end.add("expect_recv_wc: {cq: %s_recv, wr_id: 999, status: WR_FLUSH_ERR}", end.qp);
        }
        if (dice.chance(0.5)) {
            end.add("destroy_qp: {name: %s}", end.qp);
        }
    }

    @SafeVarargs
    private <T> T pick(T... values) {
        return values[(int) dice.below(values.length)];
    }
}
