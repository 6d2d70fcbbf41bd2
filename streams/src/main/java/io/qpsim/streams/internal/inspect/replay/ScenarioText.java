package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.streams.internal.inspect.story.End;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The scenario as it grows. The raw host keeps the capture's order: it sleeps while the simulated host answers, and
 * signals when that is to post. It does not wait for particular packets, because adapters differ in how they cut,
 * acknowledge and resend.
 */
final class ScenarioText {
    static final String HOST = "host";
    static final String RAW = "peer";

    /** Enough for the most bytes of a recording to cross the default link, and far less than any timeout. */
    private static final long TURN_MICROS = 1000;

    private static final int DEFAULT_QUEUE_DEPTH = 128;

    private final String heading;
    private final List<String> top = new ArrayList<>();
    private final List<String> hostSteps = new ArrayList<>();
    private final List<String> rawSteps = new ArrayList<>();
    private final List<Mapping> wire = new ArrayList<>();
    private Mapping device = new Mapping();
    private long waitMicros;
    private boolean rawHasSent;

    ScenarioText(String capture, End raw, End simulated) {
        String file = capture.replaceAll("[^\\w .+-]", "_");
        heading = Recording.FIRST_WORDS + ". Delete this line to keep it from being replaced.\n"
                + "# " + RAW + " replays " + raw + ", and " + HOST + " must do as " + simulated + " did.\n"
                + "qpsim: 1\nname: \"A replay of " + file + "\"\n";
    }

    void top(String key, Object value) {
        top.add(key + ": " + value + "\n");
    }

    void device(Mapping changes) {
        device = changes;
    }

    /** Nothing is polled before the end, so the queues must hold every request. */
    void makeRoomFor(int requests) {
        if (requests > DEFAULT_QUEUE_DEPTH) {
            host("create_cq", new Mapping().put("name", "sends").put("depth", requests));
            host("create_cq", new Mapping().put("name", "receives").put("depth", requests));
            host(
                    "create_qp",
                    new Mapping()
                            .put("name", "qp")
                            .put("send_depth", requests)
                            .put("recv_depth", requests)
                            .put("send_cq", "sends")
                            .put("recv_cq", "receives"));
        }
    }

    void host(String step, Object keys) {
        hostSteps.add(step + ": " + keys);
    }

    void raw(String step, Object keys) {
        rawSteps.add(step + ": " + keys);
    }

    /** The simulated host posts this once the raw host's packets so far have arrived. */
    void post(Seen cause, String step, Mapping keys) {
        if (rawHasSent) {
            meet("frame-" + cause.frame());
        }
        host(step, keys + " # frame " + cause.frame());
        allow(0);
    }

    void emit(Seen packet, Mapping keys) {
        sleep();
        raw("emit", (packet.damaged() ? keys.put("crc", false) : keys) + " # frame " + packet.frame());
        rawHasSent = true;
    }

    /** Gives the simulated host a turn, and this much more, before the raw host goes on. */
    void allow(long nanos) {
        waitMicros = Math.max(waitMicros, TURN_MICROS + nanos / 1000);
    }

    /** The simulated host's further steps wait until all that came before has settled. */
    void meet(String label) {
        allow(0);
        sleep();
        raw("signal", label);
        host("await", label);
        rawHasSent = false;
    }

    void expectOnWire(Mapping pattern, int atLeast) {
        wire.add(new Mapping().put("from", HOST).putAll(pattern).put("count", new Mapping().put("min", atLeast)));
    }

    private void sleep() {
        if (waitMicros > 0) {
            raw("sleep", waitMicros % 1000 == 0 ? waitMicros / 1000 + "ms" : waitMicros + "us");
            waitMicros = 0;
        }
    }

    @Override
    public String toString() {
        return heading + String.join("", top)
                + "chaos: false\nhosts:\n  " + HOST + ":\n    device: " + device + "\n    steps:\n"
                + list("      ", hostSteps)
                + "  " + RAW + ":\n    raw: true\n    steps:\n" + list("      ", rawSteps)
                + (wire.isEmpty() ? "" : "expect:\n  wire:\n" + list("    ", wire));
    }

    private static String list(String indent, List<?> items) {
        return items.stream().map(item -> indent + "- " + item + "\n").collect(Collectors.joining());
    }
}
