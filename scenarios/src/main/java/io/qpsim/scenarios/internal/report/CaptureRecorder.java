package io.qpsim.scenarios.internal.report;

import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.wire.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the ladder of a capture. A finding's cause is its packet, and the cause of a Terminate or a NAK is the packet
 * that provoked it. Findings come just before or after their packet, so each packet is held back until the next.
 */
public final class CaptureRecorder implements Observer {
    private static final Pattern PROVOKED = Pattern.compile("provoked by frame (\\d+)");
    private static final int FRAMES_REMEMBERED = 4096;
    private static final int MOST_WAITING = 64;

    private final Excerpt excerpt = new Excerpt();
    private final @Nullable SightingItem[] byFrame = new SightingItem[FRAMES_REMEMBERED];
    private final List<Finding> waiting = new ArrayList<>();
    private @Nullable Sighting held;
    private @Nullable Long startNanos;
    private long rows;

    @Override
    public void packet(Sighting packet) {
        int frame = packet.stamp().frame();
        boolean sameFrame = held != null && held.stamp().frame() == frame;
        release(finding -> sameFrame || finding.packet() != frame);
        held = packet;
    }

    @Override
    public void finding(Finding finding) {
        if (waiting.size() == MOST_WAITING) {
            release(any -> true);
        }
        waiting.add(finding);
    }

    public Ladder finish() {
        release(any -> true);
        return excerpt.finish(List.of());
    }

    private void release(Predicate<Finding> due) {
        if (held != null) {
            if (startNanos == null) {
                startNanos = held.stamp().timeNanos();
            }
            SightingItem item =
                    new SightingItem(++rows, provocation(held.stamp().frame()), held, startNanos);
            byFrame[item.frame() % FRAMES_REMEMBERED] = item;
            excerpt.add(item);
            held = null;
        }
        for (Finding finding : waiting) {
            if (due.test(finding)) {
                SightingItem packet = inFrame(finding.packet());
                excerpt.add(new FindingItem(
                        ++rows,
                        packet == null ? 0 : packet.id(),
                        packet == null ? "" : packet.lane(),
                        "frame " + finding.packet(),
                        finding));
            }
        }
        waiting.removeIf(due);
    }

    private long provocation(int frame) {
        for (Finding finding : waiting) {
            Matcher provoked = PROVOKED.matcher(finding.message());
            if (finding.packet() == frame && provoked.find()) {
                SightingItem packet = inFrame(Integer.parseInt(provoked.group(1)));
                return packet == null ? 0 : packet.id();
            }
        }
        return 0;
    }

    /** The last packet that ends in a recent frame. */
    private @Nullable SightingItem inFrame(int frame) {
        SightingItem item = byFrame[frame % FRAMES_REMEMBERED];
        return item != null && item.frame() == frame ? item : null;
    }
}
